#include "randomtick/bench/scenes/saved_terrain.h"

#include <filesystem>
#include <optional>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/internal/test_saves.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::bench {
namespace {

TEST(SavedTerrain, TakesTheFullestSquareNearestToSpawn) {
  std::vector<anvil::TestChunk> chunks;
  const auto add_chunk = [&](ChunkPos pos) {
    chunks.push_back(
        anvil::Stored(pos, anvil::ChunkNbt(pos, 5023, {{0, {"grass_block"}}})));
  };
  add_chunk({0, 0});
  for (const ChunkPos center : {ChunkPos{10, 10}, {25, 3}})
    ForEachChunk({center, 1}, std::nullopt, add_chunk);
  const std::filesystem::path file = testing::TempDir() + "/region/r.0.0.mca";
  anvil::SaveFile(file, anvil::RegionBytes(chunks));
  const anvil::WorldFolder world = anvil::FindWorld(file).value();

  EXPECT_EQ(FindFullestSquare(world, {0, 0}, 1).value(), (ChunkPos{10, 10}));
  EXPECT_EQ(FindFullestSquare(world, {500, 0}, 1).value(), (ChunkPos{25, 3}));
  StateCatalog catalog = StateCatalog::Load().value();
  EXPECT_EQ(LoadTerrain(world, catalog, std::nullopt, 2)->chunks.size(), 9);
  EXPECT_THAT(
      LoadTerrain(world, catalog, ChunkPos{100, 100}, 2).status().message(),
      testing::HasSubstr("no finished chunk"));
}

}  // namespace
}  // namespace randomtick::bench
