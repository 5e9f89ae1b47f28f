// Finds the sections that hold a flagged state, without reading cells. `flags`
// has a byte for each state id; a state is flagged if its byte is not zero.

#ifndef RANDOMTICK_WORLD_INTERNAL_SECTION_SEARCH_H_
#define RANDOMTICK_WORLD_INTERNAL_SECTION_SEARCH_H_

#include <cstdint>
#include <span>

#include "randomtick/world/chunk.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

enum class SearchResult : uint8_t { kAbsent, kPresent, kStateOutOfRange };

// `section` must not be uniform.
SearchResult SearchPalette(const Section& section,
                           std::span<const uint8_t> flags);

inline SearchResult SearchSection(const Section& section,
                                  std::span<const uint8_t> flags) {
  if (!section.uniform()) return SearchPalette(section, flags);
  const StateId state = section.Get(0);
  if (state >= flags.size()) return SearchResult::kStateOutOfRange;
  return flags[state] != 0 ? SearchResult::kPresent : SearchResult::kAbsent;
}

// Updates the `requested` bits of `masks`, from the chunks' state tables where
// those are valid and otherwise from palettes. Both spans have a word for each
// band of each chunk. Stops and returns false at a state id that is out of
// range.
bool SearchChunks(std::span<const Chunk* const> chunks,
                  std::span<const uint8_t> flags,
                  std::span<const uint32_t> requested,
                  std::span<uint32_t> masks);

}  // namespace randomtick::internal

#endif  // RANDOMTICK_WORLD_INTERNAL_SECTION_SEARCH_H_
