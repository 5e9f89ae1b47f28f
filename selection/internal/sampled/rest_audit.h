#ifndef RANDOMTICK_SELECTION_INTERNAL_SAMPLED_REST_AUDIT_H_
#define RANDOMTICK_SELECTION_INTERNAL_SAMPLED_REST_AUDIT_H_

#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/section_source.h"

namespace randomtick::internal {

// Evaluates the rest rules for one cell on the engine's blocks, not on an
// index, which lags while notifications are queued. Returns true if the cell
// rests, and false if it is awake or a block near it cannot be read.
bool IsResting(const TrackerState& state, const SectionSource& source,
               const Candidate& candidate);

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_SAMPLED_REST_AUDIT_H_
