// Counts a world's awake blocks as its chunks stream past.
//
// Whether a block is awake depends on the chunks around it. So a chunk is
// counted once its eight neighbours have had their turn in the stream, and
// dropped once they have been counted too. What is held is a strip two chunks
// wide, along the edge of the regions read so far.

#ifndef RANDOMTICK_CENSUS_AWAKE_COUNTER_H_
#define RANDOMTICK_CENSUS_AWAKE_COUNTER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/sampled/waker_map.h"
#include "randomtick/world/anvil/internal/section_stream.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::census {

class AwakeCounter {
 public:
  // `catalog` may learn states between calls, and must outlive this.
  AwakeCounter(const anvil::WorldFolder& folder, StateCatalog& catalog);

  // Takes chunks in the order of StreamSections(). One that never comes counts
  // as not loaded. The world is taken to be as tall as the chunks so far reach.
  absl::Status Add(anvil::ChunkSections chunk);

  // Counts the chunks still held, and returns the awake blocks by state.
  absl::StatusOr<std::vector<uint64_t>> Finish();

  size_t chunks_held() const { return held_.size(); }

 private:
  struct Held {
    anvil::ChunkSections chunk;
    std::optional<internal::WakerMap> map = {};  // Made when first needed.
  };

  // A chunk's place in the stream, or -1 if no file could hold it.
  using Turn = int64_t;
  // Chunks, each waiting for a turn to pass. The earliest is on top.
  using Queue = std::priority_queue<std::pair<Turn, ChunkPos>,
                                    std::vector<std::pair<Turn, ChunkPos>>,
                                    std::greater<>>;

  Turn TurnOf(ChunkPos pos) const;
  // The last turn of the chunks within `reach` of `pos`.
  Turn LastTurnAround(ChunkPos pos, int reach) const;

  // Counts and drops the chunks that wait for no turn later than `now`.
  absl::Status CatchUp(Turn now);
  absl::Status Count(ChunkPos pos);
  // Null if the chunk is not loaded.
  absl::StatusOr<const internal::WakerMap*> MapOf(ChunkPos pos);

  StateCatalog& catalog_;
  StateId air_;
  std::map<ChunkPos, Turn> first_turns_;  // Of each region, by its first chunk.
  std::map<ChunkPos, Held> held_;
  Queue to_count_;
  Queue to_drop_;

  // The height, in sections from y = 0: `floor_` up to but without `ceiling_`.
  int floor_;
  int ceiling_;
  // It has no rules until the first chunk comes.
  internal::StateClasses classes_{catalog_.MakeFacts()};
  // The chunks added since the height or the catalog outgrew the maps, or zero.
  int backlog_ = 0;
  std::vector<uint64_t> awake_;
};

}  // namespace randomtick::census

#endif  // RANDOMTICK_CENSUS_AWAKE_COUNTER_H_
