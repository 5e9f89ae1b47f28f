#include "randomtick/resources/internal/pattern_set.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/internal/pattern_cost.h"
#include "randomtick/resources/internal/rule_file.h"
#include "re2/re2.h"
#include "re2/set.h"

namespace randomtick {

namespace {

// Whether `pattern` is only names joined with |, which need no RE2.
bool IsNameList(std::string_view pattern) {
  static const LazyRE2 kNameList = {R"((?:[\w:/|-]|\\\.)*)"};
  return RE2::FullMatch(pattern, *kNameList);
}

bool HasWildcard(std::string_view pattern) {
  return pattern.find_first_of("*+{") != std::string_view::npos;
}

// Fails at the first rule that exceeds a limit, before RE2 sees any pattern.
absl::Status CheckPatternLimits(std::span<const Rule> rules) {
  PatternCost total;
  size_t wildcard_rule_count = 0;
  for (const Rule& rule : rules) {
    if (IsNameList(rule.pattern)) continue;
    const auto reject = [&rule](std::string_view measure, int64_t value,
                                int64_t limit, std::string_view advice) {
      return absl::ResourceExhaustedError(absl::StrCat(
          rule.place, ": pattern ", Quoted(rule.pattern), " brings ", measure,
          " to at least ", value, "; the limit is ", limit, ". ", advice));
    };
    const PatternCost cost = EstimatePatternCost(rule.pattern);
    total.size += cost.size;
    total.open_branches += cost.open_branches;
    if (cost.depth > PatternCost::kMaxDepth) {
      return reject("the depth of groups", cost.depth, PatternCost::kMaxDepth,
                    "Remove parentheses");
    }
    if (total.size > PatternCost::kMaxSize) {
      return reject("the file's expanded pattern size", total.size,
                    PatternCost::kMaxSize,
                    "Avoid {n,m} and \\p, or list full names as a|b|c");
    }
    if (cost.branches > PatternCost::kMaxBranches) {
      return reject("the branches in one pattern", cost.branches,
                    PatternCost::kMaxBranches, "Split it over several lines");
    }
    if (total.open_branches > PatternCost::kMaxOpenBranches) {
      return reject("the file's open branches", total.open_branches,
                    PatternCost::kMaxOpenBranches,
                    "Use fewer operators in and after wildcards, or list full "
                    "names as a|b|c");
    }
    if (HasWildcard(rule.pattern) &&
        ++wildcard_rule_count > PatternSet::kMaxWildcardRules) {
      return absl::ResourceExhaustedError(absl::StrCat(
          rule.place, ": more than ", PatternSet::kMaxWildcardRules,
          " rules have a wildcard (*, + or {}); name blocks in full, or join "
          "rules as in mymod:.*_(ore|log)"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<PatternSet> PatternSet::Compile(std::span<const Rule> rules,
                                               int first) {
  ABSL_RETURN_IF_ERROR(CheckPatternLimits(rules));
  RE2::Options options(RE2::Latin1);
  options.set_case_sensitive(false);
  options.set_dot_nl(true);
  options.set_log_errors(false);
  options.set_max_mem(int64_t{256} << 20);
  PatternSet set;
  while (set.groups_.size() < 2)
    set.groups_.push_back({RE2::Set(options, RE2::ANCHOR_BOTH)});
  std::vector<int> name_list_numbers;
  for (int number = first; const Rule& rule : rules) {
    if (IsNameList(rule.pattern)) {
      name_list_numbers.push_back(number++);
      continue;
    }
    Group& group = set.groups_[HasWildcard(rule.pattern) ? 1 : 0];
    if (std::string error; group.patterns.Add(rule.pattern, &error) < 0)
      return absl::InvalidArgumentError(
          absl::StrCat(rule.place, ": bad pattern: ", Quoted(error)));
    group.numbers.push_back(number++);
  }
  // Indexed last, so that a bad pattern is reported without this delay.
  for (const int number : name_list_numbers) {
    const std::string names = absl::AsciiStrToLower(
        absl::StrReplaceAll(rules[number - first].pattern, {{"\\.", "."}}));
    for (const std::string_view name : absl::StrSplit(names, '|')) {
      auto& numbers = set.rules_by_name_[name];
      if (numbers.empty() || numbers.back() != number)
        numbers.push_back(number);
    }
  }
  std::erase_if(set.groups_,
                [](const Group& group) { return group.numbers.empty(); });
  for (Group& group : set.groups_) {
    if (!group.patterns.Compile())
      return absl::ResourceExhaustedError(
          "the rules' patterns are too large to compile");
  }
  return set;
}

absl::Status PatternSet::Match(std::string_view name,
                               std::vector<int>& numbers) const {
  if (const auto found = rules_by_name_.find(absl::AsciiStrToLower(name));
      found != rules_by_name_.end())
    numbers.append_range(found->second);
  std::vector<int> matches;
  for (const Group& group : groups_) {
    RE2::Set::ErrorInfo error = {RE2::Set::kNoError};
    if (group.patterns.Match(name, &matches, &error)) {
      for (const int match : matches) numbers.push_back(group.numbers[match]);
    } else if (error.kind != RE2::Set::kNoError) {
      return absl::ResourceExhaustedError(
          "the rules' patterns are too large to match");
    }
  }
  return absl::OkStatus();
}

}  // namespace randomtick
