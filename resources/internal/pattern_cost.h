// Estimates what RE2 needs for a pattern, from its text alone. RE2's max_mem
// does not bound parsing, the expansion of {n,m} or the time to match, and RE2
// logs a line for each syntax node past a million, whatever log_errors says.

#ifndef RANDOMTICK_RESOURCES_INTERNAL_PATTERN_COST_H_
#define RANDOMTICK_RESOURCES_INTERNAL_PATTERN_COST_H_

#include <cstdint>
#include <string_view>

namespace randomtick {

// docs/resources.md defines these measures for users.
struct PatternCost {
  // Limits for the sum over a file.
  static constexpr int64_t kMaxSize = 1'000'000;
  static constexpr int64_t kMaxOpenBranches = 20'000;
  // Limits for one pattern.
  static constexpr int64_t kMaxBranches = 20'000;
  static constexpr int64_t kMaxDepth = 32;

  // The length with repetitions expanded and operators weighted. It bounds the
  // time and memory to compile.
  int64_t size = 0;
  // The operators that many different prefixes of names can reach. It bounds
  // the threads in a DFA state, and so the time to match one byte.
  int64_t open_branches = 0;
  // All operators. Flattening RE2's program can take their square in time.
  int64_t branches = 0;
  // The nesting depth of groups. The parser copies a group once for each level.
  int64_t depth = 0;
};

// Takes O(pattern.size()), and stops once `size` exceeds kMaxSize. Accepts any
// text: syntax errors are left to RE2.
PatternCost EstimatePatternCost(std::string_view pattern);

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_INTERNAL_PATTERN_COST_H_
