#include "randomtick/resources/internal/rest_check.h"

#include <fstream>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/resources/state_catalog.h"

namespace randomtick {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::HasSubstr;

constexpr std::string_view kTraits = R"(block emits least most ignites
air 0 0 0 0
stone 0 15 15 0
dirt 0 15 15 0
grass_block 0 15 15 0
warped_nylium 0 15 15 0
oak_log 0 15 15 1
lava 15 1 1 0
water 0 1 1 0
snow 0 0 15 0
ice 0 1 1 0
kelp 0 1 1 0
cactus 0 0 0 0
pointed_dripstone 0 0 1 0
)";

absl::StatusOr<RestCheck> Check(std::string_view rules,
                                const std::string& more_traits = "") {
  const std::string path = testing::TempDir() + "/my.rules";
  std::ofstream(path) << rules;
  const StateCatalog catalog = StateCatalog::Load({.rules = path}).value();
  return CheckRestRules(catalog.registry(), catalog.MakeRestRules(),
                        std::string(kTraits) + more_traits);
}

TEST(RestCheck, PassesTheBuiltinRules) {
  const RestCheck check = Check("").value();
  EXPECT_EQ(check.blocks_checked, 13);
  EXPECT_THAT(check.faults, testing::IsEmpty());
}

TEST(RestCheck, FindsATraitThatTheRulesDeny) {
  for (const auto& [row, fault] :
       {std::pair("poppy 0 0 0 1", "lava.* near minecraft:poppy"),
        {"poppy 11 0 0 0", "ice.* near minecraft:poppy"},
        {"poppy 12 0 0 0", "snow.* near minecraft:poppy"},
        {"poppy 0 0 15 0", "nylium may rest under minecraft:poppy"},
        {"sand 0 0 15 0", "near minecraft:dirt under minecraft:sand"}}) {
    EXPECT_THAT(Check("", row)->faults, Contains(ContainsRegex(fault))) << row;
  }
}

TEST(RestCheck, FindsARuleThatIsTooTight) {
  for (const auto& [rule, fault] :
       {std::pair("rest lava until fuel at x=-3..3 y=0..2 z=-3..3", "lava"),
        {"no-tag smothering snow layers=2", "grass_block"},
        {"no-tag smothering snow layers=1",
         "nylium may rest under minecraft:snow[layers=1]"},
        {"no-tag water water level=3", "kelp"},
        {"rest cactus", "cactus"},
        {"no-tag anchor stone", "pointed_dripstone"}}) {
    EXPECT_THAT(Check(rule)->faults, Contains(HasSubstr(fault))) << rule;
  }
}

TEST(RestCheck, RefusesABadRow) {
  EXPECT_THAT(Check("", "poppy 0 0").status().message(),
              HasSubstr("four numbers, not \"poppy 0 0\""));
}

}  // namespace
}  // namespace randomtick
