#include "randomtick/tests/support/game_handlers.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <ranges>
#include <string_view>
#include <vector>

#include "randomtick/resources/registry.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/world.h"

namespace randomtick::test {
namespace {

enum Trait : uint32_t {
  kAir = 1 << 0,
  kOpaque = 1 << 1,
  kFullBottomFace = 1 << 2,  // Of the light occlusion shape.
  kWet = 1 << 3,
  kWater = 1 << 4,
  kBurns = 1 << 5,
  kDirt = 1 << 6,
  kSpreads = 1 << 7,
  kLava = 1 << 8,
  kNylium = 1 << 9,
  kSnow = 1 << 10,
  kIce = 1 << 11,
  kSpike = 1 << 12,
  kHangs = 1 << 13,
  kKelp = 1 << 14,
  kStalk = 1 << 15,
  kFullFluid = 1 << 16,
  kSingleLayer = 1 << 17,
};

constexpr int kOccluding = kOpaque | kFullBottomFace;

struct Known {
  std::string_view name;
  int traits;
  int light = 0;
};

constexpr auto kKnown = std::to_array<Known>({
    {"air", kAir},
    {"cave_air", kAir},
    {"stone", kOpaque},
    {"netherrack", kOpaque},
    {"dirt", kOpaque | kDirt},
    {"grass_block", kOpaque | kSpreads},
    {"mycelium", kOpaque | kSpreads},
    {"crimson_nylium", kOpaque | kNylium},
    {"warped_nylium", kOpaque | kNylium},
    {"lava", kFullFluid | kLava, 15},
    {"water", kFullFluid | kWet | kWater},
    {"snow[layers=1]", kFullBottomFace | kSnow | kSingleLayer},
    {"snow[layers=8]", kFullBottomFace | kSnow},
    {"ice", kIce},
    {"pointed_dripstone[vertical_direction=up]", kSpike},
    {"pointed_dripstone[vertical_direction=down]", kSpike | kHangs},
    {"kelp[age=0]", kFullFluid | kWet | kKelp},
    {"sugar_cane", kStalk},
    {"cactus", kStalk},
    {"oak_planks", kOpaque | kBurns},
    {"oak_leaves[persistent=true]", kBurns},
    {"short_grass", kBurns},
    {"stone_slab[type=bottom]", kFullBottomFace},
    {"dirt_path", kFullBottomFace},
    {"glass", 0},
    {"glass_pane[waterlogged=true]", kFullFluid | kWet},
    {"glowstone", kOpaque, 15},
    {"torch", 0, 14},
    {"fire", 0, 15},
    {"soul_torch", 0, 10},
});

}  // namespace

GameHandlers::GameHandlers(const BlockRegistry& registry, World& world,
                           uint64_t seed)
    : registry_(registry),
      world_(world),
      random_(seed),
      traits_(registry.state_count()),
      light_(registry.state_count()) {
  for (const auto [name, traits, light] : kKnown) {
    traits_[Id(name)] = traits;
    light_[Id(name)] = light;
  }
}

std::vector<std::string_view> GameHandlers::Palette() {
  return {std::from_range, kKnown | std::views::transform(&Known::name)};
}

bool GameHandlers::Has(int traits, BlockPos pos, int dy) const {
  return (traits_[At({pos.x, pos.y + dy, pos.z})] & traits) != 0;
}

bool GameHandlers::Set(BlockPos pos, std::string_view name) {
  return world_.SetBlock(pos, Id(name)).ok();
}

int GameHandlers::BlockLight(BlockPos pos) const {
  int most = 0;
  for (int dx = -5; dx <= 5; ++dx) {
    for (int dy = std::abs(dx) - 5; dy <= 5 - std::abs(dx); ++dy) {
      const int left = 5 - std::abs(dx) - std::abs(dy);
      for (int dz = -left; dz <= left; ++dz) {
        most = std::max(most, light_[At({pos.x + dx, pos.y + dy, pos.z + dz})] -
                                  std::abs(dx) - std::abs(dy) - std::abs(dz));
      }
    }
  }
  return most;
}

bool GameHandlers::CanGrassSurvive(BlockPos pos) const {
  return Has(kSingleLayer, pos, 1) || !Has(kOccluding | kFullFluid, pos, 1);
}

bool GameHandlers::Spread(BlockPos pos) {
  if (!CanGrassSurvive(pos)) return Set(pos, "dirt");
  bool spread = false;
  for (int i = 0; i < 4; ++i) {
    const BlockPos to = {pos.x + Between(-1, 1), pos.y + Between(-3, 1),
                         pos.z + Between(-1, 1)};
    if (Has(kDirt, to) && CanGrassSurvive(to) && !Has(kWet, to, 1))
      spread |= world_.SetBlock(to, At(pos)).ok();
  }
  return spread;
}

bool GameHandlers::Ignite(BlockPos pos) {
  const int steps = Between(0, 2);
  bool lit = false;
  for (int i = 0; steps == 0 && i < 3; ++i) {
    const BlockPos to = {pos.x + Between(-1, 1), pos.y, pos.z + Between(-1, 1)};
    if (Has(kBurns, to) && Has(kAir, to, 1))
      lit |= Set({to.x, to.y + 1, to.z}, "fire");
  }
  for (int i = 0; i < steps; ++i) {
    pos = {pos.x + Between(-1, 1), pos.y + 1, pos.z + Between(-1, 1)};
    if (Has(kOpaque, pos)) break;
    const auto [x, y, z] = pos;
    if (Has(kAir, pos) &&
        (Has(kBurns, pos, -1) || Has(kBurns, pos, 1) ||
         Has(kBurns, {x - 1, y, z}) || Has(kBurns, {x + 1, y, z}) ||
         Has(kBurns, {x, y, z - 1}) || Has(kBurns, {x, y, z + 1})))
      return Set(pos, "fire");
  }
  return lit;
}

bool GameHandlers::Tick(BlockPos pos) {
  if (Has(kSpreads, pos)) return Spread(pos);
  if (Has(kLava, pos)) return int{Ignite(pos)} + int{Ignite(pos)} != 0;
  if (Has(kNylium, pos))
    return Has(kOccluding, pos, 1) && Set(pos, "netherrack");
  if (Has(kSnow, pos)) return BlockLight(pos) >= 12 && Set(pos, "air");
  if (Has(kIce, pos)) return BlockLight(pos) >= 11 && Set(pos, "water");
  // The root of a stalactite may drip or grow; it is enough to know that.
  if (Has(kHangs, pos)) return !Has(kSpike, pos, 1);
  if ((Has(kKelp, pos) && Has(kWater, pos, 1)) ||
      (Has(kStalk, pos) && Has(kAir, pos, 1)))
    return world_.SetBlock({pos.x, pos.y + 1, pos.z}, At(pos)).ok();
  return false;
}

}  // namespace randomtick::test
