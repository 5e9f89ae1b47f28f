// Promises about allocation and size.

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include "gtest/gtest.h"
#include "randomtick/bench/allocations.h"
#include "randomtick/bench/scenes/fixtures.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/selection/cached.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/world.h"

namespace randomtick::bench {
namespace {

class Memory : public testing::Test {
 protected:
  void LoadAll() {
    ASSERT_TRUE(world_.SetPlayer(0, scene_.players[0]).ok());
    for (const auto [pos, column] : scene_.chunks)
      ASSERT_TRUE(world_.Load(pos, DeepCopy(scene_.columns[column])).ok());
  }
  // Adds or removes ticking blocks in every chunk, with no change of width.
  void Flip(bool ticking) {
    for (const auto [pos, column] : scene_.chunks) {
      ASSERT_TRUE(world_
                      .SetBlock(scene_.height.BlockAt(pos, 0, 5),
                                ticking ? scene_.states.grass : 0)
                      .ok());
      ASSERT_TRUE(world_
                      .SetBlock(scene_.height.BlockAt(pos, 3, 4095),
                                ticking ? scene_.states.grass : 1)
                      .ok());
    }
  }

  StateCatalog catalog_ = StateCatalog::Load().value();
  Scene scene_ = MakeFixture("sparse", catalog_, 8).value();
  World world_;
};

TEST_F(Memory, ChunksStayNearTheGamesLayout) {
  for (const char* name : {"sparse", "dense"}) {
    const Chunk column = MakeFixture(name, catalog_, 0)->columns[0];
    const AllocationCounter counter;
    const Arc<Chunk> chunk(DeepCopy(column));
    EXPECT_LE(counter.held_bytes(), GameLayoutBytes(column) * 5 / 4) << name;
  }
}

TEST_F(Memory, TrackedStaysSmallWhenNobodySelects) {
  auto selector = std::make_unique<TrackedSelector>(world_, scene_.facts);
  LoadAll();
  ASSERT_TRUE(selector->Select().ok());
  for (int i = 0; i < 50; ++i) Flip(i % 2 == 0);
  const AllocationCounter counter;
  selector.reset();
  EXPECT_LE(-counter.held_bytes(), 13 * 1024);
}

TEST_F(Memory, TrackedNeitherAllocatesNorMovesChunks) {
  LoadAll();
  TrackedSelector selector(world_, scene_.facts);
  ASSERT_TRUE(selector.Select().ok());
  const AllocationCounter counter;
  for (int i = 0; i < 4; ++i) {
    Flip(i % 2 == 0);
    ASSERT_TRUE(world_.UpdateLight({0, 0}, true).ok());
    ASSERT_TRUE(selector.Select().ok());
  }
  EXPECT_EQ(counter.allocations(), 0);
}

TEST_F(Memory, WeakHandlesPinOnlyWrappers) {
  const AllocationCounter counter;
  LoadAll();
  CachedSelector cached(world_, scene_.facts);
  ASSERT_TRUE(cached.Select().ok());
  const int64_t loaded = counter.held_bytes();
  for (const auto [pos, column] : scene_.chunks)
    ASSERT_TRUE(world_.Unload(pos).ok());
  const int64_t pinned = counter.held_bytes();
  EXPECT_LT(pinned, loaded / 50);
  ASSERT_TRUE(cached.Select().ok());
  EXPECT_LT(counter.held_bytes(), pinned - 289 * int64_t{sizeof(Chunk)});
}

template <class Picker>
class PickerMemory : public Memory {};
using Pickers = testing::Types<SequencePicker, SampledPicker>;
TYPED_TEST_SUITE(PickerMemory, Pickers);

TYPED_TEST(PickerMemory, AWarmTickDoesNotAllocate) {
  this->LoadAll();
  TrackedSelector selector(this->world_, this->scene_.facts);
  WorldPicker<TypeParam> picker(selector, 1);
  int hits = 0;
  const auto tick_twice = [&](int speed) {
    for (const bool ticking : {true, false}) {
      bool flipped = false;
      ASSERT_TRUE(picker
                      .Tick(speed,
                            [&](TickedBlock) {
                              ++hits;
                              if (!std::exchange(flipped, true))
                                this->Flip(ticking);
                            })
                      .ok());
      if (!flipped) this->Flip(ticking);
    }
  };
  for (int warm_up = 0; warm_up < 2; ++warm_up) tick_twice(1000);
  const AllocationCounter counter;
  // Long enough for every chunk to have its upkeep.
  for (int i = 0; i < 600; ++i) tick_twice(3);
  EXPECT_GT(hits, 0);
  EXPECT_EQ(counter.allocations(), 0);
}

// An engine whose chunks all have one layer of grass.
template <class Picker>
class Meadow {
 public:
  Meadow(int side, bool resting) {
    const auto is_grass = [](StateId state) { return state == 1; };
    const auto is_dirt = [](StateId state) { return state == 2; };
    if (resting) {
      tracker.SetRestRules(*RestRules::Create(
          3, {{is_grass, {{{{-1, 1}, {-3, 1}, {-1, 1}}, is_dirt}}}}));
    }
    for (int i = 0; i < side * side; ++i)
      EXPECT_TRUE(tracker.ChunkLoaded({i % side, i / side}, {true, this}).ok());
    Tick(1, [](TickedBlock) {});
  }

  void Tick(int passes, auto handler, int speed = 3) {
    static constexpr auto kCells = [] {
      std::array<uint8_t, kSectionCells> cells = {};
      std::fill_n(cells.begin(), 256, 1);
      return cells;
    }();
    const auto blocks = [](ChunkPos, int) {
      return ArrayView<uint8_t>{kCells};
    };
    for (int i = 0; i < passes; ++i) {
      ASSERT_TRUE(picker_.Tick(blocks, speed, handler).ok());
    }
    ASSERT_TRUE(tracker.Select(blocks).ok());
  }

  Tracker tracker{*WorldHeight::Create(0, 1), Facts(3, [](StateId state) {
                    return TickFlags{state == 1};
                  })};

 private:
  Picker picker_{tracker, 1};
};

TYPED_TEST(PickerMemory, ABusyChunkGivesBackItsRoom) {
  const StateId grass = this->scene_.states.grass;
  ASSERT_TRUE(
      this->world_.Load({0, 0}, Chunk(this->world_.height(), grass)).ok());
  this->world_.SetForced({0, 0}, true);
  TrackedSelector selector(this->world_, this->scene_.facts);
  WorldPicker<TypeParam> picker(selector, 1);
  const auto tick_and_flip = [&](int pass) {
    ASSERT_TRUE(picker.Tick(1, [](TickedBlock) {}).ok());
    ASSERT_TRUE(
        this->world_
            .SetBlock({0, pass % 24 * 16 - 64, 0}, pass / 24 % 2 * grass)
            .ok());
  };
  for (int pass = 0; pass < 25; ++pass) tick_and_flip(pass);
  ASSERT_TRUE(picker.Tick(1, [](TickedBlock) {}).ok());
  for (int section = 0; section < 24; ++section) {
    ASSERT_TRUE(this->world_.ReplaceSection({0, 0}, section, Section(0)).ok());
  }
  const AllocationCounter counter;
  for (int pass = 0; pass < 1200; ++pass) tick_and_flip(pass * 24);
  // Each of the 23 sections that stay empty had a bitmap, or a longer list.
  EXPECT_LT(counter.held_bytes(), -16 * 512);
}

TYPED_TEST(PickerMemory, FollowsTheWorldDown) {
  for (const bool resting : {false, true}) {
    const AllocationCounter counter;
    const auto small = std::make_unique<Meadow<TypeParam>>(17, resting);
    const int64_t fresh = counter.held_bytes();
    const auto large = std::make_unique<Meadow<TypeParam>>(90, resting);
    const int64_t unedited = counter.held_bytes() - fresh;
    large->Tick(
        2,
        [&](TickedBlock hit) {
          large->tracker.BlockChanged(hit.pos, 1, 0);
          large->tracker.BlockChanged(hit.pos, 0, 1);
        },
        /*speed=*/50);
    EXPECT_LT(counter.held_bytes() - fresh, unedited * 11 / 10);
    for (int i = 0; i < 90 * 90; ++i) {
      if (i % 90 >= 17 || i / 90 >= 17) {
        ASSERT_TRUE(large->tracker.ChunkUnloaded({i % 90, i / 90}).ok());
      }
    }
    // The world stays busy.
    large->Tick(1, [](TickedBlock) {});
    for (int pass = 0; pass < 1200; ++pass) {
      large->tracker.BlockChanged({0, 0, 0}, 0, 1);
      large->Tick(1, [](TickedBlock) {});
    }
    EXPECT_LT(counter.held_bytes() - fresh, fresh * 3 / 2) << resting;
  }
}

}  // namespace

}  // namespace randomtick::bench
