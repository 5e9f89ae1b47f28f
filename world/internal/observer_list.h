#ifndef RANDOMTICK_WORLD_INTERNAL_OBSERVER_LIST_H_
#define RANDOMTICK_WORLD_INTERNAL_OBSERVER_LIST_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "randomtick/world/observer.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

// A world's observers, each with its write filter. See World::SetObserver().
class ObserverList {
 public:
  void Set(WorldObserver* observer, std::span<const uint8_t> classes) {
    const Entry entry = {classes.data(), classes.size() - 1, observer};
    const auto existing =
        std::ranges::find(entries_, observer, &Entry::observer);
    (existing == entries_.end() ? entries_.emplace_back() : *existing) = entry;
    UpdateFastPath();
  }
  void Remove(WorldObserver* observer) {
    std::erase_if(entries_, [observer](const Entry& entry) {
      return entry.observer == observer;
    });
    UpdateFastPath();
  }
  bool empty() const { return entries_.empty(); }

  template <class Notify>
  void ForEach(Notify notify) const {
    for (const Entry& entry : entries_) notify(*entry.observer);
  }

  [[gnu::always_inline]] void BlockChanged(const BlockPos& pos, StateId before,
                                           StateId after) const {
    if (first_.GetClass(before) != first_.GetClass(after) || other_count_ != 0)
        [[unlikely]]
      NotifyWrite(pos.x, pos.y, pos.z, before, after);
  }

 private:
  struct Entry {
    uint8_t GetClass(StateId state) const {
      return classes[std::min<size_t>(state, last_index)];
    }

    const uint8_t* classes;
    size_t last_index;
    WorldObserver* observer;
  };

  static constexpr uint8_t kOnlyClass = 0;
  static constexpr Entry kNoEntry = {&kOnlyClass, 0, nullptr};

  void UpdateFastPath() {
    first_ = empty() ? kNoEntry : entries_[0];
    other_count_ = empty() ? 0 : entries_.size() - 1;
  }
  // A BlockPos parameter would make every write construct one.
  [[gnu::noinline]] void NotifyWrite(int x, int y, int z, StateId before,
                                     StateId after) const {
    for (const Entry& entry : entries_) {
      if (entry.GetClass(before) != entry.GetClass(after))
        entry.observer->BlockChanged({x, y, z}, before, after);
    }
  }

  std::vector<Entry> entries_;
  // Lets most writes be filtered without a loop over `entries_`.
  Entry first_ = kNoEntry;
  size_t other_count_ = 0;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_WORLD_INTERNAL_OBSERVER_LIST_H_
