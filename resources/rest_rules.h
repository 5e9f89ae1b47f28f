#ifndef RANDOMTICK_RESOURCES_REST_RULES_H_
#define RANDOMTICK_RESOURCES_REST_RULES_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/resources/rest_rule.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace internal {
struct RestTables;
}  // namespace internal

// A set of rest rules (rest_rule.h), with every test's result for the states
// from 0 to size() - 1.
//
// It is immutable, and may be read on any thread. Copies are O(1).
class RestRules : public RestRuleLimits {
 public:
  using Role = RestRole;

  // Evaluates each test once for each state, and keeps none of the tests.
  // Rejects too many rules or wakers, a missing test, and a box that is empty
  // or too large.
  static absl::StatusOr<RestRules> Create(size_t state_count,
                                          const std::vector<RestRule>& rules);

  size_t size() const;

  // The boxes of all rules' wakers, in the order given.
  std::span<const OffsetBox> boxes() const;

  // The distinct roles. The first is that of every id from size() up: it is not
  // covered, and wakes all its neighbours.
  std::span<const Role> roles() const;
  // An index into roles(). `state` may be any id.
  uint32_t RoleOf(StateId state) const;

  const std::shared_ptr<const internal::RestTables>& tables() const {
    return tables_;
  }

 private:
  explicit RestRules(std::shared_ptr<const internal::RestTables> tables)
      : tables_(std::move(tables)) {}

  std::shared_ptr<const internal::RestTables> tables_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_REST_RULES_H_
