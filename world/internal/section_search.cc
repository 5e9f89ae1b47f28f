#include "randomtick/world/internal/section_search.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "randomtick/base/prefetch.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/internal/bands.h"
#include "randomtick/world/internal/state_table.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

namespace {

// The first table is at the front of a chunk.
void PrefetchChunk(const Chunk& chunk) {
  PrefetchBytes(&chunk, sizeof(StateTable) + 1);
}

void PrefetchTable(const StateTable& table) {
  for (uint32_t i = 0; i < table.size; i += 64 / sizeof(StateTable::Entry))
    Prefetch(table.entries.get() + i);
}

// Prefetches up to 128 entries of the palette.
void PrefetchPalette(const Section& section) {
  if (section.uniform()) return;
  PrefetchBytes(
      &SectionAccess::body(section),
      16 + (ptrdiff_t{4} << std::min(SectionAccess::bits_hint(section), 7)));
}

// The sections that hold a flagged state, by the table.
uint32_t SearchTable(const StateTable& table, const uint8_t* flags) {
  const StateTable::Entry* entries = table.entries.get();
  uint32_t found = 0;
  for (const StateTable::Entry* end = entries + table.size; entries != end;
       entries += StateTable::kStep) {
#pragma GCC unroll 4
    for (size_t i = 0; i < StateTable::kStep; ++i) {
      // All ones if the flags are not zero, without a branch.
      found |= entries[i].sections &
               static_cast<uint32_t>(-int{flags[entries[i].state]} >> 8);
    }
  }
  return found;
}

// Adds to `mask` those of the `requested` sections that hold a flagged state.
// Meanwhile it prefetches the palettes `ahead` of a `later` chunk.
[[gnu::noinline]] bool SearchSections(const Section* sections,
                                      uint32_t requested,
                                      std::span<const uint8_t> flags,
                                      uint32_t& mask, const Section* later,
                                      uint32_t ahead) {
  for (; requested != 0; requested &= requested - 1) {
    if (ahead != 0) {
      PrefetchPalette(later[std::countr_zero(ahead)]);
      ahead &= ahead - 1;
    }
    const int bit = std::countr_zero(requested);
    const SearchResult result = SearchSection(sections[bit], flags);
    if (result == SearchResult::kStateOutOfRange) return false;
    mask |= uint32_t{result == SearchResult::kPresent} << bit;
  }
  return true;
}

}  // namespace

SearchResult SearchPalette(const Section& section,
                           std::span<const uint8_t> flags) {
  const auto& body = SectionAccess::body(section);
  if (body.bound >= flags.size()) [[unlikely]] {
    SearchResult result = SearchResult::kAbsent;
    section.ForEachState([&](StateId state, int /*uses*/) {
      result = std::max(result, SearchSection(Section(state), flags));
    });
    return result;
  }
  // Most palettes have no flagged state: test eight entries with one branch.
  const StateId* entries = body.states();
  const size_t size = body.size;
  size_t i = 0;
  for (; i + 8 <= size; i += 8) {
    uint8_t any = 0;
#pragma GCC unroll 8
    for (size_t j = 0; j < 8; ++j) any |= flags[entries[i + j]];
    if (any == 0) continue;
    if (body.live == size) return SearchResult::kPresent;
    break;
  }
  for (; i < size; ++i) {
    if (flags[entries[i]] != 0 && body.uses()[i] != 0)
      return SearchResult::kPresent;
  }
  return SearchResult::kAbsent;
}

bool SearchChunks(std::span<const Chunk* const> chunks,
                  std::span<const uint8_t> flags,
                  std::span<const uint32_t> requested,
                  std::span<uint32_t> masks) {
  // A chunk and its table are two cache misses in a row: start each early.
  constexpr size_t kAhead = 16;
  for (size_t i = 1; i < std::min(2 * kAhead, chunks.size()); ++i)
    PrefetchChunk(*chunks[i]);
  for (size_t i = 1; i < std::min(kAhead, chunks.size()); ++i)
    PrefetchTable(ChunkAccess::table(*chunks[i], 0));
  const size_t bands = chunks.empty() ? 0 : masks.size() / chunks.size();
  for (size_t i = 0, word = 0; i < chunks.size(); ++i) {
    if (i + 2 * kAhead < chunks.size()) PrefetchChunk(*chunks[i + 2 * kAhead]);
    if (i + kAhead < chunks.size())
      PrefetchTable(ChunkAccess::table(*chunks[i + kAhead], 0));
    for (size_t band = 0; band < bands; ++band, ++word) {
      const StateTable& table = ChunkAccess::table(*chunks[i], band);
      uint32_t unread = requested[word];
      uint32_t mask = masks[word] & ~unread;
      // One section's palette is shorter than the table.
      if ((unread & (unread - 1)) != 0 && table.bound < flags.size())
          [[likely]] {
        mask |= SearchTable(table, flags.data()) & unread & ~table.unlisted;
        unread &= table.unlisted;
      }
      if (unread != 0) {
        const size_t next = std::min(i + 1, chunks.size() - 1);
        const uint32_t ahead =
            next == i ? 0
                      : requested[word + bands] &
                            ChunkAccess::table(*chunks[next], band).unlisted;
        if (!SearchSections(
                &chunks[i]->sections()[band * kBandSections], unread, flags,
                mask, &chunks[next]->sections()[band * kBandSections], ahead))
            [[unlikely]]
          return false;
      }
      masks[word] = mask;
    }
  }
  return true;
}

}  // namespace randomtick::internal
