#include "randomtick/selection/world_storage.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "absl/status/status.h"
#include "randomtick/base/status.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/internal/errors.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/internal/bands.h"
#include "randomtick/world/internal/section_search.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

bool WorldStorage::ReadEligibleSections(std::span<const ChunkPos> chunks,
                                        const Facts& facts,
                                        std::span<const uint32_t> requested,
                                        std::span<uint32_t> masks) const {
  const size_t band_count = BandCount(world_->height().sections());
  std::array<const Chunk*, 512> group;
  for (size_t first = 0; first < chunks.size(); first += group.size()) {
    const size_t count = std::min(group.size(), chunks.size() - first);
    for (size_t i = 0; i < count; ++i)
      group[i] = world_->Find(chunks[first + i]);
    if (!internal::SearchChunks(
            {group.data(), count}, facts.known_flags(),
            requested.subspan(first * band_count, count * band_count),
            masks.subspan(first * band_count, count * band_count)))
      return false;
  }
  return true;
}

absl::Status CheckStateIds(ChunkPos pos, const Chunk& chunk,
                           const Facts& facts) {
  for (int section = 0; section < std::ssize(chunk.sections()); ++section) {
    for (int cell = 0; cell < kSectionCells; ++cell) {
      const StateId state = chunk.sections()[section].Get(cell);
      if (state >= facts.size())
        return internal::ToStatus(
            internal::MakeCellError(pos, section, cell, state, facts.size())
                .error());
    }
  }
  return absl::OkStatus();
}

}  // namespace randomtick
