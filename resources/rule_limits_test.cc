// Tests the limits on rule files that docs/limits.md states.

#include <fstream>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/resources/state_catalog.h"

namespace randomtick {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;

absl::StatusOr<StateCatalog> LoadRules(std::string_view rules) {
  const std::string path = testing::TempDir() + "/my.rules";
  std::ofstream(path) << rules;
  return StateCatalog::Load({.rules = path});
}

// Returns the empty string if `rules` load.
std::string GetLoadError(std::string_view rules) {
  return std::string(LoadRules(rules).status().message());
}

std::string RepeatText(std::string_view text, int count) {
  std::string repeated;
  for (int i = 0; i < count; ++i) repeated += text;
  return repeated;
}

// Concatenates prefix + i + suffix for each i below `count`.
std::string NumberText(std::string_view prefix, std::string_view suffix,
                       int count) {
  std::string text;
  for (int i = 0; i < count; ++i) absl::StrAppend(&text, prefix, i, suffix);
  return text;
}

bool BlockTicks(StateCatalog& catalog, const std::string& name) {
  return catalog.flags(catalog.ResolveSaved({name, {}}, 3000)).block;
}

auto HasLimitError(int line, std::string_view measure, int value, int limit) {
  return AllOf(HasSubstr(absl::StrFormat("my.rules:%d: pattern ", line)),
               HasSubstr(absl::StrFormat("%s to at least %d; the limit is %d.",
                                         measure, value, limit)));
}

TEST(PatternLimits, RejectExpandedSizeOverTheLimit) {
  const std::string repeated = "block (" + RepeatText("a", 2000) + "){1000}";
  EXPECT_THAT(GetLoadError(repeated),
              HasLimitError(1, "size", 2'004'004, 1'000'000));
  EXPECT_THAT(
      GetLoadError(RepeatText("block (" + RepeatText("a", 96) + ")\n", 10'001)),
      HasLimitError(10'001, "size", 1'000'100, 1'000'000));
  for (const std::string& pattern :
       {RepeatText(".{0,1000}", 300), RepeatText("\\pL", 10),
        "[" + RepeatText("\\P{Han}", 10) + "]",
        "[" + RepeatText("[:a", 1000) + "]"}) {
    EXPECT_THAT(GetLoadError("block " + pattern),
                ContainsRegex("my.rules:1: .* size to at least [0-9]{7}; the "
                              "limit is 1000000"))
        << pattern.substr(0, 20);
  }
}

TEST(PatternLimits, FindTheOperandOfARepetitionAsRe2Does) {
  // Each tail seems to end the group or to start another operand, and does not.
  for (const char* tail :
       {"\\))", "[)])", "[])])", "[^])])", "[\\])])", "[[:alpha:])])",
        "[\\w-[:alpha:])])", "[!-[:])", "\\Q)\\E)", ")\\Q\\E", ")(?i)"}) {
    EXPECT_THAT(GetLoadError(absl::StrCat("block (?:", RepeatText("a", 1000),
                                          tail, "{1000}")),
                HasSubstr("expanded pattern size"))
        << tail;
  }
  EXPECT_EQ(GetLoadError("block a\\{99999}|[{99999}]|\\Q.{99999}"), "");
}

TEST(PatternLimits, RejectOpenBranchesOverTheLimit) {
  EXPECT_EQ(GetLoadError(RepeatText("block a{1000}\n", 20)), "");
  EXPECT_THAT(GetLoadError(RepeatText("block .*a.{40}\n", 300)),
              HasLimitError(244, "open branches", 20'008, 20'000));
  EXPECT_THAT(GetLoadError(RepeatText("block ((a{10}){10}){10}\n", 20)),
              HasLimitError(18, "open branches", 20'160, 20'000));
  // None of these needs a counted repetition.
  for (const std::string& pattern :
       {RepeatText(".?", 100), RepeatText("(a|e|)", 100),
        ".*" + NumberText("(?P<n", ">)", 200),
        ".*(" + NumberText("n", "|", 200) + "n)"}) {
    EXPECT_THAT(GetLoadError(RepeatText("block " + pattern + "\n", 110)),
                HasSubstr("open branches"))
        << pattern.substr(0, 20);
  }
}

TEST(PatternLimits, RejectOnePatternOverTheLimit) {
  const auto nest = [](int depth) {
    return "block " + RepeatText("(", depth) + "a" + RepeatText(")", depth);
  };
  EXPECT_EQ(GetLoadError(nest(32)), "");
  EXPECT_THAT(GetLoadError(nest(33)), HasLimitError(1, "groups", 33, 32));
  EXPECT_THAT(GetLoadError("block (" + NumberText("n", "|", 20'000) + "n)"),
              HasLimitError(1, "one pattern", 20'001, 20'000));
}

TEST(LineLimits, AcceptTheLimitAndRejectOneMore) {
  struct Case {
    std::string prefix;
    std::string item;  // One more for each copy.
    std::string suffix;
    int limit;
    std::string noun;
  };
  for (const auto& [prefix, item, suffix, limit, noun] :
       {Case{"default a ", "k=1 ", "k=1", 32, "conditions on one line"},
        {"block a k=", "1|", "1", 1024, "values in one condition"},
        {"tag ", "air|", "air a", 32, "tags on one line"},
        {"rest a until ", "air above or ", "air above", 32,
         "wakers on one line"},
        {"requires ", "air ", "air", 20'000, "required names"}}) {
    EXPECT_EQ(
        GetLoadError(absl::StrCat(prefix, RepeatText(item, limit - 1), suffix)),
        "");
    EXPECT_THAT(
        GetLoadError(absl::StrCat(prefix, RepeatText(item, limit), suffix)),
        EndsWith(absl::StrFormat("my.rules:1: at least %d %s; the limit is %d",
                                 limit + 1, noun, limit)));
  }
}

TEST(FileLimits, RejectTooManyRulesOrValues) {
  EXPECT_THAT(
      GetLoadError(RepeatText("block a\n", 20'001)),
      EndsWith("my.rules:20001: at least 20001 rules; the limit is 20000"));
  EXPECT_THAT(GetLoadError(RepeatText(
                  "block a k=" + RepeatText("1|", 999) + "1\n", 251)),
              EndsWith("my.rules:251: at least 251000 values in the file's "
                       "conditions; the limit is 250000"));
}

TEST(FileLimits, RejectTooManyDefaultsForOneSavedBlock) {
  StateCatalog catalog =
      LoadRules("never mod:.*\n" + NumberText("default mod:.* k", "=1\n", 64) +
                "default mod:large extra=1")
          .value();
  catalog.ResolveSaved({"mod:small", {}}, 5023);
  EXPECT_TRUE(catalog.CheckSavedStates().ok());
  catalog.ResolveSaved({"mod:large", {}}, 5023);
  EXPECT_THAT(catalog.CheckSavedStates().message(),
              EndsWith("my.rules:2: this and later default lines give "
                       "\"mod:large\" 65 properties; the limit is 64"));
}

TEST(FileLimits, AcceptALargeModPack) {
  StateCatalog catalog =
      LoadRules(NumberText("block wild", ":.*_(leaves|sapling|crop)\n", 2000) +
                NumberText("never mod:(stripped_)?log_", " axis=x|y\n", 7000) +
                NumberText("block My\\.Mod:plant_", "\n", 10'998) +
                "block grouped:(" + NumberText("plant_", "|", 5000) + "x)\n" +
                "block " + NumberText("listed:plant_", "|", 150'000) + "stone")
          .value();
  for (const char* name :
       {"wild1999:rice_crop", "my.mod:plant_7", "grouped:plant_4999",
        "listed:plant_149999", "LISTED:plant_0", "minecraft:stone"}) {
    EXPECT_TRUE(BlockTicks(catalog, name)) << name;
  }
  for (const char* name : {"my_mod:plant_7", "listed:plant_", "mod:stone"})
    EXPECT_FALSE(BlockTicks(catalog, name)) << name;
}

TEST(Warnings, AbbreviateALongPattern) {
  EXPECT_THAT(LoadRules("block " + RepeatText("a", 5000))->Warnings(),
              testing::ElementsAre(EndsWith(": " + RepeatText("a", 200) +
                                            "... matches no state")));
}

}  // namespace
}  // namespace randomtick
