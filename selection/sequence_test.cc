#include "randomtick/selection/sequence.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <ranges>
#include <set>
#include <vector>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/base/random.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

using testing::ElementsAre;

// One chunk in which every block ticks.
class Sequence : public testing::Test {
 protected:
  Sequence() { EXPECT_TRUE(tracker_.ChunkLoaded({0, 0}, true).ok()); }

  static UniformView Blocks(ChunkPos /*pos*/, int /*section*/) { return {0}; }
  static void NoDraws(ChunkPos /*pos*/, PositionGenerator& /*generator*/) {}

  Tracker tracker_{*WorldHeight::Create(0, 32),
                   Facts(1, [](StateId) { return TickFlags{true}; })};
  SequencePicker picker_{tracker_, 1};
};

TEST_F(Sequence, GivesThePublishedCells) {
  const auto first_four = [&](uint32_t value) {
    picker_.Seed(1);  // Else it goes on from the last stop.
    picker_.generator().value = value;
    std::vector<BlockPos> cells;
    const auto keep = [&](TickedBlock hit) {
      cells.push_back(hit.pos);
      return cells.size() < 4 ? Pass::kContinue : Pass::kStop;
    };
    EXPECT_TRUE(picker_.Tick(Blocks, 4, keep, NoDraws).ok());
    return cells;
  };
  using P = BlockPos;
  EXPECT_THAT(first_four(0),
              ElementsAre(P{7, 11, 12}, P{15, 14, 3}, P{4, 8, 6}, P{6, 5, 1}));
  EXPECT_THAT(first_four(12345),
              ElementsAre(P{2, 11, 1}, P{15, 15, 15}, P{5, 9, 12}, P{8, 9, 2}));
  EXPECT_THAT(first_four(0xFFFFFFFF),
              ElementsAre(P{7, 11, 12}, P{12, 14, 3}, P{14, 8, 6}, P{1, 5, 1}));
}

// With exactly 96 draws a tick, the game's generator reaches only 768 of a
// section's cells.
TEST_F(Sequence, TheExtraDrawKeepsCellsFromStarving) {
  std::set<BlockPos> replayed;
  std::set<BlockPos> mixed;
  for (int tick = 0; tick < 40000; ++tick) {
    ASSERT_TRUE(picker_
                    .Tick(
                        Blocks, 3,
                        [&](TickedBlock hit) {
                          if (hit.pos.y < 16) replayed.insert(hit.pos);
                        },
                        NoDraws)
                    .ok());
  }
  for (int tick = 0; tick < 40000; ++tick) {
    ASSERT_TRUE(picker_
                    .Tick(Blocks, 3,
                          [&](TickedBlock hit) {
                            if (hit.pos.y < 16) mixed.insert(hit.pos);
                          })
                    .ok());
  }
  EXPECT_EQ(replayed.size(), 768);
  EXPECT_EQ(mixed.size(), 4096);
}

// The equivalence suite's worlds fit in one stretch. This one takes several.
class WideWorld {
 public:
  static constexpr int kWidth = 400;
  static constexpr int kSections = 3;

  explicit WideWorld(uint64_t seed) : random_(seed) {
    for (int x = 0; x < kWidth; ++x) Load(x);
  }

  // A section's ticking cells are those of its lowest `layers`.
  auto Blocks() const {
    return [this](ChunkPos pos, int section) {
      return [layers = layers_[pos.x][section]](int cell) {
        return StateId{cell < 256 * layers};
      };
    };
  }

  // What a handler does, once in a while.
  void MayChange() {
    if (random_.Below(8) != 0) return;
    const auto x = static_cast<int>(random_.Below(kWidth));
    const auto section = static_cast<int>(random_.Below(kSections));
    const uint32_t roll = random_.Below(8);
    if (roll == 0 || !loaded_[x]) return Load(x);
    if (roll == 1) {
      loaded_[x] = false;
      ticking.erase({x, 0});
      ASSERT_TRUE(tracker.ChunkUnloaded({x, 0}).ok());
    } else if (roll < 4) {
      ticking.erase({x, 0});
      if (roll == 2) ticking.insert({x, 0});
      ASSERT_TRUE(tracker.SetTicking({x, 0}, roll == 2).ok());
    } else {
      int& layers = layers_[x][section];
      const bool grows = layers < 2;
      const int layer = grows ? layers++ : --layers;
      for (int cell = 256 * layer; cell < 256 * (layer + 1); ++cell)
        tracker.BlockChanged(tracker.height().BlockAt({x, 0}, section, cell),
                             StateId{!grows}, StateId{grows});
    }
  }

  // The game's loop.
  void Play(const std::vector<ChunkPos>& order, PositionGenerator& generator,
            std::vector<BlockPos>& hits) {
    for (const ChunkPos pos : order) {
      const auto ticks = [&] { return ticking.contains(pos); };
      for (int section = 0; section < kSections; ++section) {
        if (layers_[pos.x][section] == 0 || !ticks()) continue;
        for (int i = 0; i < 3; ++i) {
          const int cell = generator.NextCell();
          if (Blocks()(pos, section)(cell) == 0 || !ticks()) continue;
          hits.push_back(tracker.height().BlockAt(pos, section, cell));
          MayChange();
        }
      }
    }
  }

  std::set<ChunkPos> ticking;
  Tracker tracker{
      *WorldHeight::Create(0, kSections),
      Facts(2, [](StateId state) { return TickFlags{state == 1}; })};

 private:
  void Load(int x) {
    for (int& layers : layers_[x]) layers = static_cast<int>(random_.Below(2));
    loaded_[x] = true;
    ticking.insert({x, 0});
    ASSERT_TRUE(tracker.ChunkLoaded({x, 0}, true).ok());
  }

  internal::Random random_;
  std::array<std::array<int, kSections>, kWidth> layers_ = {};
  std::array<bool, kWidth> loaded_ = {};
};

TEST(WideSequence, EqualsTheGamesLoopWhileHandlersChangeTheWorld) {
  WideWorld game(1);
  WideWorld ours(1);
  SequencePicker picker(ours.tracker, 1);
  PositionGenerator generator;
  for (int pass = 0; pass < 600; ++pass) {
    // The engine's own order, when it gives one, has idle chunks and repeats.
    const bool own_order = pass / 20 % 2 == 0;
    std::vector<ChunkPos> order(std::from_range, game.tracker.ticking_chunks());
    if (!own_order) {
      order.clear();
      for (int i = 0; i < 450; ++i)
        order.push_back({i * 7 % WideWorld::kWidth, 0});
    }
    std::vector<BlockPos> expected;
    game.Play(order, generator, expected);
    std::vector<BlockPos> hits;
    const auto handler = [&](TickedBlock hit) {
      hits.push_back(hit.pos);
      ours.MayChange();
    };
    ASSERT_TRUE(picker
                    .Tick(
                        ours.Blocks(), 3, handler,
                        [](ChunkPos, PositionGenerator&) {},
                        own_order ? std::nullopt : SequencePicker::Order(order))
                    .ok());
    ASSERT_EQ(hits, expected) << "pass " << pass;
    ASSERT_EQ(picker.generator().value, generator.value);
    if (pass % 50 != 0) continue;
    const absl::Status check =
        CheckTracker(ours.tracker, ours.Blocks(),
                     std::vector(std::from_range, game.ticking));
    ASSERT_TRUE(check.ok()) << check;
  }
}

}  // namespace

}  // namespace randomtick
