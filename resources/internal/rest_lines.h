// Turns the tag and rest lines of rule files into RestRules. Each tag and each
// distinct waker gets a bit, so that what the lines say of a state is two
// masks.

#ifndef RANDOMTICK_RESOURCES_INTERNAL_REST_LINES_H_
#define RANDOMTICK_RESOURCES_INTERNAL_REST_LINES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/resources/internal/rule_file.h"
#include "randomtick/resources/rest_rules.h"

namespace randomtick {

// What the lines say of one state. By default it is unknown: it never rests,
// and wakes all its neighbours.
struct Resting {
  static constexpr uint64_t kEveryTag = ~uint64_t{0};

  uint64_t tags = kEveryTag;
  uint32_t wakers = 0;  // Of the rest line that covers it.
  bool covered = false;

  // Applies a line that matches the state, given its RestLines::bits().
  void Apply(Rule::Verb verb, uint64_t bits) {
    if (verb == Rule::Verb::kTag) {
      tags |= bits;
    } else if (verb == Rule::Verb::kNoTag) {
      tags &= ~bits;
    } else {
      covered = verb == Rule::Verb::kRest;
      wakers = static_cast<uint32_t>(bits);
    }
  }
};

class RestLines {
 public:
  // Both include the 9 built-in ones, which leaves 24 and 23 for the user.
  static constexpr size_t kMaxTags = 33;
  static constexpr size_t kMaxWakers = 32;

  // Refuses, with the file and line, too many tags or wakers, and a tag that is
  // probably misspelt: one that no line gives or takes, or that no waker tests.
  // The rules before `first_user_index` are the built-in ones.
  static absl::StatusOr<RestLines> Number(std::span<const Rule> rules,
                                          size_t first_user_index);

  // The tags or the wakers of rules[index].
  uint64_t bits(size_t index) const { return bits_[index]; }

  // `states` is indexed by id.
  RestRules MakeRules(std::span<const Resting> states) const;

 private:
  // A WakerText with a bit for each tag, or zero for none.
  struct NumberedWaker {
    OffsetBox box;
    uint64_t tag;
    uint64_t tag_above;
  };

  std::vector<uint64_t> bits_;
  std::vector<NumberedWaker> wakers_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_INTERNAL_REST_LINES_H_
