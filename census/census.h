#ifndef RANDOMTICK_CENSUS_CENSUS_H_
#define RANDOMTICK_CENSUS_CENSUS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/base/table.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"

namespace randomtick::census {

struct ChunkCount {
  ChunkPos pos;
  uint32_t ticking_blocks;
};

struct BlockCount {
  std::string name;
  uint64_t ticking = 0;
  uint64_t awake = 0;
};

// A census: what ticks in the finished chunks of one dimension.
struct CensusResult {
  // Palettes of 1, 2, 3 to 4, 5 to 8 ... 4,096 states.
  static constexpr size_t kPaletteClasses = 13;
  // The length of the lists of blocks and of chunks that are shown.
  static constexpr size_t kListed = 10;

  std::string dimension;
  std::string folder;
  uint64_t chunks = 0;
  uint64_t eligible_sections = 0;
  uint64_t ticking_blocks = 0;
  uint64_t awake_blocks =
      0;  // Those of them that the rest rules do not let rest.
  uint64_t unfinished_chunks = 0;
  uint64_t unreadable = 0;         // Chunks and files.
  std::vector<BlockCount> blocks;  // All that tick, commonest first.
  std::vector<ChunkCount> busiest_chunks;
  std::array<uint64_t, kPaletteClasses> palette_sizes = {};
  std::vector<ChunkCount> every_chunk;  // Only for a map.
  std::vector<uint64_t> uses;           // All the blocks, by state.

  std::vector<Table> ToTables() const;
  std::string ToJson() const;
};

struct CensusOptions {
  bool for_map = false;
  int threads = 0;  // Zero for one a core.
};

// Streams the world past `catalog`. Lists what it cannot read, and the progress
// of a long run, on `log`, and goes on. Blocks that no rule vouches for count
// as not ticking, so call CheckSavedStates() afterwards.
absl::StatusOr<CensusResult> CountBlocks(const anvil::WorldFolder& folder,
                                         StateCatalog& catalog,
                                         CensusOptions options,
                                         std::ostream& log);

// The same, with that check.
absl::StatusOr<CensusResult> TakeCensus(const anvil::WorldFolder& folder,
                                        StateCatalog& catalog, bool for_map,
                                        std::ostream& log);

}  // namespace randomtick::census

#endif  // RANDOMTICK_CENSUS_CENSUS_H_
