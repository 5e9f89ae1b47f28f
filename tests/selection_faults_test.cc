// Faults in selection that other engines have shipped.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/cached.h"
#include "randomtick/selection/scan.h"
#include "randomtick/selection/selection.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/world.h"

namespace randomtick::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr StateId kAir = 0;
constexpr StateId kGrass = 1;

Facts OnlyTicks(StateId ticking, size_t size = 100000) {
  return {size,
          [ticking](StateId state) { return TickFlags{state == ticking}; }};
}

// All three selectors on a world with one chunk of air at the origin.
class Selectors {
 public:
  explicit Selectors(WorldHeight height = WorldHeight::Overworld())
      : world(height) {
    Add({0, 0});
  }

  void Add(ChunkPos pos) {
    EXPECT_TRUE(world.Load(pos, Chunk(world.height(), kAir)).ok());
    world.SetForced(pos, true);
  }
  void Set(BlockPos pos, StateId state) {
    EXPECT_TRUE(world.SetBlock(pos, state).ok());
  }
  void SetFacts(const Facts& facts) {
    facts_ = facts;
    cached_.SetFacts(facts);
    tracked_.SetFacts(facts);
  }

  // The selection, which all must agree on.
  std::vector<ScannedChunk> Select() {
    const std::vector<ScannedChunk> scanned = Scan(world, facts_).value();
    for (const Selection& selection :
         {cached_.Select().value(), tracked_.Select().value()}) {
      EXPECT_EQ(selection.mask_words().size(),
                selection.size() * selection.words_per_chunk());
      std::vector<ScannedChunk> copy;
      for (const auto [pos, sections] : selection) {
        copy.push_back({pos, {}});
        for (const int section : sections)
          copy.back().sections.push_back(section);
      }
      EXPECT_EQ(copy, scanned);
    }
    return scanned;
  }
  std::vector<int> Sections(size_t chunk = 0) {
    return Select().at(chunk).sections;
  }
  std::vector<std::string> Errors() {
    return {std::string(Scan(world, facts_).status().message()),
            std::string(cached_.Select().status().message()),
            std::string(tracked_.Select().status().message())};
  }

  World world;

 private:
  Facts facts_ = OnlyTicks(kGrass);
  CachedSelector cached_{world, facts_};
  TrackedSelector tracked_{world, facts_};
};

TEST(Faults, BulkEditsAreSeenInBothDirections) {
  Selectors all;
  EXPECT_THAT(all.Sections(), IsEmpty());
  ASSERT_TRUE(all.world.ReplaceSection({0, 0}, 5, Section(kGrass)).ok());
  EXPECT_THAT(all.Sections(), ElementsAre(5));
  ASSERT_TRUE(all.world.ReplaceSection({0, 0}, 5, Section(kAir)).ok());
  EXPECT_THAT(all.Sections(), IsEmpty());
  ASSERT_TRUE(all.world.Load({0, 0}, Chunk(all.world.height(), kGrass)).ok());
  EXPECT_EQ(all.Sections().size(), 24);
  all.Add({0, 0});
  EXPECT_THAT(all.Sections(), IsEmpty());
}

TEST(Faults, NewFactsReachLoadedChunks) {
  Selectors all;
  all.Set({0, 0, 0}, 7);
  EXPECT_THAT(all.Sections(), IsEmpty());
  all.SetFacts(OnlyTicks(7));
  EXPECT_THAT(all.Sections(), ElementsAre(4));
}

TEST(Faults, CountsSurviveEveryPaletteWidth) {
  Selectors all;
  const auto at = [&](int cell) {
    return all.world.height().BlockAt({0, 0}, 2, cell);
  };
  all.Set(at(0), kGrass);
  for (int cell = 1; cell < kSectionCells; ++cell) {
    all.Set(at(cell), 10 + cell);
    ASSERT_THAT(all.Sections(), ElementsAre(2));
  }
  all.Set(at(0), 5);
  for (int cell = 0; cell < kSectionCells; ++cell) {
    all.Set(at(cell), kAir);
    ASSERT_THAT(all.Sections(), IsEmpty());
  }
}

TEST(Faults, IdsKeepAllTheirBits) {
  for (const StateId ticking : {32768 + 2, 65536 + 2}) {
    Selectors all;
    all.SetFacts(OnlyTicks(ticking));
    all.Set({0, 0, 0}, 2);
    all.Set({0, 16, 0}, ticking);
    EXPECT_THAT(all.Sections(), ElementsAre(5));
  }
}

TEST(Faults, AnIdOutOfRangeIsAnErrorUntilItIsGone) {
  Selectors all;
  all.SetFacts(OnlyTicks(kGrass, 10));
  all.Set({0, 0, 0}, kGrass);
  EXPECT_THAT(all.Sections(), ElementsAre(4));
  for (const StateId state : {StateId{10}, ~StateId{0} - 1}) {
    all.Set({3, 0, 0}, state);
    EXPECT_THAT(all.Errors(), testing::Each(HasSubstr(absl::StrCat(
                                  "chunk 0,0, section 4, cell 3: state id ",
                                  state, " is out of range"))));
    all.Set({3, 0, 0}, kAir);
    EXPECT_THAT(all.Sections(), ElementsAre(4));
  }
}

TEST(Faults, TallWorldsReachFloorAndCeiling) {
  for (const int sections : {32, 33, 65, 254}) {
    Selectors all(*WorldHeight::Create(-2032, sections));
    const int ceiling = -2032 + 16 * sections - 1;
    all.Set({0, -2032, 0}, kGrass);
    all.Set({15, ceiling, 15}, kGrass);
    EXPECT_THAT(all.Sections(), ElementsAre(0, sections - 1));
    EXPECT_FALSE(all.world.SetBlock({0, -2033, 0}, kGrass).ok());
    EXPECT_FALSE(all.world.SetBlock({0, ceiling + 1, 0}, kGrass).ok());
  }
}

TEST(Faults, NegativeAndFarChunksGetTheirOwnBlocks) {
  Selectors all;
  for (const ChunkPos pos : {ChunkPos{-1, -1}, {1874999, -1875000}})
    all.Add(pos);
  all.Set({-1, -1, -16}, kGrass);
  all.Set({29999999, 100, -30000000}, kGrass);
  EXPECT_THAT(all.Select(),
              ElementsAre(ScannedChunk{{0, 0}, {}}, ScannedChunk{{-1, -1}, {3}},
                          ScannedChunk{{1874999, -1875000}, {10}}));
}

TEST(Faults, TheAreaHasAnyDistanceAndPlayersOverlap) {
  Selectors all;
  ForEachChunk({{0, 0}, 34}, std::nullopt, [&](ChunkPos pos) {
    ASSERT_TRUE(all.world.Load(pos, Chunk(all.world.height(), kAir)).ok());
  });
  for (const int distance : {2, 32, 10}) {
    ASSERT_TRUE(all.world.SetPlayer(1, {{0, 0}, distance}).ok());
    EXPECT_EQ(all.Select().size(), (2 * distance + 1) * (2 * distance + 1));
  }
  ASSERT_TRUE(all.world.SetPlayer(2, {{3, 0}, 10}).ok());
  EXPECT_EQ(all.Select().size(), 24 * 21);
  all.world.RemovePlayer(1);
  EXPECT_EQ(all.Select().size(), 21 * 21);
}

TEST(Faults, UnusedAndRepeatedPaletteEntriesDoNotMislead) {
  Selectors all;
  std::array<uint32_t, kSectionCells> indices = {};
  const std::array<StateId, 3> palette = {kAir, kGrass, kGrass};
  const auto replace = [&] {
    return all.world.ReplaceSection(
        {0, 0}, 0,
        *Section::FromPacked(palette, Pack<uint64_t>(indices, {4}), {4}));
  };
  ASSERT_TRUE(replace().ok());
  EXPECT_THAT(all.Sections(), IsEmpty());
  indices[0] = 1;
  indices[1] = 2;
  ASSERT_TRUE(replace().ok());
  all.Set({0, -64, 0}, kAir);
  EXPECT_THAT(all.Sections(), ElementsAre(0));
  all.Set({1, -64, 0}, kAir);
  EXPECT_THAT(all.Sections(), IsEmpty());
}

}  // namespace

}  // namespace randomtick::test
