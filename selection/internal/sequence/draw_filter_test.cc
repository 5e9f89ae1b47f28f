#include "randomtick/selection/internal/sequence/draw_filter.h"

#include <cstdint>
#include <limits>
#include <span>
#include <tuple>
#include <vector>

#include "gtest/gtest.h"
#include "randomtick/base/random.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/tests/support/for_each_vector_target.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {
namespace {

TEST(DrawFilter, EqualsDrawingOneByOne) {
  Random random(1);
  std::vector<CellSet> sections(kMaxFilteredDraws);
  std::vector<const CellSet*> cells;
  std::vector<uint32_t> outlines;
  for (CellSet& section : sections) {
    for (uint32_t i = random.Below(2000); i > 0; --i)
      section.flip(random.Below(kSectionCells) & ~random.Below(2) * 0x310);
    cells.push_back(&section);
    outlines.push_back(ComputeOutline(section));
  }
  outlines.resize(outlines.size() + kFilterSlack);

  for (const uint32_t speed : {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 100, 5000,
                               std::numeric_limits<int>::max()}) {
    for (const uint32_t taken : {0U, speed / 2, speed - 1}) {
      const uint32_t draws = taken == 0
                                 ? kMaxFilteredDraws
                                 : 1 + random.Below(kMaxFilteredDraws - 1);
      const PositionGenerator start = {static_cast<uint32_t>(random.Next())};
      std::vector<std::tuple<uint32_t, uint32_t, int>> expected;
      PositionGenerator generator = start;
      for (uint32_t number = 0; number < draws; ++number) {
        const uint32_t section = (taken + number) / speed;
        if (const int cell = generator.NextCell();
            sections[section].contains(cell))
          expected.emplace_back(number, section, cell);
      }
      EXPECT_EQ(SkipDraws(start, draws).value, generator.value);
      ForEachVectorTarget([&] {
        FilteredDraws hits;
        std::vector<std::tuple<uint32_t, uint32_t, int>> found;
        for (const FilteredDraw hit : std::span(
                 hits.data(),
                 FilterDraws({outlines.data(), cells.data(), speed, taken},
                             start, draws, hits))) {
          found.emplace_back(hit.number(), hit.section(), hit.cell());
        }
        EXPECT_EQ(found, expected) << "speed " << speed;
      });
    }
  }
}

}  // namespace

}  // namespace randomtick::internal
