#ifndef RANDOMTICK_RESOURCES_INTERNAL_REST_TABLES_H_
#define RANDOMTICK_RESOURCES_INTERNAL_REST_TABLES_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "randomtick/base/error.h"
#include "randomtick/resources/rest_rule.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

// The implementation of RestRules (rest_rules.h), without Abseil.
struct RestTables {
  static Result<std::shared_ptr<const RestTables>> Create(
      size_t state_count, std::span<const RestRule> rules);

  uint32_t GetRoleIndex(StateId state) const {
    return state < role_indices.size() ? role_indices[state] : 0;
  }

  std::vector<OffsetBox> boxes;
  std::vector<RestRole> roles;
  std::vector<uint32_t> role_indices;  // By state.
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_RESOURCES_INTERNAL_REST_TABLES_H_
