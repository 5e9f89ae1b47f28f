// The compact text in which the built-in block list is kept. A line is a block:
//
//   name default_combination key=value,value key=value,value
//
// Ids count up through the lines and through each block's combinations.

#ifndef RANDOMTICK_RESOURCES_INTERNAL_BLOCK_TABLE_H_
#define RANDOMTICK_RESOURCES_INTERNAL_BLOCK_TABLE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "randomtick/resources/registry.h"

namespace randomtick {

// Fails for a registry whose ids do not count up that way.
absl::StatusOr<std::string> WriteBlockTable(const BlockRegistry& registry);

// `text` must come from WriteBlockTable(). This is not a format for users.
BlockRegistry ReadBlockTable(std::string_view text);

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_INTERNAL_BLOCK_TABLE_H_
