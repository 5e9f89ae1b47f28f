// What a picker hands to an engine.

#ifndef RANDOMTICK_SELECTION_HIT_H_
#define RANDOMTICK_SELECTION_HIT_H_

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

// One random tick. If both flags are set, tick the block, then the fluid.
struct TickedBlock {
  BlockPos pos;
  StateId state;  // As it is at this moment.
  bool block_ticks;
  bool fluid_ticks;
  // Set only in an audit: rest rules would have skipped this hit.
  bool resting = false;
  void* handle = nullptr;  // As given to Tracker::ChunkLoaded().

  friend bool operator==(const TickedBlock&, const TickedBlock&) = default;
};

// What a picker loads into the cache ahead of its handlers.
enum class PrefetchMode : uint8_t {
  kNone,
  kCells,         // The hit cells: for a world that stays in the cache.
  kSurroundings,  // Also nearby blocks, which handlers read: for a server.
};

// What a handler may return. A pass that is stopped is fair: the next one
// starts where it left off.
enum class Pass : uint8_t { kContinue, kStop };

// The engine's code for a random tick: a callable that takes a TickedBlock, and
// returns nothing or a Pass.
template <class Handler>
concept TickHandler =
    std::same_as<std::invoke_result_t<Handler&, const TickedBlock&>, void> ||
    std::convertible_to<std::invoke_result_t<Handler&, const TickedBlock&>,
                        Pass>;

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_HIT_H_
