#ifndef RANDOMTICK_SELECTION_TRACKED_H_
#define RANDOMTICK_SELECTION_TRACKED_H_

#include <cstdint>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/selection.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/world_storage.h"
#include "randomtick/world/observer.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/world.h"

namespace randomtick {

// A Tracker that our World sends its notifications to, so that none can be
// missed.
//
// Select() costs O(changes since the last call) and allocates nothing once
// warm. Its result stays valid while the world is edited, until the next call.
// Any number of selectors can follow one world, which must outlive them. Use it
// on the thread that writes the world.
class TrackedSelector final : private WorldObserver {
 public:
  TrackedSelector(World& world, Facts facts);
  TrackedSelector(const TrackedSelector&) = delete;
  TrackedSelector& operator=(const TrackedSelector&) = delete;
  ~TrackedSelector();

  void SetFacts(Facts facts);
  void SetRestRules(const std::optional<RestRules>& rules);

  // Fails, naming the cell, if a block's state id is out of range.
  absl::StatusOr<Selection> Select() { return tracker_.Select(blocks()); }

  // For CheckTracker().
  const Tracker& tracker() const { return tracker_; }
  WorldStorage blocks() const { return WorldStorage(*world_); }

 private:
  template <class Picker>
  friend class WorldPicker;

  void Reserve(int chunk_count) override;
  void ChunkLoaded(ChunkPos pos) override;
  void ChunkUnloaded(ChunkPos pos) override;
  void TickingChanged(ChunkPos pos, bool ticking) override;
  void SectionReplaced(ChunkPos pos, int section) override;
  void BlockChanged(BlockPos pos, StateId before, StateId after) override;

  void UpdateObserver();

  World* world_;
  Tracker tracker_;
};

// A SampledPicker or SequencePicker over the world that `selector` follows.
// Tick() takes the picker's own arguments, less the storage.
template <class Picker>
class WorldPicker final : public Picker {
 public:
  WorldPicker(TrackedSelector& selector, uint64_t seed)
      : Picker(selector.tracker_, seed), blocks_(selector.blocks()) {}

  template <TickHandler Handler, class... More>
  absl::Status Tick(int speed, Handler&& handler, More&&... more) {
    return Picker::Tick(blocks_, speed, handler, std::forward<More>(more)...);
  }

 private:
  WorldStorage blocks_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_TRACKED_H_
