#ifndef RANDOMTICK_SELECTION_SAMPLED_H_
#define RANDOMTICK_SELECTION_SAMPLED_H_

#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/picker.h"
#include "randomtick/selection/storage.h"
#include "randomtick/selection/tracker.h"

namespace randomtick {

// Picks blocks with the game's distribution, at a cost proportional to the
// hits.
//
// A section with k ticking cells gets Binomial(speed, k / 4096) hits a pass,
// uniform over those cells, independent of other sections and passes. The same
// seed and calls give the same hits on every CPU. If the tracker has rest
// rules, awake blocks keep that distribution and the others may be skipped.
//
// A handler may change anything, stop the pass or throw. A block that starts to
// tick, or wakes, gets its share of the remaining trials, at most 16 trials
// late; one that has stopped ticking is not delivered. A pass allocates only
// when the index changes size, or after a stop. The tracker must outlive the
// picker.
class SampledPicker : public PickerBase {
 public:
  SampledPicker(Tracker& tracker, uint64_t seed);

  // In an audit, the hits that rest rules would skip are delivered too, with
  // `resting` set. An engine's tests can then assert that its handlers do
  // nothing with those. It takes effect at the next pass.
  void SetAudit(bool audit);

  // One game tick: calls `handler(TickedBlock)` for each hit. Fails on a
  // negative speed, inside another pass, and where Tracker::Select() would.
  template <BlockStorage Blocks, TickHandler Handler>
  absl::Status Tick(const Blocks& blocks, int speed, Handler&& handler) {
    NoTurns no_turns;
    return RunPass(blocks, speed, handler, no_turns, std::nullopt);
  }
};

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_SAMPLED_H_
