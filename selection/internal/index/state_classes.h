#ifndef RANDOMTICK_SELECTION_INTERNAL_INDEX_STATE_CLASSES_H_
#define RANDOMTICK_SELECTION_INTERNAL_INDEX_STATE_CLASSES_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "randomtick/resources/facts.h"
#include "randomtick/resources/internal/rest_tables.h"
#include "randomtick/resources/rest_rule.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

// The facts and any rest rules, as one byte for each state: its class. No index
// distinguishes the states of one class, so a write that keeps a cell's class
// can be discarded. Without rules, a class is the state's flags in the facts.
//
// It is immutable and may be read on any thread. Copies are O(1).
class StateClasses {
 public:
  static constexpr uint8_t kUnknown = Facts::kUnknown;  // An id out of range.
  static constexpr uint8_t kNeverRests = 255;

  // A cell list marks each resting cell with a tag that identifies its waker
  // set. If there are more sets than tags, the sets that share a tag also wake
  // for each other's wakers.
  static constexpr int kTagCount = 16;
  static constexpr int GetTag(int waker_set) { return waker_set % kTagCount; }

  // The masks have a bit for each waker.
  struct Traits {
    uint64_t passes_test = 0;
    uint64_t passes_above = 0;
    bool ticks = false;
    // An index into Rules::waker_sets, if the class ticks and a rule covers it.
    uint8_t waker_set = kNeverRests;
  };

  struct Rules {
    std::shared_ptr<const RestTables> tables;
    // The distinct sets of wakers that covered, ticking states have.
    std::vector<uint64_t> waker_sets = {};
    uint64_t wide = 0;       // The wakers whose box exceeds the block's column.
    uint64_t look_down = 0;  // Those whose box extends below the block.
    uint64_t test_above = 0;  // Those whose `above` test can fail.
    std::array<uint16_t, RestRuleLimits::kMaxWakers> tags_woken = {};
    std::vector<Traits> traits = {};
    std::vector<uint8_t> table = {};
  };

  explicit StateClasses(Facts facts,
                        std::shared_ptr<const RestTables> tables = nullptr);

  // The same rules with other facts.
  StateClasses WithFacts(Facts facts) const;

  const Facts& facts() const { return facts_; }
  // Null without rest rules.
  const Rules* rules() const { return rules_.get(); }

  // `state` may be any id.
  uint8_t GetClass(StateId state) const {
    return table_[std::min<size_t>(state, facts_.size())];
  }
  // The class of each state, and then kUnknown.
  std::span<const uint8_t> table() const { return {table_, facts_.size() + 1}; }
  const Traits& traits(uint8_t state_class) const {
    return traits_[state_class];
  }

  // True for copies of one object; it does not compare contents.
  bool SharesTableWith(const StateClasses& other) const {
    return table_ == other.table_;
  }

 private:
  const uint8_t* table_;
  const Traits* traits_;
  Facts facts_;
  std::shared_ptr<const Rules> rules_;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_INDEX_STATE_CLASSES_H_
