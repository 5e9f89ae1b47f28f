#include "randomtick/resources/state_catalog.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr TickFlags kNothing = {};
constexpr TickFlags kBlock = {true, false};

std::filesystem::path Save(const std::string& name, std::string_view text) {
  const std::filesystem::path path = testing::TempDir() + "/" + name;
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

absl::StatusOr<StateCatalog> WithRules(std::string_view rules) {
  return StateCatalog::Load({"", Save("my.rules", rules)});
}

absl::StatusOr<StateCatalog> WithBlocks(
    const std::vector<std::string>& names, std::string_view rules = "",
    UnknownBlocks unknown = UnknownBlocks::kRefuse) {
  std::vector<std::string> entries;
  entries.reserve(names.size());
  for (const std::string& name : names)
    entries.push_back(absl::StrFormat(R"("%s": {"states": [{"id": %d}]})", name,
                                      entries.size()));
  return StateCatalog::Load(
      {Save("blocks.json", "{" + absl::StrJoin(entries, ",") + "}"),
       Save("my.rules", rules), unknown});
}

TickFlags FlagsOf(const StateCatalog& catalog, std::string_view state) {
  return catalog.flags(catalog.registry().Parse(state).value());
}

TEST(BuiltinRules, GiveTheGamesFlags) {
  const StateCatalog catalog = StateCatalog::Load().value();
  const Facts facts = catalog.MakeFacts();
  int ticking = 0;
  for (StateId id = 0; id < facts.size(); ++id) ticking += int{facts.Ticks(id)};
  EXPECT_EQ(ticking, 1488);
  for (const char* state :
       {"grass_block", "oak_leaves", "wheat[age=6]", "redstone_ore[lit=true]",
        "weathered_cut_copper_slab", "pitcher_crop"}) {
    EXPECT_EQ(FlagsOf(catalog, state), kBlock) << state;
  }
  for (const char* state :
       {"water", "oak_leaves[distance=6]", "oak_leaves[persistent=true]",
        "wheat[age=7]", "redstone_ore", "waxed_copper_block", "oxidized_copper",
        "pitcher_crop[half=upper]", "potted_oak_sapling"}) {
    EXPECT_EQ(FlagsOf(catalog, state), kNothing) << state;
  }
  EXPECT_EQ(FlagsOf(catalog, "lava[level=3]"), (TickFlags{true, true}));
}

TEST(Rules, LaterOnesWinHoweverTheFileIsSaved) {
  for (const char* text :
       {"never wheat age>=2\nblock wheat age=5|7 # why\nno-block lava "
        "level!=0\nfluid stone\nblock typo\n",
        "\xEF\xBB\xBF  NEVER\tWheat  Age >= 2 \r\nBlock minecraft:wheat age = "
        "5 | 7\r\nno-block ^lava$ level != 0,\rfluid stone\r\nblock typo"}) {
    const StateCatalog catalog = WithRules(text).value();
    EXPECT_EQ(FlagsOf(catalog, "wheat[age=1]"), kBlock);
    EXPECT_EQ(FlagsOf(catalog, "wheat[age=2]"), kNothing);
    EXPECT_EQ(FlagsOf(catalog, "wheat[age=7]"), kBlock);
    EXPECT_EQ(FlagsOf(catalog, "lava[level=1]"), (TickFlags{false, true}));
    EXPECT_EQ(FlagsOf(catalog, "stone"), (TickFlags{false, true}));
    EXPECT_THAT(catalog.Warnings(), ElementsAre(HasSubstr("my.rules:5: typo")));
  }
}

TEST(Rules, ErrorsGiveTheLineAndCause) {
  using std::literals::operator""sv;
  for (const auto& [line, cause] :
       {std::pair("tick wheat"sv, "a line starts with"),
        {"block", "a pattern must follow"},
        {"block (", "bad pattern"},
        {"block *_leaves", "bad pattern"},
        {"block wheat age", "expected a condition"},
        {"block a | b", "no spaces"},
        {"block wheat age<old", "whole number"},
        {"block wheat[age=7]", "without brackets"},
        {"default wheat age<3", "key=value"},
        {"tag fuel", "expected tags, then a pattern"},
        {"tag fule stone", "no rest line tests the tag"},
        {"rest wheat until", "expected a waker"},
        {"rest wheat until fuel", "expected a waker"},
        {"rest wheat until fule above", "no tag line says"},
        {"rest wheat until fuel at", "expected a box"},
        {"rest wheat until fuel at x=-5..0", "-4 to 4 at most"},
        {"rest wheat until fuel at x=1..0", "not from 1 to 0"},
        {"rest wheat until fuel at x=1 x=2", "x twice"},
        {"rest wheat until fuel at x=1.5", "end of the line"},
        {"rest wheat until fuel above and air above", "end of the line"},
        {"rest wheat untill air above", "expected a condition"},
        {"block\xC2\xA0wheat", "no-break space"},
        {"b\0l\0"sv, "UTF-16"}}) {
    EXPECT_THAT(WithRules(absl::StrCat("# first\n\n", line)).status().message(),
                testing::AllOf(HasSubstr("my.rules:3: "), HasSubstr(cause)));
  }
}

TEST(Rules, TooManyWildcardsAreRefusedWithTheLine) {
  std::string text;
  for (int i = 0; i < 2001; ++i) absl::StrAppend(&text, "never m", i, ":.*\n");
  EXPECT_THAT(WithRules(text).status().message(),
              HasSubstr("my.rules:2001: more than 2000 rules have a wildcard"));
}

TEST(Lists, OneOfAnotherShapeIsToldTheShapesThatAreRead) {
  for (const char* list : {R"({"blocks": [{"id": 0}]})", R"([{"id": 0}])",
                           R"({"stone": 1})", "[]"}) {
    EXPECT_THAT(
        StateCatalog::Load({Save("blocks.json", list)}).status().message(),
        testing::AllOf(HasSubstr("reports/blocks.json"),
                       HasSubstr("minecraft-data")));
  }
}

TEST(Lists, AnOlderOneIsRefusedUntilRulesAnswerForIt) {
  EXPECT_THAT(WithBlocks({"stone", "lightning_rod"}).status().message(),
              HasSubstr("older-list"));
  EXPECT_EQ(FlagsOf(WithBlocks({"stone", "lightning_rod"},
                               "older-list\nnever lightning_rod")
                        .value(),
                    "lightning_rod"),
            kNothing);
}

TEST(Lists, UnknownBlocksAreNeverGuessedAt) {
  const std::vector<std::string> names = {"iron_chain", "exposed_lightning_rod",
                                          "future_leaves", "mod:wheat"};
  EXPECT_THAT(
      WithBlocks(names).status().message(),
      HasSubstr(
          R"(no tick rule vouches for "minecraft:future_leaves", "mod:wheat")"));
  EXPECT_FALSE(WithBlocks(names, "never .* waterlogged=true").ok());
  EXPECT_EQ(FlagsOf(WithBlocks(names, "", UnknownBlocks::kInert).value(),
                    "mod:wheat"),
            kNothing);
  EXPECT_EQ(
      FlagsOf(WithBlocks(names, "never future_leaves\nblock mod:.*").value(),
              "mod:wheat"),
      kBlock);
}

TEST(Lists, AKnownNameWithOtherPropertiesIsRefused) {
  const std::vector<std::string> names = {"iron_chain", "exposed_lightning_rod",
                                          "wheat"};
  EXPECT_THAT(WithBlocks(names).status().message(),
              HasSubstr(R"(vouches for "minecraft:wheat")"));
  EXPECT_EQ(FlagsOf(WithBlocks(names, "block wheat\nnever .* age=7").value(),
                    "wheat"),
            kBlock);
}

TEST(SavedStates, BeforeDefaultsWereBareANameHasNoProperties) {
  StateCatalog catalog = WithRules("never mod:.*\nblock .* age<7").value();
  EXPECT_EQ(catalog.flags(catalog.ResolveSaved({"mod:root", {}}, 2586)),
            kNothing);
  EXPECT_TRUE(catalog.CheckSavedStates().ok());
}

TEST(SavedStates, AreJudgedByName) {
  StateCatalog catalog = StateCatalog::Load().value();
  const auto flags = [&](const BlockState& state) {
    return catalog.flags(catalog.ResolveSaved(state, 5023));
  };
  EXPECT_EQ(flags({"minecraft:red_poplar_leaves", {}}), kBlock);
  EXPECT_EQ(flags({"minecraft:red_poplar_leaves", {{"distance", "2"}}}),
            kNothing);
  EXPECT_EQ(flags({"minecraft:grass", {}}), kNothing);
  EXPECT_EQ(flags({"minecraft:icicle", {}}), kBlock);
  EXPECT_EQ(flags({"minecraft:polished_calcite_brick_wall", {}}), kNothing);
  EXPECT_TRUE(catalog.CheckSavedStates().ok());
  catalog.ResolveSaved({"minecraft:blueberry_bush", {}}, 3465);
  catalog.ResolveSaved({"minecraft:portal", {}}, 3465);
  catalog.ResolveSaved({"mod:ore", {}}, 3000);
  EXPECT_THAT(
      catalog.CheckSavedStates().message(),
      HasSubstr(R"(blueberry_bush", "minecraft:portal", "mod:ore". Pass)"));
}

TEST(SavedStates, TakeTheNamesThatTheGameHasSinceGivenThem) {
  StateCatalog catalog = StateCatalog::Load().value();
  for (const auto& [saved, version, now] :
       {std::tuple("portal", 1497, "nether_portal"),
        {"flowing_lava", 1470, "lava"},
        {"kelp", 1487, "kelp_plant"},
        {"kelp_top", 1487, "kelp"},
        {"kelp", 1488, "kelp"},
        {"red_coral", 1479, "fire_coral_block"},
        {"red_coral_plant", 1479, "fire_coral"},
        {"blue_coral_fan", 1479, "tube_coral_wall_fan"},
        {"stripped_oak_bark", 1503, "stripped_oak_wood"},
        {"wall_sign", 1631, "oak_wall_sign"},
        {"weathered_cut_copper_slab", 2689, "oxidized_cut_copper_slab"},
        {"weathered_cut_copper_slab", 2690, "weathered_cut_copper_slab"},
        {"semi_weathered_copper_block", 2689, "weathered_copper"},
        {"waxed_lightly_weathered_copper", 2689, "waxed_exposed_copper"},
        {"grimstone_wall", 2695, "cobbled_deepslate_wall"},
        {"polished_grimstone_wall", 2695, "polished_deepslate_wall"},
        {"cave_vines_head", 2699, "cave_vines"},
        {"azalea_leaves_flowers", 2716, "flowering_azalea_leaves"},
        {"blue_dead_coral", 1479, "dead_tube_coral_block"},
        {"waxed_copper", 2690, "waxed_copper_block"},
        {"grimstone_tile_slab", 2695, "deepslate_tile_slab"},
        {"kelp", 0, "kelp"},
        {"portal", 0, "nether_portal"},
        {"grass", 2860, "short_grass"},
        {"chain", 4440, "iron_chain"}}) {
    EXPECT_EQ(catalog.ResolveSaved({FullBlockName(saved), {}}, version),
              catalog.registry().Parse(now).value())
        << saved << " at " << version;
  }
}

TEST(Rules, OneMeantForModsWarnsIfItStopsTheGamesBlocks) {
  StateCatalog catalog = WithRules("never .*:.*").value();
  catalog.ResolveSaved({"a:ore", {}}, 3000);
  catalog.ResolveSaved({"b.c:ore", {}}, 3000);
  EXPECT_EQ(FlagsOf(catalog, "grass_block"), kNothing);
  EXPECT_THAT(catalog.Warnings(),
              ElementsAre(testing::AllOf(HasSubstr("my.rules:1: "),
                                         HasSubstr("minecraft:grass_block"),
                                         HasSubstr(R"(never (a|b\.c):.*)"))));
  for (const char* meant : {"never .*_leaves", "never minecraft:.*"})
    EXPECT_THAT(WithRules(meant)->Warnings(), testing::IsEmpty()) << meant;
}

// Whether `block` is awake when all that its boxes hold is `near` under
// `above`, at the given offset. With no offset, `near` is the block itself.
bool Awake(const StateCatalog& catalog, std::string_view block,
           std::string_view near, std::string_view above, int x = 0,
           int y = 0) {
  const RestRules rules = catalog.MakeRestRules();
  const auto role = [&](std::string_view state) {
    return rules.roles()[rules.RoleOf(catalog.registry().Parse(state).value())];
  };
  const uint64_t matching =
      role(block).woken_by & role(near).passes_test & role(above).passes_above;
  bool awake = !role(block).covered;
  for (size_t i = 0; i < rules.boxes().size(); ++i) {
    const OffsetBox& box = rules.boxes()[i];
    awake |= (matching >> i & 1) != 0 && box.x.min <= x && x <= box.x.max &&
             box.y.min <= y && y <= box.y.max;
  }
  return awake;
}

bool AwakeUnder(const StateCatalog& catalog, std::string_view block,
                std::string_view above) {
  return Awake(catalog, block, block, above);
}

TEST(BuiltinRestRules, LetCommonTerrainRest) {
  const StateCatalog catalog = StateCatalog::Load().value();
  EXPECT_EQ(catalog.MakeRestRules().boxes().size(), 9);
  for (const char* cover : {"air", "snow[layers=1]", "short_grass", "poppy",
                            "leaf_litter", "oak_leaves", "oak_fence"}) {
    EXPECT_FALSE(AwakeUnder(catalog, "grass_block", cover)) << cover;
    EXPECT_TRUE(Awake(catalog, "grass_block", "dirt", cover, 1, -3)) << cover;
  }
  for (const char* cover : {"stone", "grass_block", "water", "oak_log",
                            "oak_fence[waterlogged=true]"}) {
    EXPECT_TRUE(AwakeUnder(catalog, "grass_block", cover)) << cover;
    EXPECT_FALSE(Awake(catalog, "grass_block", "dirt", cover, 1, -3)) << cover;
  }
  for (const char* shape : {"snow[layers=2]", "oak_slab", "dirt_path"})
    EXPECT_TRUE(AwakeUnder(catalog, "mycelium", shape)) << shape;
  EXPECT_FALSE(Awake(catalog, "grass_block", "dirt", "air", 2, 0));
  for (const char* near : {"lava", "netherrack", "fire", "crimson_stem"})
    EXPECT_FALSE(Awake(catalog, "lava", near, "air", 1)) << near;
  EXPECT_TRUE(Awake(catalog, "lava", "glow_lichen", "stone", 3, 3));
  EXPECT_FALSE(Awake(catalog, "snow", "furnace[lit=false]", "air", 1));
  EXPECT_TRUE(Awake(catalog, "snow", "furnace[lit=true]", "air", 3));
  EXPECT_TRUE(Awake(catalog, "ice", "copper_torch", "air", 4));
  EXPECT_FALSE(AwakeUnder(catalog, "pointed_dripstone", "air"));
  const char* hanging = "pointed_dripstone[vertical_direction=down]";
  EXPECT_TRUE(AwakeUnder(catalog, hanging, "stone"));
  EXPECT_FALSE(AwakeUnder(catalog, hanging, hanging));
  EXPECT_FALSE(AwakeUnder(catalog, "kelp", "air"));
  EXPECT_FALSE(AwakeUnder(catalog, "sugar_cane", "sugar_cane"));
  EXPECT_TRUE(AwakeUnder(catalog, "wheat", "stone"));
}

TEST(BuiltinRestRules, NyliumIsAwakeUnderOccludingBlocksOnly) {
  const StateCatalog catalog = StateCatalog::Load().value();
  for (const char* nylium : {"crimson_nylium", "warped_nylium"}) {
    for (const char* above :
         {"snow[layers=1]", "snow[layers=2]", "stone", "tinted_glass",
          "oak_slab", "oak_slab[waterlogged=true]", "oak_stairs", "farmland",
          "dirt_path", "daylight_detector", "lectern", "enchanting_table",
          "end_portal_frame", "piston[extended=true,facing=up]",
          "piston_head[facing=down]", "stonecutter", "sculk_sensor",
          "calibrated_sculk_sensor", "sculk_shrieker"}) {
      EXPECT_TRUE(AwakeUnder(catalog, nylium, above)) << above;
    }
    for (const char* above : {"air", "crimson_roots", "fire", "ice", "water",
                              "lava", "oak_fence[waterlogged=true]"}) {
      EXPECT_FALSE(AwakeUnder(catalog, nylium, above)) << above;
    }
  }
}

TEST(RestLines, TheSmotheringTagAlsoAppliesToNylium) {
  StateCatalog catalog = WithRules(
                             "never mod:.*\nno-tag smothering mod:glass|snow\n"
                             "tag smothering poppy")
                             .value();
  catalog.ResolveSaved({"mod:glass", {}}, 3000);
  catalog.ResolveSaved({"mod:rock", {}}, 3000);
  EXPECT_FALSE(AwakeUnder(catalog, "warped_nylium", "mod:glass"));
  EXPECT_FALSE(AwakeUnder(catalog, "warped_nylium", "snow[layers=1]"));
  EXPECT_TRUE(AwakeUnder(catalog, "warped_nylium", "mod:rock"));
  EXPECT_TRUE(AwakeUnder(catalog, "warped_nylium", "poppy"));
}

TEST(RestLines, AUserTagNamedOccludingIsIndependentOfTheBuiltinTag) {
  const StateCatalog catalog =
      WithRules(
          "tag occluding poppy\nno-tag occluding snow\ntag smothering fern\n"
          "rest wheat until occluding above")
          .value();
  EXPECT_TRUE(AwakeUnder(catalog, "wheat", "poppy"));
  EXPECT_FALSE(AwakeUnder(catalog, "wheat", "stone"));
  EXPECT_FALSE(AwakeUnder(catalog, "wheat", "fern"));
  EXPECT_FALSE(AwakeUnder(catalog, "warped_nylium", "poppy"));
  EXPECT_TRUE(AwakeUnder(catalog, "warped_nylium", "snow[layers=1]"));
}

TEST(RestLines, AFileMayUse24TagsAnd23WakersOfItsOwn) {
  std::string text = "block mod:rice\nrest mod:rice\n";
  for (int i = 0; i < 23; ++i) {
    absl::StrAppendFormat(
        &text,
        "tag t%1$d|shared fire age=%2$d\n"
        "rest kelp age=%1$d until t%1$d under shared at x=1\n",
        i, i % 16);
  }
  StateCatalog catalog = WithRules(text).value();
  catalog.ResolveSaved({"mod:rice", {}}, 3000);
  EXPECT_EQ(catalog.MakeRestRules().boxes().size(), 32);
  EXPECT_TRUE(Awake(catalog, "kelp[age=22]", "fire[age=6]", "fire", 1));
  EXPECT_FALSE(Awake(catalog, "kelp[age=22]", "fire[age=7]", "fire", 1));
  EXPECT_TRUE(AwakeUnder(catalog, "warped_nylium", "snow[layers=1]"));
  EXPECT_FALSE(AwakeUnder(catalog, "warped_nylium", "air"));
  EXPECT_TRUE(AwakeUnder(catalog, "grass_block", "water"));
  EXPECT_FALSE(AwakeUnder(catalog, "grass_block", "snow[layers=1]"));
  for (const char* always_resting : {"pointed_dripstone", "mod:rice"})
    EXPECT_FALSE(AwakeUnder(catalog, always_resting, "mod:rice"));
}

TEST(BuiltinRestRules, AreWokenByEveryBlockThatTheyDoNotKnow) {
  StateCatalog catalog = WithRules("never mod:.*").value();
  for (const char* name : {"mod:iron_ore", "minecraft:poplar_fence"}) {
    const StateId id = catalog.ResolveSaved({name, {}}, 5023);
    EXPECT_EQ(catalog.MakeRestRules().RoleOf(id), 0) << name;
  }
  EXPECT_EQ(
      WithBlocks({"mod:iron_ore"}, "never mod:.*")->MakeRestRules().RoleOf(0),
      0);
}

TEST(RestLines, AddAndCancelRulesHoweverTheyAreTyped) {
  for (const char* text :
       {"block mod:rice\nnever mod:rock\nno-rest ice\nno-tag fuel|wet mod:.*\n"
        "tag wet water\nrest mod:rice until wet at x=-2..2 y=-1 or air above\n",
        "BLOCK mod:rice\r\nnever mod:rock\r\nNo-Rest\tice\r\n"
        "no-tag Fuel|Wet  mod:.*\r\nREST mod:rice  UNTIL  Wet AT X = -2 .. +2, "
        "y=-1..-1  OR air ABOVE # why\r\ntag wet water"}) {
    StateCatalog catalog = WithRules(text).value();
    catalog.ResolveSaved({"mod:rice", {}}, 3000);
    catalog.ResolveSaved({"mod:rock", {}}, 3000);
    EXPECT_THAT(catalog.Warnings(), testing::IsEmpty());
    EXPECT_TRUE(AwakeUnder(catalog, "ice", "air"));
    EXPECT_FALSE(Awake(catalog, "lava", "mod:rock", "air", 1));
    EXPECT_TRUE(Awake(catalog, "snow", "mod:rock", "air", 1));
    EXPECT_TRUE(Awake(catalog, "mod:rice", "water", "stone", -2, -1));
    EXPECT_FALSE(Awake(catalog, "mod:rice", "water", "stone", -2, 0));
    EXPECT_FALSE(Awake(catalog, "mod:rice", "stone", "stone", -2, -1));
    EXPECT_TRUE(AwakeUnder(catalog, "mod:rice", "air"));
    EXPECT_FALSE(AwakeUnder(catalog, "mod:rice", "stone"));
  }
}

TEST(RestLines, ChangingWhetherABlockTicksTakesItsBuiltinRuleAway) {
  const StateCatalog catalog =
      WithRules(
          "block kelp age=25\nfluid snow\nblock ice\n"
          "rest cactus until water above\nnever cactus age=3")
          .value();
  EXPECT_TRUE(AwakeUnder(catalog, "kelp[age=0]", "air"));
  EXPECT_TRUE(AwakeUnder(catalog, "snow", "air"));
  EXPECT_FALSE(AwakeUnder(catalog, "ice", "air"));
  EXPECT_FALSE(AwakeUnder(catalog, "cactus", "air"));
}

TEST(RestLines, ABareNameKeepsTheTagsThatItMayDeserve) {
  StateCatalog catalog =
      WithRules(
          "never mod:.*\nno-tag bright mod:.*\ntag bright mod:.* lit=true")
          .value();
  catalog.ResolveSaved({"mod:lamp", {}}, 5023);
  EXPECT_TRUE(Awake(catalog, "snow", "mod:lamp", "air", 1));
}

TEST(RestLines, LimitsAreReportedWithTheLine) {
  std::string wakers;
  std::string tags;
  for (int i = 0; i < 23; ++i)
    absl::StrAppendFormat(&wakers, "rest wheat age=%d until air at x=%d y=%d\n",
                          i % 8, i % 5, i / 5);
  EXPECT_EQ(WithRules(wakers)->MakeRestRules().boxes().size(), 17);
  EXPECT_THAT(
      WithRules(wakers + "rest wheat until air at z=1").status().message(),
      HasSubstr("my.rules:24: 33 distinct wakers exceed the limit of 32"));
  for (int i = 0; i < 25; ++i) absl::StrAppend(&tags, "tag t", i, " stone\n");
  EXPECT_THAT(
      WithRules(tags).status().message(),
      HasSubstr("my.rules:25: 34 distinct tags exceed the limit of 33"));
}

TEST(SavedStates, ABareNameNeedsItsDefaults) {
  StateCatalog catalog =
      WithRules("block mod:crop|mod:vine age<7\ndefault mod:crop age=0")
          .value();
  EXPECT_EQ(catalog.flags(catalog.ResolveSaved({"mod:crop", {}}, 5023)),
            kBlock);
  EXPECT_TRUE(catalog.CheckSavedStates().ok());
  catalog.ResolveSaved({"mod:vine", {}}, 2586);
  EXPECT_THAT(catalog.CheckSavedStates().message(),
              HasSubstr("no tick rule vouches"));
  catalog.ResolveSaved({"mod:vine", {}}, 5023);
  EXPECT_THAT(catalog.CheckSavedStates().message(),
              HasSubstr("default NAME age=VALUE"));
}

}  // namespace

}  // namespace randomtick
