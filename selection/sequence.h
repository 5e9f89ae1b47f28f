#ifndef RANDOMTICK_SELECTION_SEQUENCE_H_
#define RANDOMTICK_SELECTION_SEQUENCE_H_

#include <concepts>
#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/picker.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/selection/storage.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/world/position.h"

namespace randomtick {

// Picks the game's own cells in the game's order, bit for bit, and leaves the
// position generator as the game would. It ignores rest rules.
//
// A pass costs O(speed x eligible sections), most of it in vector code.
// Eligibility is live: a handler may change anything, stop the pass or throw,
// and later draws see its changes. The chunk order is fixed when a pass starts;
// a chunk that does not tick when its turn comes is skipped. A pass allocates
// only when the index changes size. The tracker must outlive the picker.
class SequencePicker : public PickerBase {
 public:
  // An optional span of ChunkPos: the engine's order for a pass. The default is
  // that of the selection.
  using PickerBase::Order;

  // `seed` decides only which passes take an extra draw. The generator starts
  // at zero.
  SequencePicker(Tracker& tracker, uint64_t seed);

  // May be read and set at any time: in handlers, and between passes for the
  // game's draws for lightning.
  PositionGenerator& generator() { return batch_.generator; }

  // One game tick: calls `handler(TickedBlock)` for each hit. Fails on a
  // negative speed, inside another pass, and where Tracker::Select() would.
  //
  // A random half of the passes begin with one extra draw, in place of the
  // game's draws for precipitation. Without any, some cells would never tick.
  template <BlockStorage Blocks, TickHandler Handler>
  absl::Status Tick(const Blocks& blocks, int speed, Handler&& handler,
                    Order order = std::nullopt) {
    NoTurns no_turns;
    return RunPass(blocks, speed, handler, no_turns, order);
  }

  // Replays the game exactly: adds no draws, and calls
  // `before_chunk(ChunkPos, PositionGenerator&)` before each ticking chunk, for
  // the engine's draws for precipitation. It may do all that a handler may.
  template <BlockStorage Blocks, TickHandler Handler,
            std::invocable<ChunkPos, PositionGenerator&> BeforeChunk>
  absl::Status Tick(const Blocks& blocks, int speed, Handler&& handler,
                    BeforeChunk&& before_chunk, Order order = std::nullopt) {
    return RunPass(blocks, speed, handler, before_chunk, order);
  }
};

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_SEQUENCE_H_
