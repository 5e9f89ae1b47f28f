// Reads JSON block lists: the game's reports/blocks.json, or the blocks.json of
// the minecraft-data package.

#ifndef RANDOMTICK_RESOURCES_INTERNAL_BLOCK_LIST_H_
#define RANDOMTICK_RESOURCES_INTERNAL_BLOCK_LIST_H_

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "absl/status/statusor.h"
#include "randomtick/resources/registry.h"

namespace randomtick {

// The game's own report is under 10 MiB.
inline constexpr size_t kMaxBlockListBytes = size_t{128} << 20;

absl::StatusOr<BlockRegistry> ParseBlockList(std::string_view text);

// `path` is the file, the folder that holds it, or the data generator's folder.
absl::StatusOr<BlockRegistry> LoadBlockList(const std::filesystem::path& path);

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_INTERNAL_BLOCK_LIST_H_
