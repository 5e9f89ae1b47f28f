#ifndef RANDOMTICK_SELECTION_INTERNAL_INDEX_SLOT_LIST_H_
#define RANDOMTICK_SELECTION_INTERNAL_INDEX_SLOT_LIST_H_

#include <cstddef>
#include <vector>

#include "randomtick/base/capacity.h"

namespace randomtick::internal {

// A list of the slots that need an update, with repeats. Its capacity is an
// eighth of the slot count. On overflow it stands for all slots, which costs at
// most eight visits for each change, so Add() never allocates.
class SlotList {
 public:
  void SetCapacity(size_t slot_count) {
    const size_t capacity = slot_count / 8 + 8;
    if (slots_.size() > capacity) {
      slots_.clear();
      has_all_ = true;
    }
    internal::SetCapacity(slots_, capacity);
  }

  void Add(int slot) {
    if (slots_.size() < slots_.capacity()) {
      slots_.push_back(slot);
    } else {
      has_all_ = true;
    }
  }
  void AddAll() { has_all_ = true; }
  void Clear() {
    slots_.clear();
    has_all_ = false;
  }

  bool empty() const { return !has_all_ && slots_.empty(); }
  bool has_all() const { return has_all_; }

  // Calls `visit` for the listed slots below `end`, and returns false as soon
  // as it does. `visit` must not add to the list.
  template <class Visit>
  bool ForEach(int end, Visit visit) const {
    const int count = has_all_ ? end : static_cast<int>(slots_.size());
    for (int i = 0; i < count; ++i) {
      const int slot = has_all_ ? i : slots_[i];
      if (slot < end && !visit(slot)) return false;
    }
    return true;
  }

 private:
  std::vector<int> slots_;
  bool has_all_ = false;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_INDEX_SLOT_LIST_H_
