#ifndef RANDOMTICK_SELECTION_INTERNAL_HIT_BATCH_H_
#define RANDOMTICK_SELECTION_INTERNAL_HIT_BATCH_H_

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "randomtick/resources/facts.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

// The candidates that a picker has drawn and the caller has yet to dispatch.
// The core truncates it when a notification invalidates the remainder.
struct HitBatch {
  // If this is false, call PickerCore::FetchBatch().
  bool HasNext() const {
    return next != end && generator.value == expected_generator_value &&
           !has_queued_notifications->load(std::memory_order_relaxed);
  }

  const Candidate& Pop() {
    generator.value = expected_generator_value = next->cursor;
    return *next++;
  }

  // Facts::flags().
  uint8_t GetFlags(StateId state) const {
    return flags[std::min<size_t>(state, state_count)];
  }

  const Candidate* next = nullptr;
  const Candidate* end = nullptr;
  // The engine may draw from it at any time, which invalidates the remainder.
  PositionGenerator generator;
  uint32_t expected_generator_value = 0;
  const std::atomic<bool>* has_queued_notifications = nullptr;
  const uint8_t* flags = nullptr;
  size_t state_count = 0;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_HIT_BATCH_H_
