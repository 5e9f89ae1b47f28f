#ifndef RANDOMTICK_WORLD_INTERNAL_STATE_NUMBERS_H_
#define RANDOMTICK_WORLD_INTERNAL_STATE_NUMBERS_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "absl/container/inlined_vector.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

// Gives each distinct state the next number, in the order first seen. Building
// a section or a chunk does this a few dozen times, so it must not allocate.
class StateNumbers {
 public:
  // For at most `most` distinct states, where `most` is at most 4,096.
  explicit StateNumbers(size_t most)
      : buckets_(std::bit_ceil(2 * most + 2)),
        shift_(64 - std::countr_zero(buckets_.size())) {}

  uint16_t Number(StateId state) {
    const size_t mask = buckets_.size() - 1;
    for (size_t at = state * uint64_t{0x9E3779B97F4A7C15} >> shift_;; ++at) {
      uint16_t& bucket = buckets_[at & mask];
      if (bucket == 0) {
        states_.push_back(state);
        bucket = states_.size();
      }
      if (states_[bucket - 1] == state) return bucket - 1;
    }
  }

  std::span<const StateId> states() const { return states_; }

 private:
  absl::InlinedVector<uint16_t, 512> buckets_;  // A number plus one, or zero.
  absl::InlinedVector<StateId, 128> states_;
  int shift_;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_WORLD_INTERNAL_STATE_NUMBERS_H_
