#include "randomtick/bench/report/report.h"

#include <filesystem>
#include <sstream>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/census/census.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/internal/test_saves.h"
#include "randomtick/world/anvil/world_folder.h"

namespace randomtick::bench {
namespace {

using testing::HasSubstr;

TEST(Report, EscapesNamesFromAWorld) {
  const std::string name = "mod:<script>\"\\\n\xFF&";
  const std::filesystem::path file = testing::TempDir() + "/region/r.0.0.mca";
  anvil::SaveFile(file,
                  anvil::RegionBytes({anvil::Stored(
                      {0, 0}, anvil::ChunkNbt({0, 0}, 5023, {{0, {name}}}))}));
  anvil::WorldFolder world = anvil::FindWorld(file).value();
  world.dimension = name;
  const std::filesystem::path rules = testing::TempDir() + "/mod.rules";
  anvil::SaveFile(rules, "block mod:.*");
  StateCatalog catalog = StateCatalog::Load({"", rules}).value();

  std::ostringstream log;
  const Report report = {
      {}, {}, census::TakeCensus(world, catalog, true, log).value()};
  const std::string html = report.ToHtml();
  EXPECT_THAT(html, testing::Not(HasSubstr("<script")));
  EXPECT_THAT(
      html, HasSubstr("<td>mod:&lt;script&gt;&quot;\\\uFFFD\uFFFD&amp;</td>"));
}

}  // namespace
}  // namespace randomtick::bench
