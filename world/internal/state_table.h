#ifndef RANDOMTICK_WORLD_INTERNAL_STATE_TABLE_H_
#define RANDOMTICK_WORLD_INTERNAL_STATE_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

// The states in one band of a chunk, each with the sections that hold it. With
// it, a reader can ask about a whole chunk without visiting its palettes.
//
// Writes do not maintain it: a section whose set of states changes is only
// marked as unlisted. Copies share the entries.
struct StateTable {
  struct Entry {
    StateId state;
    uint32_t sections;
  };

  // `entries` is padded to a multiple of this, with entries for no sections.
  static constexpr size_t kStep = 4;

  // `band` has at most 32 sections.
  static StateTable Of(std::span<const Section> band);

  // The sections for which `entries` may be wrong: read their palettes instead.
  uint32_t unlisted = 0;
  uint32_t size = 0;
  StateId bound = 0;  // No listed state is greater.
  std::shared_ptr<const Entry[]> entries;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_WORLD_INTERNAL_STATE_TABLE_H_
