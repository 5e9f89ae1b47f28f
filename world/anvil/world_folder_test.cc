#include "randomtick/world/anvil/world_folder.h"

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/world/anvil/internal/compression.h"
#include "randomtick/world/anvil/internal/nbt.h"
#include "randomtick/world/anvil/internal/test_saves.h"
#include "randomtick/world/anvil/spawn.h"
#include "randomtick/world/position.h"

namespace randomtick::anvil {
namespace {

using testing::HasSubstr;

class Folders : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::remove_all(root_); }

  void Make(std::initializer_list<std::string_view> files) {
    for (const std::string_view file : files)
      SaveFile(root_ / file, RegionBytes({{{0, 0}, 3, "a chunk"}}));
  }
  // The dimension and its first file, or the error.
  std::string Find(std::string_view path, std::string_view dimension = "") {
    const absl::StatusOr<WorldFolder> world =
        FindWorld(root_ / path, dimension);
    if (!world.ok()) return std::string(world.status().message());
    return absl::StrCat(
        world->dimension, " ",
        world->region_files[0].lexically_relative(root_).string());
  }

  std::filesystem::path root_ = testing::TempDir() + "/server";
};

TEST_F(Folders, EveryLevelOfABukkitServerLeadsToItsTerrain) {
  Make({"w/level.dat", "w/region/r.0.0.mca", "w/region/r.0.0 - Copy.mca",
        "w/entities/r.0.0.mca", "w_nether/DIM-1/region/r.0.0.mca",
        "plugins/x"});
  for (const char* path : {"", "w", "w/", "w/level.dat", "w/region",
                           "w/region/r.0.0.mca", "w/region/.."}) {
    EXPECT_EQ(Find(path), "minecraft:overworld w/region/r.0.0.mca");
  }
  for (const auto& [path, dimension] : {std::pair("", "nether"),
                                        {"w", " The_Nether"},
                                        {"w_nether", ""},
                                        {"w_nether/DIM-1", "DIM-1"}}) {
    EXPECT_EQ(Find(path, dimension),
              "minecraft:the_nether w_nether/DIM-1/region/r.0.0.mca");
  }
  EXPECT_THAT(Find("w", "end"),
              HasSubstr("It has: minecraft:overworld, minecraft:the_nether"));
  EXPECT_THAT(Find("w/entities"), HasSubstr("no terrain"));
  EXPECT_THAT(Find("plugins"), HasSubstr("It holds: x"));
  EXPECT_THAT(Find("world"), HasSubstr("Beside it: plugins, w, w_nether"));
}

TEST_F(Folders, TheNewLayoutWins) {
  Make({"w/region/r.0.0.mca",
        "w/dimensions/minecraft/overworld/region/r.1.1.mca",
        "w/dimensions/mod/caves/deep/region/r.2.2.mca"});
  EXPECT_EQ(
      Find("w"),
      "minecraft:overworld w/dimensions/minecraft/overworld/region/r.1.1.mca");
  EXPECT_EQ(Find("w", "caves/deep"),
            "mod:caves/deep w/dimensions/mod/caves/deep/region/r.2.2.mca");
}

TEST_F(Folders, OfSeveralSavesTheServersOwnIsTaken) {
  Make({"a/region/r.0.0.mca", "b c/region/r.0.0.mca"});
  EXPECT_THAT(Find(""),
              HasSubstr("several worlds; give the path of one: a, b c"));
  SaveFile(root_ / "server.properties", "motd=x\r\nlevel-name = b c\r\n");
  EXPECT_EQ(Find(""), "minecraft:overworld b c/region/r.0.0.mca");
}

TEST_F(Folders, ASaveWithoutTerrainDoesNotFallThroughToAnother) {
  Make({"old/region/r.0.0.mca", "été: 2/level.dat"});
  SaveFile(root_ / "server.properties", R"(level-name=\u00E9t\u00E9\: 2)");
  EXPECT_THAT(Find(""), HasSubstr("\"été: 2\", which has no terrain"));
  Make({"été: 2/region/r.0.0.mca"});
  EXPECT_EQ(Find(""), "minecraft:overworld été: 2/region/r.0.0.mca");
}

TEST_F(Folders, TwoThatHoldTerrainAreRefusedAndAnEmptyOneHidesNothing) {
  Make({"w/region/r.0.0.mca", "w/DIM-1/region/r.0.0.mca",
        "w_nether/DIM-1/region/r.0.0.mca", "w_the_end/DIM1/region/r.0.0.mca"});
  EXPECT_THAT(Find("", "nether"),
              testing::AllOf(HasSubstr("/w/DIM-1/region and "),
                             HasSubstr("/w_nether/DIM-1/region hold")));
  EXPECT_EQ(Find("w/DIM-1"), "minecraft:the_nether w/DIM-1/region/r.0.0.mca");
  SaveFile(root_ / "w/DIM1/region/r.0.0.mca", RegionBytes({}));
  SaveFile(root_ / "w/dimensions/minecraft/the_end/region/r.0.0.mca", "");
  SaveFile(root_ / "w_the_end/region/r.0.0.mca", "");
  for (const auto& [path, dimension] :
       {std::pair("", "end"), {"w_the_end", ""}}) {
    EXPECT_EQ(Find(path, dimension),
              "minecraft:the_end w_the_end/DIM1/region/r.0.0.mca");
  }
}

TEST_F(Folders, AModsDimensionHasItsNameHoweverItIsReached) {
  Make({"w/level.dat", "w/dimensions/mod/caves/region/r.0.0.mca",
        "w/dimensions/mod/caves/deep/region/r.0.0.mca",
        "w/oldmod/sky/region/r.0.0.mca"});
  const std::string deep = "w/dimensions/mod/caves/deep";
  const std::string found = "mod:caves/deep " + deep + "/region/r.0.0.mca";
  EXPECT_EQ(Find("w", "mod:caves/deep"), found);
  for (const char* below : {"", "/region", "/region/r.0.0.mca"})
    EXPECT_EQ(Find(deep + below), found);
  EXPECT_EQ(FindWorld(root_ / deep)->level_dat, root_ / "w/level.dat");
  EXPECT_EQ(Find("w/oldmod/sky"), "oldmod:sky w/oldmod/sky/region/r.0.0.mca");
}

TEST_F(Folders, OtherKindsOfWorldAreNamed) {
  Make({"bedrock/db/CURRENT", "bedrock/level.dat", "beta/region/r.0.0.mcr"});
  EXPECT_THAT(Find("bedrock"), HasSubstr("Bedrock"));
  Make({"a/region/r.0.0.linear", "b/slime_worlds/hub.slime", "c/hub.polar"});
  EXPECT_THAT(Find("a"), HasSubstr("r.0.0.linear: terrain in the .linear"));
  EXPECT_THAT(Find("b"), HasSubstr("hub.slime: terrain in the .slime"));
  for (const char* path : {"c", "c/hub.polar"})
    EXPECT_THAT(Find(path), HasSubstr("hub.polar: terrain in the .polar"));
  EXPECT_THAT(Find("beta"), HasSubstr("before Minecraft 1.13"));
}

TEST_F(Folders, SpawnIsReadInBothForms) {
  Make({"region/r.0.0.mca"});
  const auto spawn = [&] { return ReadSpawn(FindWorld(root_).value()); };
  EXPECT_EQ(spawn().value(), ChunkPos());
  const std::string x = BigEndian(-17, 4);
  const std::string z = BigEndian(40, 4);
  for (const std::string& data :
       {Field(Tag::kInt, "SpawnX", x) + Field(Tag::kInt, "SpawnZ", z),
        Field(Tag::kCompound, "spawn",
              Compound(Field(Tag::kIntArray, "pos",
                             absl::StrCat(BigEndian(3, 4), x, x, z))))}) {
    SaveFile(root_ / "level.dat",
             Compress(Compression::kGzip,
                      Root(Field(Tag::kCompound, "Data", Compound(data)))));
    EXPECT_EQ(spawn().value(), (ChunkPos{-2, 2}));
  }
  SaveFile(root_ / "level.dat", "damaged");
  EXPECT_THAT(spawn().status().message(),
              HasSubstr("level.dat: its gzip data"));
}

}  // namespace

}  // namespace randomtick::anvil
