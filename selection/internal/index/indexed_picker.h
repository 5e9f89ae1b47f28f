#ifndef RANDOMTICK_SELECTION_INTERNAL_INDEX_INDEXED_PICKER_H_
#define RANDOMTICK_SELECTION_INTERNAL_INDEX_INDEXED_PICKER_H_

#include <algorithm>
#include <optional>
#include <span>

#include "randomtick/base/error.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/internal/hit_batch.h"
#include "randomtick/selection/internal/index/picker_index.h"
#include "randomtick/selection/internal/section_source.h"

namespace randomtick::internal {

// The position at which a picker's next pass starts, so that stopping is fair.
//
// After a stop, a pass starts at the next trial, runs to the end, and wraps
// around to its start. So each trial occurs once per cycle, however the cycles
// are split into passes, and every section is slowed by the same factor.
//
// One complete pass restores the default order. If complete and stopped passes
// alternate, as under a budget that is nearly sufficient, each stop in that
// order would skip the same last sections. Then kStablePasses are required.
template <class Cursor>
class ResumePoint {
 public:
  // Empty for the default order.
  std::optional<Cursor> GetCursor() const {
    return complete_passes_ < reset_threshold_ ? std::optional(cursor_)
                                               : std::nullopt;
  }

  void RecordStop(Cursor cursor) {
    cursor_ = cursor;
    if (complete_passes_ != 0)
      reset_threshold_ = complete_passes_ < kStablePasses ? kStablePasses : 1;
    complete_passes_ = 0;
  }
  void RecordCompletion() {
    complete_passes_ = std::min(complete_passes_ + 1, kStablePasses);
  }

 private:
  static constexpr int kStablePasses = 100;

  Cursor cursor_ = {};
  int complete_passes_ = kStablePasses;  // Consecutive, since the last stop.
  int reset_threshold_ = 1;
};

// The part of a pass that both pickers share.
class IndexedPicker : public PickerCore {
 public:
  void SetPrefetchMode(PrefetchMode mode) final { prefetch_mode_ = mode; }

 protected:
  explicit IndexedPicker(TrackerCore& tracker)
      : tracker_(tracker), state_(tracker.state()) {}

  // Rejects a negative speed and a nested pass.
  Result<> CheckCanBegin(int speed) const;
  // Applies the queued notifications and, unless `speed` is zero, refreshes
  // `index`.
  Result<> PrepareIndex(PickerIndex& index, const SectionSource& source,
                        int speed);
  // Applies the queued notifications, and updates the batch's facts.
  void Synchronize(HitBatch& batch);
  void PrefetchCandidates(const SectionSource& source,
                          std::span<const Candidate> candidates,
                          uint32_t speed) const;

  TrackerCore& tracker_;
  TrackerState& state_;

 private:
  PrefetchMode prefetch_mode_ = PrefetchMode::kSurroundings;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_INDEX_INDEXED_PICKER_H_
