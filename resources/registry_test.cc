#include "randomtick/resources/registry.h"

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/internal/block_list.h"
#include "randomtick/resources/internal/block_table.h"
#include "randomtick/resources/internal/builtin.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

using testing::HasSubstr;

constexpr std::string_view kReport = R"({
  "minecraft:lamp": {"states": [
      {"properties": {"lit": "false", "age": "0"}, "id": 3, "default": true},
      {"properties": {"age": "0", "lit": "true"}, "id": 4},
      {"properties": {"age": "1", "lit": "true"}, "id": 1},
      {"properties": {"age": "1", "lit": "false"}, "id": 2}],
    "definition": {"type": "x"}, "properties": {"lit": ["true", "false"], "age": ["0", "1"]}},
  "mod:air": {"states": [{"id": 0}]}})";

TEST(Registry, EveryBuiltinStatePrintsAndParsesBack) {
  const BlockRegistry registry = BuiltinBlocks();
  ASSERT_EQ(registry.state_count(), 29873);
  for (StateId id = 0; id < registry.state_count(); ++id)
    ASSERT_EQ(registry.Parse(registry.StateOf(id).ToString()).value(), id);
  EXPECT_EQ(registry.Parse("grass_block").value(), 9);
  EXPECT_EQ(
      ReadBlockTable(WriteBlockTable(registry).value()).Parse("lava").value(),
      registry.Parse("lava").value());
}

TEST(Registry, ParsesStatesAsPeopleTypeThem) {
  const BlockRegistry registry = BuiltinBlocks();
  for (const char* text : {"oak_leaves[distance=3]",
                           " Minecraft:OAK_leaves [ Distance = 3 , ]\r\n"}) {
    EXPECT_EQ(
        registry.StateOf(registry.Parse(text).value()).ToString(),
        "minecraft:oak_leaves[distance=3,persistent=false,waterlogged=false]");
  }
  for (const auto& [text, cause] : {std::pair("", "expected a name"),
                                    {"nope", "no block is named"},
                                    {"wheat[age=1", "expected ]"},
                                    {"wheat[age]", "key=value"},
                                    {"wheat[age=1,age=2]", "twice"},
                                    {"wheat[size=1]", "no property"},
                                    {"wheat[age=9]", "one of 0, 1"}}) {
    EXPECT_THAT(registry.Parse(text).status().message(), HasSubstr(cause));
  }
}

TEST(Registry, ReadsSavedStatesAsTheGameDoes) {
  BlockRegistry registry = BuiltinBlocks();
  EXPECT_EQ(registry.FindOrAdd(
                {"minecraft:wheat", {{"age", "99"}, {"lost", "true"}}}),
            registry.Parse("wheat[age=0]").value());
  const BlockState modded = {"mod:crop", {{"age", "1"}}};
  EXPECT_EQ(registry.FindOrAdd(modded), 29873);
  EXPECT_EQ(registry.FindOrAdd(modded), 29873);
  EXPECT_EQ(registry.StateOf(29873), modded);
  EXPECT_EQ(registry.Parse("mod:crop[age=1]").value(), 29873);
}

TEST(BlockList, TrustsIdsAndNotOrder) {
  const std::string windows =
      "\xEF\xBB\xBF" +
      absl::StrReplaceAll(kReport,
                          {{"\n", "\r\n"}, {"lamp", "Lamp"}, {"lit", "LIT"}});
  for (const std::string_view text : {kReport, std::string_view(windows)}) {
    const BlockRegistry registry = ParseBlockList(text).value();
    EXPECT_EQ(registry.Parse("lamp").value(), 3);
    EXPECT_EQ(registry.StateOf(1).ToString(), "minecraft:lamp[age=1,lit=true]");
  }
}

TEST(BlockList, ReadsThePackagesFormat) {
  const BlockRegistry registry =
      ParseBlockList(
          R"([{"name": "lamp", "minStateId": 0, "maxStateId": 5, "defaultState": 1,
      "states": [{"name": "age", "type": "int", "num_values": 3}, {"name": "lit", "type": "bool", "num_values": 2}]}])")
          .value();
  EXPECT_EQ(registry.Parse("lamp[age=2]").value(), 5);
  EXPECT_EQ(registry.StateOf(2).ToString(), "minecraft:lamp[age=1,lit=true]");
}

TEST(BlockList, NamesWhatIsWrong) {
  const auto changed = [](std::string_view from, std::string_view to) {
    return absl::StrReplaceAll(kReport, {{from, to}});
  };
  for (const auto& [text, cause] :
       std::vector<std::pair<std::string, std::string>>{
           {"", "not JSON"},
           {"{}", "no blocks"},
           {"\xFF\xFE{", "UTF-8"},
           {std::string(kReport.substr(0, 200)), ""},
           {absl::StrCat(kReport, "{}"), "more text"},
           {changed("\"id\": 4", "\"id\": 3"), "id 3 is used twice"},
           {changed("\"id\": 4", "\"id\": 9"), "leaves a gap"},
           {changed("\"id\": 4", "\"id\": 4000000000"), "past the limit"},
           {changed("\"id\": 4", "\"id\": -1"),
            "near line 4: block \"minecraft:lamp\": id must be a whole number"},
           {changed(R"(["0", "1"])", R"(["0", "1", "2"])"), "fewer are listed"},
           {changed(R"("age": "1")", R"("age": "7")"), "does not list"},
           {changed("mod:air", "lamp"), "listed twice"},
           {changed(R"(, "default": true)", ""), "default"}}) {
    const absl::Status status = ParseBlockList(text).status();
    EXPECT_FALSE(status.ok()) << text;
    EXPECT_THAT(status.message(), HasSubstr(cause));
  }
}

TEST(BlockList, IsFoundFromTheGeneratorsFolders) {
  const std::filesystem::path folder = testing::TempDir() + "/généré ici";
  std::filesystem::create_directories(folder / "reports");
  EXPECT_THAT(LoadBlockList(folder).status().message(),
              HasSubstr("neither reports/blocks.json"));
  std::ofstream(folder / "reports/blocks.json") << kReport;
  for (const auto& path :
       {folder, folder / "reports", folder / "reports/blocks.json"})
    EXPECT_EQ(LoadBlockList(path)->state_count(), 5);
  EXPECT_THAT(LoadBlockList("/dev/zero").status().message(),
              HasSubstr("larger than the limit"));
}

}  // namespace

}  // namespace randomtick
