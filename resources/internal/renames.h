// The names that the game's blocks had in earlier releases and snapshots.

#ifndef RANDOMTICK_RESOURCES_INTERNAL_RENAMES_H_
#define RANDOMTICK_RESOURCES_INTERNAL_RENAMES_H_

#include <string>
#include <string_view>
#include <vector>

namespace randomtick {

// The names that a block saved as `name` at `data_version` has had since,
// oldest first. Empty for most blocks. Names have their namespace.
std::vector<std::string> LaterNames(std::string_view name, int data_version);

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_INTERNAL_RENAMES_H_
