#include "randomtick/resources/rest_rules.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/base/status.h"
#include "randomtick/resources/internal/rest_tables.h"
#include "randomtick/resources/rest_rule.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

absl::StatusOr<RestRules> RestRules::Create(
    size_t state_count, const std::vector<RestRule>& rules) {
  auto tables = internal::RestTables::Create(state_count, rules);
  if (!tables) return internal::ToStatus(tables.error());
  return RestRules(*std::move(tables));
}

size_t RestRules::size() const { return tables_->role_indices.size(); }

std::span<const OffsetBox> RestRules::boxes() const { return tables_->boxes; }

std::span<const RestRole> RestRules::roles() const { return tables_->roles; }

uint32_t RestRules::RoleOf(StateId state) const {
  return tables_->GetRoleIndex(state);
}

}  // namespace randomtick
