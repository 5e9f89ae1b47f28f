#include "randomtick/census/census.h"

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/census/heat_map.h"
#include "randomtick/census/starter_rules.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/internal/test_saves.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"
#include "simdjson.h"

namespace randomtick::census {
namespace {

using testing::HasSubstr;

anvil::TestChunk Meadow(
    ChunkPos pos, const std::string& plant = "minecraft:red_poplar_leaves") {
  return anvil::Stored(
      pos, anvil::ChunkNbt(pos, 5023,
                           {{0, {"grass_block", "wheat age 7", "stone", plant}},
                            {1, {"air"}}}));
}

anvil::WorldFolder Save(const std::vector<anvil::TestChunk>& chunks) {
  const std::filesystem::path file = testing::TempDir() + "/region/r.0.0.mca";
  anvil::SaveFile(file, anvil::RegionBytes(chunks));
  return anvil::FindWorld(file).value();
}

TEST(Census, CountsWhatItCanReadAndListsTheRest) {
  StateCatalog catalog = StateCatalog::Load().value();
  std::ostringstream log;
  const CensusResult result =
      TakeCensus(Save({Meadow({0, 0}, "dirt"),
                       Meadow({5, 6}),
                       anvil::Stored(
                           {6, 6}, anvil::ChunkNbt({6, 6}, 5023, {}, "noise")),
                       {{7, 7}, 2, "damaged"}}),
                 catalog, false, log)
          .value();
  EXPECT_THAT(
      result.ToJson(),
      HasSubstr(
          R"("chunks":2,"eligible_sections":2,"ticking_blocks":3072,"expected_hits_per_tick":2.250,"unreadable":1,"unfinished_chunks":1,)"));
  EXPECT_EQ(result.blocks[0].name, "minecraft:grass_block");
  EXPECT_EQ(result.busiest_chunks[0].pos, (ChunkPos{5, 6}));
  EXPECT_TRUE(result.every_chunk.empty());
  EXPECT_THAT(result.ToTables()[0].title, HasSubstr("region/r.0.0.mca"));
  EXPECT_THAT(log.str(), HasSubstr("chunk 7,7"));
}

TEST(Census, SaysHowManyBlocksAreAwake) {
  // Of a tower of sugar cane, only the top layer has air above it.
  StateCatalog catalog = StateCatalog::Load().value();
  const std::string nbt =
      anvil::ChunkNbt({0, 0}, 5023, {{0, {"sugar_cane"}}, {1, {"air"}}});
  std::ostringstream log;
  EXPECT_THAT(
      TakeCensus(Save({anvil::Stored({0, 0}, nbt)}), catalog, false, log)
          ->ToJson(),
      HasSubstr(R"("awake_blocks":256,"idle_hit_share":0.937500,)"
                R"("awake_by_block":{"minecraft:sugar_cane":256})"));
}

TEST(Census, StarterRulesListTheUnknownBlocksAndMatchJustThem) {
  const anvil::WorldFolder folder =
      Save({Meadow({0, 0}, "a:.*#\n"), Meadow({1, 0}, "b:rice age 1"),
            Meadow({2, 0}, "b:rice age 2\nblock")});
  StateCatalog catalog = StateCatalog::Load().value();
  std::ostringstream log;
  const CensusResult result = CountBlocks(folder, catalog, {}, log).value();
  const std::string text = StarterRules(catalog, result.uses);
  EXPECT_THAT(text, testing::ContainsRegex(
                        "\nnever b:rice +# 2048 age=1.2[^\n]*block\nnever a:"));

  const std::filesystem::path rules = testing::TempDir() + "/starter.rules";
  anvil::SaveFile(rules, text);
  catalog = StateCatalog::Load({.rules = rules}).value();
  EXPECT_EQ(TakeCensus(folder, catalog, false, log)->ticking_blocks, 3072);
  EXPECT_THAT(catalog.Warnings(), testing::IsEmpty());
  catalog.ResolveSaved({"a:other", {}}, 5023);
  EXPECT_FALSE(catalog.CheckSavedStates().ok());
}

TEST(Census, NamesFromAWorldStayText) {
  const std::string hostile = "mod:<script>\"\\\n\xFF&";
  anvil::WorldFolder folder = Save({Meadow({0, 0}, hostile)});
  folder.dimension = hostile;
  std::ostringstream log;
  StateCatalog strict = StateCatalog::Load().value();
  EXPECT_THAT(TakeCensus(folder, strict, false, log).status().message(),
              HasSubstr("--unknown_blocks=inert"));

  const std::filesystem::path rules = testing::TempDir() + "/mod.rules";
  anvil::SaveFile(rules, "block mod:.*");
  StateCatalog catalog = StateCatalog::Load({"", rules}).value();
  const CensusResult result = TakeCensus(folder, catalog, true, log).value();
  simdjson::dom::parser parser;
  EXPECT_EQ(parser.parse(result.ToJson())["dimension"].get_string().value(),
            "mod:<script>\"\\\uFFFD\uFFFD&");
}

}  // namespace

}  // namespace randomtick::census
