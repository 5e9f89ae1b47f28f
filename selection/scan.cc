#include "randomtick/selection/scan.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/world_storage.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/internal/section_search.h"
#include "randomtick/world/position.h"
#include "randomtick/world/world.h"

namespace randomtick {

absl::StatusOr<std::vector<ScannedChunk>> Scan(const World& world,
                                               const Facts& facts) {
  std::vector<ScannedChunk> selection;
  selection.reserve(world.ticking_chunks().size());
  for (size_t i = 0; i < world.ticking_chunks().size(); ++i) {
    const ChunkPos pos = world.ticking_positions()[i];
    const Chunk& chunk = *world.ticking_chunks()[i];
    std::vector<int> eligible;
    for (int section = 0; section < world.height().sections(); ++section) {
      const internal::SearchResult result = internal::SearchSection(
          chunk.sections()[section], facts.known_flags());
      if (result == internal::SearchResult::kAbsent) continue;
      if (result == internal::SearchResult::kStateOutOfRange)
        return CheckStateIds(pos, chunk, facts);
      if (eligible.empty()) eligible.reserve(4);
      eligible.push_back(section);
    }
    selection.push_back({pos, std::move(eligible)});
  }
  return selection;
}

}  // namespace randomtick
