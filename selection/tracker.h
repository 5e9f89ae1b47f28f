// The tracker is the library's model of an engine's world. The engine keeps its
// blocks, and notifies the tracker of changes:
//
//     engine --- notifications ---> Tracker ---> Select(): eligible sections
//        ^                             |
//        +---------- views ------------+-------> pickers: the blocks that tick
//
// A notification reads no blocks. Whatever it leaves unknown is read at the
// next Select() or pass, through the storage (storage.h) given to that call.

#ifndef RANDOMTICK_SELECTION_TRACKER_H_
#define RANDOMTICK_SELECTION_TRACKER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/examine.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/internal/storage_adapter.h"
#include "randomtick/selection/notifier.h"
#include "randomtick/selection/selection.h"
#include "randomtick/selection/storage.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace internal {
class TrackerCore;
}  // namespace internal

// notifier.h declares the notifications. One thread at a time may use a tracker
// and its pickers. They stay valid after a call that fails or throws.
//
// Select() costs O(changes since the last call), and allocates only when the
// number of chunks has changed substantially. Apart from its queue, memory is
// proportional to the loaded chunks, however rarely the engine selects.
class Tracker : public Notifier {
 public:
  Tracker(WorldHeight height, Facts facts);
  Tracker(const Tracker&) = delete;
  Tracker& operator=(const Tracker&) = delete;

  using Notifier::BlockChanged;
  void BlockChanged(BlockPos pos, StateId before, StateId after) noexcept {
    const auto get_class = [this](StateId state) {
      return state_classes_[std::min<size_t>(state, state_count_)];
    };
    if (get_class(before) != get_class(after)) [[unlikely]]
      Notifier::BlockChanged(pos, before, after);
  }

  // ChunkLoaded(pos, ticking) for each position, in order.
  absl::Status ChunksLoaded(std::span<const ChunkPos> positions, bool ticking);

  // Allocates for `chunk_count` chunks, so that the next load or unload within
  // that count, if it has no handle, cannot throw.
  void Reserve(int chunk_count);

  // For notifications from other threads.
  NotificationQueue queue();
  // Selections and passes do this themselves. Call it before ticking_chunks(),
  // or before freeing chunks whose unloading was queued.
  void ApplyQueuedNotifications();

  // After either, every chunk is read again.
  void SetFacts(Facts facts);
  // Lets each SampledPicker skip the blocks that rest; std::nullopt removes the
  // rules. With rules, the storage is also asked about loaded neighbours of
  // ticking chunks.
  void SetRestRules(const std::optional<RestRules>& rules);

  // For loader threads. Call it after creating the pickers and setting rules.
  Examiner examiner() const;
  // Takes an examiner's facts and rules, so that its chunks will be accepted.
  void Adopt(const Examiner& next);

  // Fails, naming the cell, on a state id that is out of range or an index with
  // no palette entry. The last selection then stays valid, and the call
  // succeeds once the cause is fixed. The storage is asked only about ticking
  // chunks.
  template <BlockStorage Blocks>
  absl::StatusOr<Selection> Select(const Blocks& blocks) {
    return SelectFrom(internal::StorageAdapter(blocks));
  }

  WorldHeight height() const { return height_; }
  const Facts& facts() const;

  // A byte for each state, and a last one for all greater ids. A write between
  // two states with equal bytes needs no notification. Valid until the facts or
  // rules change.
  std::span<const uint8_t> state_classes() const {
    return {state_classes_, state_count_ + 1};
  }

  // A newly ticking chunk goes last; the last replaces one that stops. Valid
  // until the next notification.
  std::span<const ChunkPos> ticking_chunks() const;

 private:
  friend class SampledPicker;
  friend class SequencePicker;
  friend class TrackerCheck;

  absl::StatusOr<Selection> SelectFrom(const internal::SectionSource& source);
  void UpdateStateClasses();

  const uint8_t* state_classes_ = nullptr;
  size_t state_count_ = 0;
  internal::TrackerCore* core_;  // Owned through `target_`.
  WorldHeight height_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_TRACKER_H_
