#include "randomtick/resources/internal/tick_rules.h"

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/block_type.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/internal/pattern_set.h"
#include "randomtick/resources/internal/rest_lines.h"
#include "randomtick/resources/internal/rule_file.h"

namespace randomtick {
namespace {

using Verb = Rule::Verb;

// The first of the rule's keys that the block lacks, or null.
const std::string* MissingKey(const Rule& rule, const BlockType& block) {
  for (const RuleCondition& condition : rule.conditions) {
    if (!block.FindProperty(condition.key).has_value()) return &condition.key;
  }
  return nullptr;
}

// The values of one property that satisfy a rule's conditions.
struct PropertyFilter {
  size_t stride;  // The distance between combinations with consecutive values.
  size_t value_count;
  std::bitset<BlockType::kMaxValues> accepted;
};

// Calls `visit` with each combination in [first, first + count) that passes
// `filters`. Combinations come in runs that share the values of the earlier
// properties, so one rejected value rules out a whole run.
void VisitCombinations(std::span<const PropertyFilter> filters, size_t first,
                       size_t count, const auto& visit) {
  if (filters.empty()) {
    for (size_t i = 0; i < count; ++i) visit(first + i);
    return;
  }
  const auto& [stride, value_count, accepted] = filters.front();
  for (size_t run = first; run < first + count;) {
    for (size_t value = 0; value < value_count; ++value, run += stride) {
      if (accepted[value])
        VisitCombinations(filters.subspan(1), run, stride, visit);
    }
  }
}

// Calls `visit` with each combination that passes those of the rule's
// conditions whose keys the block has. False if there is none. Evaluates each
// condition once for each value of its property.
bool ForEachMatch(const Rule& rule, const BlockType& block, auto visit) {
  absl::InlinedVector<PropertyFilter, 4> filters;
  size_t stride = block.ids.size();
  for (const auto& [key, values] : block.properties) {
    if (rule.conditions.empty()) break;
    stride /= values.size();
    if (!std::ranges::contains(rule.conditions, key, &RuleCondition::key))
      continue;
    PropertyFilter filter = {stride, values.size(), {}};
    for (size_t i = 0; i < values.size(); ++i) {
      filter.accepted[i] = std::ranges::all_of(
          rule.conditions, [&](const RuleCondition& condition) {
            return condition.key != key || condition.Holds(values[i]);
          });
    }
    const size_t accepted_count = filter.accepted.count();
    if (accepted_count == 0) return false;
    if (accepted_count < values.size()) filters.push_back(filter);
  }
  VisitCombinations(filters, 0, block.ids.size(), visit);
  return true;
}

TickFlags Apply(Verb verb, TickFlags flags) {
  if (verb != Verb::kFluid && verb != Verb::kNoFluid)
    flags.block = verb == Verb::kBlock;
  if (verb != Verb::kBlock && verb != Verb::kNoBlock)
    flags.fluid = verb == Verb::kFluid;
  return flags;
}

}  // namespace

absl::StatusOr<TickRules> TickRules::Compile(RuleFile builtin, RuleFile users) {
  const int first_of_user = static_cast<int>(builtin.rules.size());
  std::vector<Rule> rules = std::move(builtin.rules);
  rules.append_range(std::views::as_rvalue(users.rules));
  // Numbering is fast, so its errors come before the patterns are compiled.
  ABSL_ASSIGN_OR_RETURN(RestLines rest_lines,
                        RestLines::Number(rules, first_of_user));
  ABSL_ASSIGN_OR_RETURN(
      PatternSet builtin_patterns,
      PatternSet::Compile(std::span(rules).first(first_of_user), 0));
  ABSL_ASSIGN_OR_RETURN(
      PatternSet users_patterns,
      PatternSet::Compile(std::span(rules).subspan(first_of_user),
                          first_of_user));
  return TickRules(std::move(rules), first_of_user, std::move(rest_lines),
                   std::move(builtin_patterns), std::move(users_patterns));
}

absl::StatusOr<std::vector<int>> TickRules::RulesNaming(
    std::string_view name) const {
  std::vector<int> all;
  ABSL_RETURN_IF_ERROR(users_patterns_.Match(name, all));
  if (absl::ConsumePrefix(&name, kGameNamespace)) {
    ABSL_RETURN_IF_ERROR(builtin_patterns_.Match(name, all));
    ABSL_RETURN_IF_ERROR(users_patterns_.Match(name, all));
  }
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

absl::StatusOr<TickRules::Verdict> TickRules::Judge(const BlockType& block,
                                                    bool listed) const {
  ABSL_ASSIGN_OR_RETURN(const std::vector<int> naming, RulesNaming(block.name));
  Verdict verdict;

  // A saved state may leave out properties. The last default for each counts.
  BlockType completed;
  if (block.from_save) completed = block;
  absl::flat_hash_set<std::string_view> default_keys;
  for (const int index : std::views::reverse(naming)) {
    const Rule& rule = rules_[index];
    if (rule.verb != Verb::kDefault) continue;
    verdict.rules_used.push_back(index);
    if (!block.from_save) continue;
    for (const RuleCondition& given : rule.conditions) {
      if (default_keys.insert(given.key).second &&
          !block.FindProperty(given.key).has_value())
        completed.properties.push_back({given.key, given.values});
    }
    if (default_keys.size() > BlockType::kMaxProperties) {
      return absl::ResourceExhaustedError(absl::StrCat(
          rule.place, ": this and later default lines give ",
          Quoted(block.name), " ", default_keys.size(),
          " properties; the limit is ", BlockType::kMaxProperties));
    }
  }
  const BlockType& subject = block.from_save ? completed : block;

  ABSL_ASSIGN_OR_RETURN(const bool ticking_changed,
                        JudgeTicking(subject, listed, naming, verdict));
  JudgeResting(subject, listed && !block.from_save, ticking_changed, naming,
               verdict);
  std::erase_if(verdict.rules_used,
                [this](int index) { return index < first_of_user_; });
  return verdict;
}

absl::StatusOr<bool> TickRules::JudgeTicking(const BlockType& block,
                                             bool listed,
                                             std::span<const int> naming,
                                             Verdict& verdict) const {
  std::vector<TickFlags>& flags = verdict.flags;
  flags.resize(block.ids.size());
  std::vector<TickFlags> builtin_flags = flags;
  std::vector<int> last_rule(flags.size());  // To have changed each state.
  for (const int index : naming) {
    const Rule& rule = rules_[index];
    if (!rule.SaysWhatTicks()) continue;
    const bool builtin = index < first_of_user_;
    if (const std::string* key = MissingKey(rule, block)) {
      // A block whose properties have changed is not the one that was listed.
      if (builtin) listed = false;
      if (!block.hides_properties) continue;
      return absl::FailedPreconditionError(absl::StrCat(
          rule.place, ": the rule needs ", Quoted(*key), " of ",
          Quoted(block.name),
          ", which the world saves as a bare name. If the block has that "
          "property, add a line \"default NAME ",
          *key, "=VALUE\" for it; if not, narrow the rule's pattern"));
    }
    verdict.vouched = true;
    const bool used = ForEachMatch(rule, block, [&](size_t state) {
      const TickFlags after = Apply(rule.verb, flags[state]);
      if (std::exchange(flags[state], after) != after) last_rule[state] = index;
    });
    if (used) verdict.rules_used.push_back(index);
    if (builtin) builtin_flags = flags;
  }
  verdict.vouched |= listed;
  for (size_t state = 0; state < flags.size(); ++state) {
    if ((builtin_flags[state].block && !flags[state].block) ||
        (builtin_flags[state].fluid && !flags[state].fluid))
      verdict.stopped_by = last_rule[state];
  }
  return flags != builtin_flags;
}

void TickRules::JudgeResting(const BlockType& block, bool listed,
                             bool ticking_changed, std::span<const int> naming,
                             Verdict& verdict) const {
  verdict.resting.assign(block.ids.size(),
                         {.tags = listed ? 0 : Resting::kEveryTag});
  for (const int index : naming) {
    const Rule& rule = rules_[index];
    if (rule.SaysWhatTicks() || rule.verb == Verb::kDefault) continue;
    if (index < first_of_user_ &&
        (!listed || (ticking_changed && rule.verb == Verb::kRest)))
      continue;
    // A bare name may hide the missing property. The doubt goes to waking.
    const bool wakes = rule.verb == Verb::kTag || rule.verb == Verb::kNoRest;
    if (MissingKey(rule, block) != nullptr &&
        !(block.hides_properties && wakes))
      continue;
    const uint64_t bits = rest_lines_.bits(index);
    const bool used = ForEachMatch(rule, block, [&](size_t state) {
      verdict.resting[state].Apply(rule.verb, bits);
    });
    if (used) verdict.rules_used.push_back(index);
  }
}

}  // namespace randomtick
