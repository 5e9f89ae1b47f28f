// A rule file, parsed: what ticks, and when it may rest. docs/resources.md
// describes the language.

#ifndef RANDOMTICK_RESOURCES_INTERNAL_RULE_FILE_H_
#define RANDOMTICK_RESOURCES_INTERNAL_RULE_FILE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace randomtick {

// A test of one property, such as age<7.
struct RuleCondition {
  enum class Test : uint8_t { kIs, kIsNot, kBelow, kAbove };

  std::string key;
  Test test = Test::kIs;
  std::vector<std::string> values;  // For kIs and kIsNot; sorted.
  int64_t bound = 0;                // For the others.

  bool Holds(std::string_view value) const;
};

// One of a rest line's wakers, as written: "dirt under open at y=-3..1".
struct WakerText {
  // The tags of the waking cell and of the one above it; either may be empty.
  // "air above" has only the second, and its box is the resting block.
  std::string tag;
  std::string tag_above;
  std::array<std::pair<int, int>, 3> box = {};  // The ranges of x, y and z.

  friend bool operator==(const WakerText&, const WakerText&) = default;
};

// A line that says something of the states that match its pattern and
// conditions.
struct Rule {
  enum class Verb : uint8_t {
    kBlock,
    kNoBlock,
    kFluid,
    kNoFluid,
    kNever,
    kDefault,  // Its conditions are the defaults of the blocks that it names.
    kTag,
    kNoTag,
    kRest,
    kNoRest,
  };

  std::string place;  // "file:line".
  Verb verb = Verb::kBlock;
  std::string pattern;
  std::vector<RuleCondition> conditions;
  std::vector<std::string> tags;  // For kTag and kNoTag.
  std::vector<WakerText> wakers;  // For kRest.

  bool SaysWhatTicks() const { return verb <= Verb::kNever; }
  std::string_view VerbName() const;
};

struct RuleFile {
  static constexpr size_t kMaxBytes = size_t{4} << 20;
  static constexpr size_t kMaxRules = 20000;
  static constexpr size_t kMaxRequiredBlocks = 20000;
  // Of conditions, of tags and of wakers, each on one line.
  static constexpr size_t kMaxItemsPerLine = 32;
  static constexpr size_t kMaxValuesPerCondition = 1024;
  static constexpr size_t kMaxValues = 250000;  // In all conditions together.

  std::vector<Rule> rules;
  // Blocks that a list of the game's blocks must have to be recent enough.
  std::vector<std::string> required_blocks;
  // The file answers for an older list, whatever earlier files require.
  bool allows_older_list = false;

  // Errors start with `file_name` and the line. Patterns are not checked yet.
  static absl::StatusOr<RuleFile> Parse(std::string_view text,
                                        std::string_view file_name);
};

// The pattern that matches just `name`, whatever characters it holds.
std::string NamePattern(std::string_view name);

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_INTERNAL_RULE_FILE_H_
