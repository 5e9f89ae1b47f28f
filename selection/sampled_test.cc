#include "randomtick/selection/sampled.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "gtest/gtest.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/tests/support/for_each_vector_target.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

std::vector<TickedBlock> HitsFrom(uint64_t seed) {
  Tracker tracker(WorldHeight::Overworld(), Facts(2, [](StateId state) {
                    return TickFlags{state == 1};
                  }));
  for (const ChunkPos pos : {ChunkPos{0, 0}, {5, -3}}) {
    EXPECT_TRUE(tracker.ChunkLoaded(pos, true).ok());
  }
  // Higher sections have more ticking cells.
  const auto blocks = [](ChunkPos, int section) {
    return [section](int cell) {
      return StateId{cell < (section + 1) * (section + 1) * 7};
    };
  };
  SampledPicker picker(tracker, seed);
  std::vector<TickedBlock> hits;
  for (int tick = 0; tick < 20; ++tick)
    EXPECT_TRUE(
        picker.Tick(blocks, 50, [&](TickedBlock hit) { hits.push_back(hit); })
            .ok());
  return hits;
}

TEST(Sampled, ASeedGivesTheSameHitsOnEveryInstructionSet) {
  const std::vector<TickedBlock> hits = HitsFrom(1);
  EXPECT_GT(hits.size(), 10000);
  ForEachVectorTarget([&] { EXPECT_EQ(HitsFrom(1), hits); });
  EXPECT_NE(HitsFrom(2), hits);
}

// Trials then outnumber 32 bits, and a batch ends deep inside a section.
TEST(Sampled, KeepsItsMeanAtTheHighestSpeed) {
  constexpr int kSpeed = std::numeric_limits<int>::max();
  Tracker tracker(*WorldHeight::Create(0, 5), Facts(2, [](StateId state) {
    return TickFlags{state == 1};
  }));
  ASSERT_TRUE(tracker.ChunkLoaded({0, 0}, true).ok());
  const auto blocks = [](ChunkPos, int) {
    return [](int cell) { return StateId{cell == 0}; };
  };
  std::array<int, 5> hits = {};
  const auto count = [&](TickedBlock hit) { ++hits.at(hit.pos.y / 16); };
  ASSERT_TRUE(SampledPicker(tracker, 1).Tick(blocks, kSpeed, count).ok());
  const double mean = kSpeed / double{kSectionCells};
  for (const int found : hits) EXPECT_NEAR(found, mean, 5 * std::sqrt(mean));
}

}  // namespace
}  // namespace randomtick
