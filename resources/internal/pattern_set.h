#ifndef RANDOMTICK_RESOURCES_INTERNAL_PATTERN_SET_H_
#define RANDOMTICK_RESOURCES_INTERNAL_PATTERN_SET_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/resources/internal/rule_file.h"
#include "re2/set.h"

namespace randomtick {

// The patterns of many rules, matched against a name all at once.
class PatternSet {
 public:
  // Each pattern with *, + or {} makes matching every name slower. A pack needs
  // a few for each mod.
  static constexpr size_t kMaxWildcardRules = 2000;

  // The rules are numbered from `first`. Rejects, with the file and line, a bad
  // pattern, too many wildcards, and a total over a limit of PatternCost.
  static absl::StatusOr<PatternSet> Compile(std::span<const Rule> rules,
                                            int first);

  // Adds the numbers of the rules whose patterns match all of `name`.
  absl::Status Match(std::string_view name, std::vector<int>& numbers) const;

 private:
  struct Group {
    RE2::Set patterns;
    std::vector<int> numbers = {};
  };

  // The rules that only list names, as a|b|c does, by each lower-case name.
  absl::flat_hash_map<std::string, absl::InlinedVector<int, 4>> rules_by_name_;
  // The others: those without wildcards, then those with. RE2 builds a state
  // for each way into the first kind, and in one set each would carry all of
  // the second.
  std::vector<Group> groups_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_INTERNAL_PATTERN_SET_H_
