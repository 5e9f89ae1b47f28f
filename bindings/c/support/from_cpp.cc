#include "randomtick/bindings/c/support/from_cpp.h"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "randomtick/randomtick.h"
#include "randomtick/resources/rest_rules.h"

namespace randomtick::c {

absl::Status SetRules(randomtick_tracker* tracker,
                      const std::optional<RestRules>& rules) {
  if (!rules.has_value())
    return StatusOf(randomtick_set_rest_rules(tracker, nullptr, 0, 0));
  using Role = RestRules::Role;
  using Table = std::vector<uint8_t>;
  const auto table = [&given = *rules](auto Role::* field, size_t bit) {
    Table passes(given.size());
    for (size_t state = 0; state < passes.size(); ++state)
      passes[state] = given.roles()[given.RoleOf(state)].*field >> bit & 1;
    return passes;
  };

  // Wakers that wake the same states make one rule. The first rule is for the
  // states that nothing wakes.
  std::map<Table, std::vector<randomtick_waker>> by_cover;
  by_cover[table(&Role::covered, 0)] = {};
  std::deque<Table> tests;
  for (size_t bit = 0; const auto& [x, y, z] : rules->boxes()) {
    by_cover[table(&Role::woken_by, bit)].push_back(
        {sizeof(randomtick_waker),
         {x.min, y.min, z.min},
         {x.max, y.max, z.max},
         tests.emplace_back(table(&Role::passes_test, bit)).data(),
         tests.emplace_back(table(&Role::passes_above, bit)).data()});
    ++bit;
  }
  std::vector<randomtick_rest_rule> made;
  made.reserve(by_cover.size());
  for (const auto& [covers, wakers] : by_cover) {
    made.push_back({sizeof(randomtick_rest_rule), covers.data(), wakers.data(),
                    wakers.size()});
  }
  return StatusOf(randomtick_set_rest_rules(tracker, made.data(), made.size(),
                                            rules->size()));
}

}  // namespace randomtick::c
