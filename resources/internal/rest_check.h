// Checks rest rules against the game's conditions for a tick to matter, and a
// table of block traits. docs/resources.md gives both.

#ifndef RANDOMTICK_RESOURCES_INTERNAL_REST_CHECK_H_
#define RANDOMTICK_RESOURCES_INTERNAL_REST_CHECK_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/resources/registry.h"
#include "randomtick/resources/rest_rules.h"

namespace randomtick {

struct RestCheck {
  int blocks_checked = 0;  // Those in both the registry and the table.
  // A line for each block that could rest beside another that should wake it.
  std::vector<std::string> faults;
};

// Fails for a malformed table, or one with none of the registry's blocks.
absl::StatusOr<RestCheck> CheckRestRules(const BlockRegistry& registry,
                                         const RestRules& rules,
                                         std::string_view traits_table);

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_INTERNAL_REST_CHECK_H_
