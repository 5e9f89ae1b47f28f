#include "randomtick/bench/scenes/block_kinds.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "randomtick/resources/block_state.h"
#include "randomtick/resources/block_type.h"
#include "randomtick/resources/registry.h"
#include "re2/re2.h"

namespace randomtick::bench {
namespace {

// The states of the blocks that match `names`, but not `except`, are of `kind`.
// With a `key`, only those whose value for it matches `values` are.
struct KindRule {
  BlockKind kind;
  std::string_view names;
  std::string_view except = {};
  std::string_view key = {};
  std::string_view values = {};
};

constexpr std::string_view kOpaque =
    // Ground.
    "(.*_)?(stone|cobblestone|sandstone|blackstone|granite|diorite|andesite|"
    "deepslate|tuff|basalt|calcite|sulfur|cinnabar|dirt|mud|sand|gravel|"
    "obsidian|ore|nylium)|podzol|mycelium|clay|bedrock|netherrack|soul_soil|"
    "ancient_debris|sculk|(packed|blue)_ice|"
    // What grows.
    ".*_(log|wood|hyphae)|(.*_)?(crimson|warped|mushroom)_stem|melon|"
    "(carved_)?pumpkin|muddy_mangrove_roots|(wet_)?sponge|shroomlight|bee_nest|"
    "creaking_heart|budding_amethyst|sculk_catalyst|"
    // What is built with.
    "(.*_)?(block|planks|bricks|tiles|pillar|terracotta|concrete|wool|copper|"
    "copper_bulb|prismarine|bookshelf|froglight)|.*_concrete_powder|"
    "smooth_quartz|bamboo_mosaic|tinted_glass|glowstone|lodestone|"
    "(sea|jack_o)_lantern|redstone_lamp|"
    // What is worked at.
    "(crafting|cartography|fletching|smithing)_table|(blast_)?furnace|smoker|"
    "dispenser|dropper|observer|crafter|jukebox|loom|barrel|beehive|tnt|target|"
    "jigsaw|respawn_anchor";

constexpr std::string_view kWooden =
    "(stripped_)?((dark_|pale_)?oak|spruce|birch|jungle|acacia|cherry|mangrove|"
    "poplar|bamboo)(_.*)?";

constexpr auto kRules = std::to_array<KindRule>({
    {kSpreads, "grass_block|mycelium"},
    {kLava, "lava"},
    {kNylium, "(crimson|warped)_nylium"},
    {kMelts, "snow|ice"},
    {kDripstone, "pointed_dripstone"},
    {kPointsDown, "pointed_dripstone", "", "vertical_direction", "down"},
    {kGrowsInWater, "kelp"},
    {kGrowsInAir, "sugar_cane|cactus"},

    {kAir, "(cave_|void_)?air"},
    {kDirt, "dirt"},
    {kWater, "water"},
    {kIce, "ice"},
    // Levels 1 to 7 are a flow that thins out.
    {kFullFluid, "water|lava", "", "level", "0|[89]|1."},
    {kFullFluid, "kelp(_plant)?|(tall_)?seagrass|bubble_column"},
    {kFullFluid, ".*", "", "waterlogged", "true"},

    {kShades, kOpaque, "(slime|honey)_block"},
    {kShades,
     "dirt_path|grass_path|farmland|enchanting_table|end_portal_frame|lectern|"
     "stonecutter|daylight_detector|(calibrated_)?sculk_(sensor|shrieker)"},
    {kShades, ".*_slab", "", "type", "bottom|double"},
    {kShades, ".*_stairs", "", "half", "bottom"},
    {kShades, "snow", "", "layers", "[2-8]"},
    {kShades, "(sticky_)?piston", "", "extended", "false"},
    {kShades, "(sticky_)?piston", "", "facing", "up"},
    {kShades, "piston_head", "", "facing", "down"},

    {kBurns, kWooden, ".*_(button|propagule|sapling)"},
    {kBurns,
     ".*_(leaves|wool|carpet|bed|banner)|(.*_)?mushroom_(block|stem)|"
     "(short_|tall_)?grass|(large_)?fern|(dead|rose)_bush|sunflower|lilac|"
     "peony|pitcher_plant|vine|glow_lichen|hanging_roots|resin_clump|"
     "pale_(moss_block|hanging_moss)|(chiseled_)?bookshelf|(trapped_)?chest|"
     "(crafting|cartography|fletching|smithing)_table|(soul_)?campfire|"
     "note_block|jukebox|loom|barrel|lectern|composter|bee_nest|beehive|tnt|"
     "daylight_detector|bamboo_sapling",
     "moss_carpet"},

    // These emit 13 or more, so that 12 or more reaches the next cell.
    {kBright,
     "lava(_cauldron)?|fire|(copper_)?(wall_)?torch|(.*copper_|sea_|jack_o_)?"
     "lantern|glowstone|shroomlight|.*_froglight|beacon|conduit|"
     "end_(rod|portal|gateway)"},
    {kBright,
     "(blast_)?furnace|smoker|redstone_lamp|campfire|(waxed_)?copper_bulb", "",
     "lit", "true"},
    {kBright, "cave_vines(_plant)?", "", "berries", "true"},
});

void Apply(const KindRule& rule, const BlockRegistry& registry,
           std::vector<uint16_t>& kinds) {
  const RE2 names(rule.names);
  const RE2 except(rule.except);
  const RE2 values(rule.values);
  for (const BlockType& block : registry.blocks()) {
    if (!block.name.starts_with(kGameNamespace)) continue;
    const auto name =
        std::string_view(block.name).substr(kGameNamespace.size());
    if (!RE2::FullMatch(name, names) || RE2::FullMatch(name, except)) continue;
    const std::optional<size_t> key = block.FindProperty(rule.key);
    if (!rule.key.empty() && !key.has_value()) continue;
    for (uint32_t i = 0; i < block.ids.size(); ++i) {
      if (!key.has_value() ||
          RE2::FullMatch(
              block.properties[*key].values[block.ValueIndex(i, *key)], values))
        kinds[block.ids[i]] |= rule.kind;
    }
  }
}

}  // namespace

std::vector<uint16_t> FindBlockKinds(const BlockRegistry& registry) {
  std::vector<uint16_t> kinds(registry.state_count());
  for (const KindRule& rule : kRules) Apply(rule, registry, kinds);
  for (StateId id = 0; id < kinds.size(); ++id) {
    if (!registry.block_of(id).name.starts_with(kGameNamespace))
      kinds[id] = kBurns;
  }
  return kinds;
}

}  // namespace randomtick::bench
