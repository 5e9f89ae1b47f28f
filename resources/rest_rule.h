// A rest rule states when a random tick has no effect.
//
// Grass spreads only to dirt, so a tick of grass with no dirt near is wasted. A
// rule covers some states, and lists the "wakers" that could give their ticks
// an effect:
//
//     . . . . . . . d . .      g  grass that rests
//     g g g g g g G G G g      G  grass that is awake
//     . . . . . . . . . .      d  a waker: dirt in the box around a G
//
// A covered block is awake while a waker matches in its box, or while the box
// extends into a chunk that is not loaded. A block that no rule covers is
// always awake. SampledPicker may skip the others. See docs/resting.md.

#ifndef RANDOMTICK_RESOURCES_REST_RULE_H_
#define RANDOMTICK_RESOURCES_REST_RULE_H_

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "randomtick/world/state_id.h"

namespace randomtick {

using StateTest = std::function<bool(StateId)>;

// Offsets from a ticking block, both ends included. The default is the block.
struct OffsetBox {
  struct Range {
    int min = 0;
    int max = 0;
  };

  Range x = {};
  Range y = {};
  Range z = {};
};

// A waker matches at a cell of its box if the cell's state passes `test` and
// the state above it passes `above`. It never matches outside the world's
// height; at the top of the world, `above` always passes.
struct Waker {
  OffsetBox box = {};
  StateTest test = {};
  StateTest above = {};  // Optional.
};

struct RestRule {
  StateTest covers = {};
  std::vector<Waker> wakers = {};  // With none, the covered blocks always rest.
};

struct RestRuleLimits {
  static constexpr int kMaxOffset = 4;
  static constexpr size_t kMaxRules = 32;
  static constexpr size_t kMaxWakers = 64;  // Of all rules together.
};

// The results of all the rules' tests for one state. Bit i of a mask is for
// waker i, counted through all rules.
struct RestRole {
  bool covered = false;
  uint64_t woken_by = 0;  // The wakers of every rule that covers the state.
  uint64_t passes_test = 0;
  uint64_t passes_above = 0;  // Also set for wakers that have no `above` test.

  friend auto operator<=>(const RestRole&, const RestRole&) = default;
};

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_REST_RULE_H_
