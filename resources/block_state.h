#ifndef RANDOMTICK_RESOURCES_BLOCK_STATE_H_
#define RANDOMTICK_RESOURCES_BLOCK_STATE_H_

#include <map>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace randomtick {

// A block state by name: `minecraft:oak_leaves[distance=3,persistent=false]`.
struct BlockState {
  std::string name;  // With its namespace.
  std::map<std::string, std::string> properties;

  friend bool operator==(const BlockState&, const BlockState&) = default;

  // Letter case and spaces do not matter; the namespace defaults to minecraft.
  static absl::StatusOr<BlockState> Parse(std::string_view text);
  std::string ToString() const;
};

inline constexpr std::string_view kGameNamespace = "minecraft:";

// `name` in lower case, with the game's namespace if it has none.
std::string FullBlockName(std::string_view name);

// Users' text for a message: in quotes, with control characters escaped, and
// cut if it is long.
std::string Quoted(std::string_view text);

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_BLOCK_STATE_H_
