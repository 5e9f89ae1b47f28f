#include "randomtick/world/section.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <random>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

int Bits(const Section& section) {
  return section.uniform() ? 0 : section.packed().packing.bits;
}

using Cells = std::array<StateId, kSectionCells>;

void ExpectHolds(const Section& section, const Cells& cells) {
  std::map<StateId, int> expected;
  for (int cell = 0; cell < kSectionCells; ++cell) {
    ASSERT_EQ(section.Get(cell), cells[cell]);
    ++expected[cells[cell]];
  }
  std::map<StateId, int> shown;
  section.ForEachState([&](StateId state, int uses) {
    EXPECT_TRUE(shown.emplace(state, uses).second);
  });
  EXPECT_EQ(shown, expected);
  EXPECT_EQ(section.state_count(), expected.size());
  EXPECT_EQ(section.uniform(), expected.size() == 1);
  EXPECT_GE((section.uniform() ? section.Get(0)
                               : internal::SectionAccess::body(section).bound),
            expected.rbegin()->first);
}

TEST(Section, GrowsToEveryCellDifferentAndShrinksToNoArray) {
  Section section(7);
  Cells cells;
  cells.fill(7);
  const auto set = [&](int cell, StateId state) {
    ASSERT_EQ(section.Set(cell, state), std::exchange(cells[cell], state));
    const auto count = static_cast<unsigned>(section.state_count());
    if (std::has_single_bit(count) || std::has_single_bit(count - 1))
      ExpectHolds(section, cells);
  };
  for (int cell = 0; cell < kSectionCells; ++cell)
    set(cell, ~StateId{0} - cell);
  set(5, 0);  // A full palette reuses the cell's own entry.
  const int widest = Bits(section);
  for (int cell = 0; cell < kSectionCells; ++cell) {
    set(cell, 7);
    if (section.state_count() == 8) {
      EXPECT_LE(Bits(section), widest - 7);
    }
  }
  EXPECT_EQ(Bits(section), 0);
}

TEST(Section, FollowsRandomWrites) {
  std::mt19937 random(1);
  for (const int states : {2, 5, 17, 40, 300}) {
    Section section;
    Cells cells = {};
    for (int step = 0; step < 3000; ++step) {
      const auto cell = static_cast<int>(random() % states * 13);
      const StateId state = random() % states;
      const bool appears = std::ranges::count(cells, state) == 0;
      const StateId before = std::exchange(cells[cell], state);
      bool changed = false;
      section.Set(cell, state, [&] { changed = true; });
      ASSERT_EQ(changed, appears || std::ranges::count(cells, before) == 0);
    }
    ExpectHolds(section, cells);
    ExpectHolds(Section::FromCells(cells), cells);
  }
}

TEST(Section, CopiesShareUntilWritten) {
  Section section;
  section.Set(0, 1);
  const Section copy = section;
  section.Set(0, 1);
  EXPECT_TRUE(section.packed().words.data() == copy.packed().words.data());
  section.Set(1, 1);
  EXPECT_FALSE(section.packed().words.data() == copy.packed().words.data());
  EXPECT_EQ(copy.Get(1), 0);
}

TEST(Section, DropsUnusedEntriesAndMergesRepeatedOnes) {
  const std::array<uint32_t, kSectionCells> indices = {3, 2};
  for (const int bits : {2, 5, 9, 20}) {
    const Section section =
        *Section::FromPacked(std::vector<StateId>{0, 8, 9, 9},
                             Pack<uint64_t>(indices, {bits}), {bits});
    ExpectHolds(section, {9, 9});
    EXPECT_EQ(Section::FromPacked(std::vector<StateId>{0, 8, 9},
                                  Pack<uint64_t>(indices, {bits}), {bits})
                  .status()
                  .message(),
              "cell 0 has index 3, but the palette has 3 entries");
  }
  EXPECT_FALSE(Section::FromPacked({}, {}, {0}).ok());
}

TEST(Section, MappedStatesMayMerge) {
  Section section = Section::FromCells(Cells{1, 2, 3});
  const Section copy = section;
  section.MapStates([](StateId state) { return state / 2 * 100; });
  ExpectHolds(section, {0, 100, 100});
  ExpectHolds(copy, {1, 2, 3});
}

}  // namespace

}  // namespace randomtick
