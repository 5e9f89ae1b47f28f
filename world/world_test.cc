#include "randomtick/world/world.h"

#include <cstddef>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"

namespace randomtick {
namespace {

using testing::ElementsAre;

TEST(World, AWriteToASharedChunkCopiesOneSection) {
  World world;
  ASSERT_TRUE(world.Load({0, 0}, Chunk(world.height(), 0)).ok());
  for (const int y : {-64, -48}) ASSERT_TRUE(world.SetBlock({0, y, 0}, 1).ok());
  const Arc<Chunk> snapshot = world.Snapshot({0, 0});
  ASSERT_TRUE(world.SetBlock({0, -64, 0}, 1).ok());
  EXPECT_EQ(world.Find({0, 0}), &*snapshot);

  ASSERT_TRUE(world.SetBlock({0, -64, 0}, 2).ok());
  EXPECT_EQ(snapshot->sections()[0].Get(0), 1);
  EXPECT_EQ(world.GetBlock({0, -64, 0}).value(), 2);
  EXPECT_EQ(world.Find({0, 0})->sections()[1].packed().words.data(),
            snapshot->sections()[1].packed().words.data());
}

TEST(World, ActiveChunksAreLoadedLitAndInTheArea) {
  World world;
  for (const int x : {0, 1, 2})
    ASSERT_TRUE(world.Load({x, 0}, Chunk(world.height(), 0)).ok());
  EXPECT_TRUE(world.ticking_positions().empty());
  ASSERT_TRUE(world.SetPlayer(1, {{0, 0}, 1}).ok());
  world.SetForced({2, 0}, true);
  ASSERT_TRUE(world.UpdateLight({0, 0}, false).ok());
  EXPECT_THAT(world.ticking_positions(),
              ElementsAre(ChunkPos{2, 0}, ChunkPos{1, 0}));
  ASSERT_TRUE(world.SetPlayer(1, {{100, 0}, 1}).ok());
  EXPECT_THAT(world.ticking_positions(), ElementsAre(ChunkPos{2, 0}));
}

TEST(World, BadInputIsNamedAndChangesNothing) {
  World world;
  EXPECT_EQ(world.SetBlock({-1, 0, 16}, 1).message(),
            "chunk -1,1 is not loaded");
  EXPECT_EQ(world.Load({0, 0}, Chunk(std::vector<Section>(3))).message(),
            "chunk 0,0 has 3 sections, but the world has 24");
  EXPECT_FALSE(world.Load({0, 0}, Arc<Chunk>()).ok());
  EXPECT_FALSE(world.Load({1 << 27, 0}, Chunk(world.height(), 0)).ok());
  EXPECT_FALSE(world.SetPlayer(0, {{0, 0}, 100000}).ok());
  EXPECT_FALSE(world.Snapshot({0, 0}));
  EXPECT_EQ(world.chunk_count(), 0);
  ASSERT_TRUE(world.Load({0, 0}, Chunk(world.height(), 0)).ok());
  EXPECT_EQ(world.SetBlock({0, 320, 0}, 1).message(),
            "block 0,320,0 is outside the world, which spans y = -64 to 319");
  EXPECT_FALSE(world.ReplaceSection({0, 0}, 24, Section()).ok());
  for (const auto& [min_y, sections] : {std::pair(0, 0), {0, 255}, {8, 16}})
    EXPECT_FALSE(WorldHeight::Create(min_y, sections).ok());
}

TEST(World, LoadingListsWhatAGeneratorWrote) {
  World world;
  Chunk chunk(world.height(), 0);
  chunk.Set(3, 0, 5);
  EXPECT_EQ(internal::ChunkAccess::table(chunk, 0).unlisted, 1 << 3);
  ASSERT_TRUE(world.Load({0, 0}, std::move(chunk)).ok());
  EXPECT_EQ(internal::ChunkAccess::table(*world.Find({0, 0}), 0).unlisted, 0);
  EXPECT_EQ(internal::ChunkAccess::table(*world.Find({0, 0}), 0).bound, 5);
}

TEST(World, ABatchIsAllOrNothingAndItsLaterWritesWin) {
  World world;
  ASSERT_TRUE(world.Load({0, 0}, Chunk(world.height(), 0)).ok());
  const Arc<Chunk> snapshot = world.Snapshot({0, 0});
  std::vector<BlockWrite> writes;
  writes.reserve(3000);
  for (int i = 0; i < 3000; ++i)
    writes.push_back({{i % 16, i % 100, 0}, static_cast<StateId>(i + 1)});
  for (const size_t bad : {0, 1023, 1024, 2999}) {
    for (const BlockPos nowhere : {BlockPos{16, 0, 0}, {0, 320, 0}}) {
      std::vector<BlockWrite> spoiled = writes;
      spoiled[bad].pos = nowhere;
      EXPECT_FALSE(world.SetBlocks(spoiled).ok());
      EXPECT_EQ(world.Find({0, 0}), &*snapshot);
    }
  }
  ASSERT_TRUE(world.SetBlocks(writes).ok());
  for (size_t i = 2600; i < writes.size(); ++i)
    EXPECT_EQ(world.GetBlock(writes[i].pos).value(), writes[i].state);
  EXPECT_EQ(snapshot->sections()[4].Get(0), 0);
}

}  // namespace

}  // namespace randomtick
