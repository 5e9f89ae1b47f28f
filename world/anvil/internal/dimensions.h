// Where a save keeps its dimensions, in each layout that the game and the
// Bukkit family have used. docs/worlds.md lists them.

#ifndef RANDOMTICK_WORLD_ANVIL_INTERNAL_DIMENSIONS_H_
#define RANDOMTICK_WORLD_ANVIL_INTERNAL_DIMENSIONS_H_

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace randomtick::anvil {

inline constexpr std::string_view kOverworld = "minecraft:overworld";

// The Bukkit family keeps these dimensions beside the save, in folders named
// after it.
struct Companion {
  std::string_view suffix;
  std::string_view dimension;
};
inline constexpr std::array<Companion, 2> kCompanions = {
    {{"_nether", "minecraft:the_nether"}, {"_the_end", "minecraft:the_end"}}};

// A region folder, or a lone region file.
struct RegionFolder {
  std::filesystem::path path;
  bool new_layout = false;  // Under `dimensions`, as all are from 26.1.
};

// By the dimension's name. An upgrade or a move between servers leaves several.
using Dimensions = std::map<std::string, std::vector<RegionFolder>>;

// The region folders of a save and of its companions, empty ones included.
Dimensions DimensionsOfSave(const std::filesystem::path& save);

// The dimension whose region folder lies in `folder`.
std::string DimensionIn(const std::filesystem::path& folder);

// The full name for what a user typed, such as "Nether".
std::string CanonicalDimension(std::string_view given);

// Whether a region folder has any chunk, or may have: one that cannot be read
// counts, so that reading it reports why.
bool HoldsTerrain(const RegionFolder& folder);
bool HoldsTerrain(const Dimensions& dimensions);

// A folder's entries, sorted.
absl::StatusOr<std::vector<std::filesystem::path>> ListFolder(
    const std::filesystem::path& folder);
bool IsFolder(const std::filesystem::path& path);
bool Exists(const std::filesystem::path& path);

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_INTERNAL_DIMENSIONS_H_
