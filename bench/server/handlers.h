#ifndef RANDOMTICK_BENCH_SERVER_HANDLERS_H_
#define RANDOMTICK_BENCH_SERVER_HANDLERS_H_

#include <cstdint>
#include <optional>
#include <utility>

#include "randomtick/base/random.h"
#include "randomtick/bench/design.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/server/level.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {

// The server's block handlers, which make the game's block reads. They count
// the hits on which they would change something, and change nothing, so that
// every design sees the same world. The game also reads light; these do not.
class Handlers {
 public:
  Handlers(Level& level, const Scene& scene)
      : level_(level), kinds_(scene.kinds.data()) {}

  // Handles one hit. Every design calls this same machine code.
  void operator()(BlockPos pos, StateId state);

  // Handles a hit that a picker would have skipped as resting. Handlers read at
  // random, so it is tried many times, and none may find anything to do.
  void Audit(BlockPos pos, StateId state);

  // What was counted since the last call.
  Outcome TakeOutcome() { return std::exchange(outcome_, {}); }
  // The place and state of a block that failed the audit.
  const std::optional<BlockWrite>& wrongly_resting() const {
    return wrongly_resting_;
  }

 private:
  // Each is true if it would change something.
  bool Tick(BlockPos pos, StateId state);
  bool Spread(BlockPos pos);
  bool Ignite(BlockPos pos);

  // True if the block at that offset from `pos` is of any of `kinds`.
  bool Is(int kinds, BlockPos pos, int dx = 0, int dy = 0, int dz = 0);
  bool IsBesideFuel(BlockPos pos);
  int Between(int low, int high);

  Level& level_;
  const uint16_t* kinds_;
  internal::Random random_{7};
  Outcome outcome_;
  uint64_t open_sides_ = 0;  // Keeps reads from being optimized away.
  std::optional<BlockWrite> wrongly_resting_;
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SERVER_HANDLERS_H_
