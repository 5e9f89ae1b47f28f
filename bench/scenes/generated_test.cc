#include "randomtick/bench/scenes/generated.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/bench/scenes/block_kinds.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::Key;

auto Between(double low, double high) {
  return testing::AllOf(testing::Ge(low), testing::Le(high));
}

class Scenes : public testing::Test {
 protected:
  // The scene's ticking blocks, counted by name.
  std::map<std::string, int> TickingBlocks(const Scene& scene) const {
    std::map<std::string, int> blocks;
    for (const Chunk& column : scene.columns) {
      for (const Section& section : column.sections()) {
        section.ForEachState([&](StateId state, int cells) {
          if (scene.facts.Ticks(state))
            blocks[catalog_.registry().block_of(state).name] += cells;
        });
      }
    }
    return blocks;
  }

  StateCatalog catalog_ = StateCatalog::Load().value();
};

// The ranges are those of natural overworlds since 1.18.
TEST_F(Scenes, TerrainHasTheCountsOfARealOverworld) {
  const Scene scene = GenerateScene("terrain", catalog_, 8).value();
  ASSERT_EQ(scene.chunks.size(), 289);
  const SceneCounts counts = scene.Count();
  EXPECT_THAT(counts.uniform_share, Between(0.60, 0.67));
  EXPECT_THAT(counts.eligible_sections, Between(3, 5));
  EXPECT_THAT(counts.ticking_blocks, Between(270, 330));

  std::vector<int> palettes;
  for (const Chunk& column : scene.columns) {
    for (const Section& section : column.sections()) {
      if (!section.uniform()) palettes.push_back(section.state_count());
    }
  }
  std::ranges::sort(palettes);
  EXPECT_THAT(palettes[palettes.size() / 2], Between(9, 13));
  EXPECT_THAT(palettes.back(), Between(17, 66));
  EXPECT_THAT(
      TickingBlocks(scene),
      IsSupersetOf({Key("minecraft:grass_block"), Key("minecraft:lava"),
                    Key("minecraft:pointed_dripstone"), Key("minecraft:snow"),
                    Key("minecraft:ice"), Key("minecraft:kelp"),
                    Key("minecraft:sugar_cane")}));
}

TEST_F(Scenes, OnlyCropsAndFarmlandTickInCrops) {
  EXPECT_THAT(TickingBlocks(GenerateScene("crops", catalog_, 1).value()),
              ElementsAre(Key("minecraft:carrots"), Key("minecraft:farmland"),
                          Key("minecraft:wheat")));
}

TEST_F(Scenes, KindsFollowTheStateAndNotOnlyTheBlock) {
  const std::vector<uint16_t> kinds = FindBlockKinds(catalog_.registry());
  const auto of = [&](std::string_view state) {
    return kinds[catalog_.registry().Parse(state).value()];
  };
  EXPECT_EQ(of("grass_block"), kSpreads | kShades);
  EXPECT_EQ(of("snow[layers=1]"), kMelts);
  EXPECT_EQ(of("snow[layers=2]"), kMelts | kShades);
  EXPECT_EQ(of("water[level=0]"), kWater | kFullFluid);
  EXPECT_EQ(of("water[level=3]"), kWater);
  EXPECT_EQ(of("kelp"), kGrowsInWater | kFullFluid);
  EXPECT_EQ(of("furnace[lit=false]"), kShades);
  EXPECT_EQ(of("furnace[lit=true]"), kShades | kBright);
  EXPECT_EQ(of("oak_slab[type=top]"), kBurns);
  EXPECT_EQ(of("crimson_slab[type=bottom]"), kShades);
  EXPECT_EQ(of("oak_sapling"), 0);
}

}  // namespace
}  // namespace randomtick::bench
