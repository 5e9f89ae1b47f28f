#ifndef RANDOMTICK_RESOURCES_FACTS_H_
#define RANDOMTICK_RESOURCES_FACTS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>

#include "randomtick/base/function_ref.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

// What ticks randomly in one state.
struct TickFlags {
  bool block = false;
  bool fluid = false;

  friend bool operator==(TickFlags, TickFlags) = default;
};

// For each state id from 0 to size() - 1, whether it ticks randomly.
//
// Facts are immutable, take a byte a state, and may be read on any thread.
// Copies are O(1) and share the table.
class Facts {
 public:
  static constexpr uint8_t kBlockTicks = 1;
  static constexpr uint8_t kFluidTicks = 2;
  // The flags of every id from size() up. Meeting one is an error.
  static constexpr uint8_t kUnknown = 4;

  // From an engine's predicate, which is called once for each state.
  template <class Predicate>
    requires std::is_invocable_r_v<TickFlags, Predicate&, StateId>
  Facts(size_t state_count, Predicate&& ticks) : size_(state_count) {
    FillTable([&](StateId state) -> TickFlags { return ticks(state); });
  }
  // From an engine's table.
  explicit Facts(std::span<const TickFlags> table);

  size_t size() const { return size_; }

  // Zero for a state that does not tick. Any id is safe to ask about.
  uint8_t flags(StateId state) const {
    return table_.get()[std::min<size_t>(state, size_)];
  }
  bool Ticks(StateId state) const {
    return (flags(state) & (kBlockTicks | kFluidTicks)) != 0;
  }

  // flags(0) to flags(size() - 1).
  std::span<const uint8_t> known_flags() const { return {table(), size_}; }
  // flags(0) to flags(size()), for loops that have checked their bound.
  const uint8_t* table() const { return table_.get(); }

  // True for copies of one Facts; says nothing about equal contents.
  bool SharesTableWith(const Facts& other) const {
    return table_ == other.table_;
  }

 private:
  void FillTable(internal::FunctionRef<TickFlags(StateId)> ticks);

  std::shared_ptr<const uint8_t[]> table_;
  size_t size_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_FACTS_H_
