// Applies rule files to blocks. Later rules win.

#ifndef RANDOMTICK_RESOURCES_INTERNAL_TICK_RULES_H_
#define RANDOMTICK_RESOURCES_INTERNAL_TICK_RULES_H_

#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/resources/block_type.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/internal/pattern_set.h"
#include "randomtick/resources/internal/rest_lines.h"
#include "randomtick/resources/internal/rule_file.h"

namespace randomtick {

class TickRules {
 public:
  // What the rules say of one block. Rules are named by their index in rules().
  struct Verdict {
    std::vector<TickFlags> flags;  // By combination.
    std::vector<Resting> resting;  // Likewise.
    // False if nobody answers for the block; `flags` are then all false.
    bool vouched = false;
    std::vector<int> rules_used;  // Those of the user that matched a state.
    // The user's rule that stops a state which the built-in rules let tick.
    std::optional<int> stopped_by;
  };

  // Refuses what PatternSet and RestLines do.
  static absl::StatusOr<TickRules> Compile(RuleFile builtin, RuleFile users);

  // The built-in rules, then from first_of_user() on, the user's.
  std::span<const Rule> rules() const { return rules_; }
  int first_of_user() const { return first_of_user_; }
  const RestLines& rest_lines() const { return rest_lines_; }

  // `listed` says that the built-in block list has the block's name, so that
  // the built-in rules answer for it even where they do not name it.
  //
  // Takes O(name + matching rules x states). Fails for a bare name from a save,
  // if a rule needs a property whose default no rule gives, and for any
  // saved state that is given more than BlockType::kMaxProperties defaults.
  absl::StatusOr<Verdict> Judge(const BlockType& block, bool listed) const;

  // The rules whose patterns match `name`, in order.
  absl::StatusOr<std::vector<int>> RulesNaming(std::string_view name) const;

 private:
  TickRules(std::vector<Rule> rules, int first_of_user, RestLines rest_lines,
            PatternSet builtin_patterns, PatternSet users_patterns)
      : rules_(std::move(rules)),
        first_of_user_(first_of_user),
        rest_lines_(std::move(rest_lines)),
        builtin_patterns_(std::move(builtin_patterns)),
        users_patterns_(std::move(users_patterns)) {}

  // The two halves of Judge(). `naming` is what RulesNaming() gave. The first
  // returns whether the user's rules changed what ticks.
  absl::StatusOr<bool> JudgeTicking(const BlockType& block, bool listed,
                                    std::span<const int> naming,
                                    Verdict& verdict) const;
  void JudgeResting(const BlockType& block, bool listed, bool ticking_changed,
                    std::span<const int> naming, Verdict& verdict) const;

  std::vector<Rule> rules_;
  int first_of_user_;
  RestLines rest_lines_;
  // Kept apart, because only the user's can match a name with its namespace.
  PatternSet builtin_patterns_;
  PatternSet users_patterns_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_INTERNAL_TICK_RULES_H_
