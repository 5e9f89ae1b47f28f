#ifndef RANDOMTICK_WORLD_ANVIL_WORLD_FOLDER_H_
#define RANDOMTICK_WORLD_ANVIL_WORLD_FOLDER_H_

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace randomtick::anvil {

// The files of one dimension of a saved world.
struct WorldFolder {
  std::string dimension;  // Such as minecraft:overworld.
  // Sorted by position, never empty.
  std::vector<std::filesystem::path> region_files;
  std::filesystem::path level_dat;  // Empty if there is none.
  std::filesystem::path path = {};  // The region folder, or the one file.
  // Files of terrain that we cannot read, such as r.0.0.linear. Loading reports
  // them as it does damage.
  std::vector<std::filesystem::path> other_formats = {};
};

// `path` is a save, a server's root, a dimension, a region folder or one .mca
// file, in any Java Edition layout. `dimension` is a name such as nether or
// mymod:mining; empty means the overworld, or the only dimension there. An
// error lists what is there. If two folders could each be the live one, it
// refuses and names both.
absl::StatusOr<WorldFolder> FindWorld(const std::filesystem::path& path,
                                      std::string_view dimension = "");

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_WORLD_FOLDER_H_
