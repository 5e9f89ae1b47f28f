#include "randomtick/resources/internal/renames.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "randomtick/resources/block_state.h"

namespace randomtick {
namespace {

// A * in `from` stands for any text, which takes the place of the * in `to`.
struct Rename {
  int data_version;  // The first that has the new name.
  std::string_view from;
  std::string_view to;
};

// In order of version. Each line reads the result of those before it, so where
// one block took another's name, the line that frees the name comes first.
constexpr Rename kRenames[] = {
    {1474, "purple_shulker_box", "shulker_box"},
    {1475, "flowing_*", "*"},
    {1480, "*_coral", "*_coral_block"},
    {1480, "*_coral_plant", "*_coral"},
    {1480, "blue_*coral_block", "*tube_coral_block"},
    {1480, "pink_*coral_block", "*brain_coral_block"},
    {1480, "purple_*coral_block", "*bubble_coral_block"},
    {1480, "red_*coral_block", "*fire_coral_block"},
    {1480, "yellow_*coral_block", "*horn_coral_block"},
    {1480, "blue_coral*", "tube_coral*"},
    {1480, "pink_coral*", "brain_coral*"},
    {1480, "purple_coral*", "bubble_coral*"},
    {1480, "red_coral*", "fire_coral*"},
    {1480, "yellow_coral*", "horn_coral*"},
    {1484, "*sea_grass", "*seagrass"},
    {1487, "prismarine_bricks_*", "prismarine_brick_*"},
    {1488, "kelp", "kelp_plant"},
    {1488, "kelp_top", "kelp"},
    {1490, "melon_block", "melon"},
    {1510, "portal", "nether_portal"},
    {1510, "mob_spawner", "spawner"},
    {1510, "*_bark", "*_wood"},
    {1515, "*_coral_fan", "*_coral_wall_fan"},
    {1802, "stone_slab", "smooth_stone_slab"},
    {1802, "sign", "oak_sign"},
    {1802, "wall_sign", "oak_wall_sign"},
    {2209, "bee_hive", "beehive"},
    {2508, "*_fungi", "*_fungus"},
    {2528, "soul_fire_*", "soul_*"},
    {2680, "grass_path", "dirt_path"},
    {2690, "weathered_*", "oxidized_*"},
    {2690, "semi_weathered_*", "weathered_*"},
    {2690, "lightly_weathered_*", "exposed_*"},
    {2690, "waxed_semi_weathered_*", "waxed_weathered_*"},
    {2690, "waxed_lightly_weathered_*", "waxed_exposed_*"},
    {2691, "*ed_copper_block", "*ed_copper"},
    {2691, "waxed_copper", "waxed_copper_block"},
    {2696, "*grimstone", "*deepslate"},
    {2696, "polished_grimstone_*", "polished_deepslate_*"},
    {2696, "grimstone_tile*", "deepslate_tile*"},
    {2696, "grimstone_brick*", "deepslate_brick*"},
    {2696, "grimstone_*", "cobbled_deepslate_*"},
    {2700, "cave_vines_head", "cave_vines"},
    {2700, "cave_vines_body", "cave_vines_plant"},
    {2717, "azalea_leaves_flowers", "flowering_azalea_leaves"},
    {3692, "grass", "short_grass"},
    {4541, "chain", "iron_chain"},
};

// What the * of `pattern` stands for in `name`, if they match.
std::optional<std::string_view> Match(std::string_view pattern,
                                      std::string_view name) {
  const std::pair<std::string_view, std::string_view> ends =
      absl::StrSplit(pattern, '*');
  if (absl::ConsumePrefix(&name, ends.first) &&
      absl::ConsumeSuffix(&name, ends.second) &&
      (name.empty() || pattern.contains('*')))
    return name;
  return std::nullopt;
}

}  // namespace

std::vector<std::string> LaterNames(std::string_view name, int data_version) {
  std::vector<std::string> names;
  if (!absl::ConsumePrefix(&name, kGameNamespace)) return names;
  std::string current(name);
  for (const Rename& rename : kRenames) {
    if (data_version >= rename.data_version) continue;
    if (const auto star = Match(rename.from, current)) {
      current = absl::StrReplaceAll(rename.to, {{"*", *star}});
      names.push_back(absl::StrCat(kGameNamespace, current));
    }
  }
  return names;
}

}  // namespace randomtick
