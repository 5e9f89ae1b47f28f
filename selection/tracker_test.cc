#include "randomtick/selection/tracker.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/examine.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/height.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

using testing::HasSubstr;

Facts Ticking(StateId ticking) {
  return {4, [ticking](StateId state) { return TickFlags{state == ticking}; }};
}

// An engine with one chunk of one section.
class Engine : public testing::Test {
 protected:
  Engine() { EXPECT_TRUE(tracker_.ChunkLoaded(ticking_[0], true).ok()); }

  auto blocks() {
    return [this](ChunkPos, int) {
      ++reads_;
      return ArrayView<uint8_t>{cells_};
    };
  }
  bool Eligible() {
    return tracker_.Select(blocks()).value()[0].sections.contains(0);
  }
  std::string Check() {
    return std::string(CheckTracker(tracker_, blocks(), ticking_).message());
  }

  std::array<uint8_t, kSectionCells> cells_ = {};
  std::vector<ChunkPos> ticking_ = {{2, -1}};
  Tracker tracker_{*WorldHeight::Create(16, 1), Ticking(1)};
  int reads_ = 0;
};

TEST_F(Engine, BlocksAreReadOnlyWhenNotificationsCannotTell) {
  EXPECT_FALSE(Eligible());
  cells_[0] = 1;
  tracker_.BlockChanged({32, 16, -16}, 0, 1);
  EXPECT_TRUE(tracker_.SetTicking({2, -1}, false).ok());
  EXPECT_TRUE(tracker_.SetTicking({2, -1}, true).ok());
  EXPECT_TRUE(Eligible());
  EXPECT_EQ(reads_, 1);
}

TEST_F(Engine, ASectionMayBeExaminedOnAnotherThread) {
  cells_[9] = 1;
  absl::StatusOr<ExaminedSection> examined;
  std::thread([&, facts = tracker_.facts()] {
    examined = Examine(ArrayView<uint8_t>{cells_}, facts);
  }).join();
  ASSERT_TRUE(tracker_.SectionReplaced({2, -1}, 0, examined.value()).ok());
  EXPECT_TRUE(Eligible());
  EXPECT_EQ(reads_, 0);

  tracker_.SetFacts(Ticking(2));
  ASSERT_TRUE(tracker_.SectionReplaced({2, -1}, 0, examined.value()).ok());
  EXPECT_FALSE(Eligible());
}

TEST_F(Engine, TheCheckNamesAMissedNotification) {
  EXPECT_FALSE(Eligible());
  EXPECT_EQ(Check(), "");
  cells_[0x123] = 1;
  EXPECT_THAT(Check(),
              HasSubstr("chunk 2,-1, section 0, cell 291 (block 35,17,-14) "
                        "ticks in the engine but not in the index"));
  tracker_.BlockChanged({35, 17, -14}, 0, 1);
  EXPECT_EQ(Check(), "");
  cells_[0x123] = 0;
  EXPECT_THAT(Check(), HasSubstr("no cell ticks"));

  ticking_.push_back({7, 7});
  EXPECT_THAT(Check(), HasSubstr("chunk 7,7 ticks in the engine"));
  ticking_.clear();
  EXPECT_THAT(Check(), HasSubstr("chunk 2,-1 ticks in the index"));
}

TEST_F(Engine, WithAPickerTheCheckSeesEveryCell) {
  const SampledPicker picker(tracker_, 1);
  cells_[4] = cells_[5] = 1;
  EXPECT_EQ(Check(), "");
  cells_[5] = 0;
  EXPECT_THAT(
      Check(),
      HasSubstr(
          "cell 5 (block 37,16,-16) ticks in the index but not in the engine"));
}

TEST_F(Engine, BadNotificationsAreRejected) {
  EXPECT_EQ(tracker_.ChunkUnloaded({0, 0}).message(),
            "chunk 0,0 is not loaded");
  EXPECT_FALSE(tracker_.SetTicking({1 << 28, 0}, true).ok());
  EXPECT_FALSE(tracker_.SectionReplaced({2, -1}, 1).ok());
  EXPECT_FALSE(Eligible());
}

TEST_F(Engine, RemovingOneOfManyBlocksSeldomReadsTheSection) {
  std::fill_n(cells_.begin(), 1000, 1);
  for (int cell = 0; cell < 1000; ++cell) {
    ASSERT_TRUE(Eligible());
    cells_[cell] = 0;
    tracker_.BlockChanged(tracker_.height().BlockAt({2, -1}, 0, cell), 1, 0);
  }
  EXPECT_FALSE(Eligible());
  EXPECT_LT(reads_, 25);
}

TEST_F(Engine, AChunkMayBeToldToTickBeforeItLoads) {
  for (const ChunkPos pos : {ChunkPos{5, 5}, {6, 6}, {7, 7}}) {
    ASSERT_TRUE(tracker_.SetTicking(pos, true).ok());
  }
  ASSERT_TRUE(tracker_.SetTicking({6, 6}, false).ok());
  EXPECT_EQ(Check(), "");
  ASSERT_TRUE(tracker_.ChunkLoaded({5, 5}).ok());
  ASSERT_TRUE(tracker_.ChunkLoaded({6, 6}).ok());
  ASSERT_TRUE(tracker_.ChunkLoaded({7, 7}, false).ok());
  ASSERT_TRUE(tracker_.ChunkLoaded({5, 5}).ok());
  ticking_.push_back({5, 5});
  EXPECT_EQ(Check(), "");
}

TEST_F(Engine, UnloadingAChunkThatHasNotLoadedClearsItsTickingFlag) {
  ASSERT_TRUE(tracker_.SetTicking({5, 5}, true).ok());
  EXPECT_TRUE(tracker_.ChunkUnloaded({5, 5}).ok());
  ASSERT_TRUE(tracker_.ChunkLoaded({5, 5}).ok());
  EXPECT_EQ(Check(), "");
}

TEST_F(Engine, AWholeChunkMayBeExaminedOnAnotherThread) {
  SampledPicker picker(tracker_, 1);
  EXPECT_FALSE(Eligible());
  reads_ = 0;
  cells_.fill(1);
  const auto examine = [&, examiner = tracker_.examiner()] {
    absl::StatusOr<ExaminedChunk> examined;
    std::thread([&] {
      examined =
          examiner.Examine([&](int) { return ArrayView<uint8_t>{cells_}; });
    }).join();
    return std::move(examined).value();
  };
  // A write to the chunk that this one replaces must not reach it.
  tracker_.BlockChanged({32, 16, -16}, 1, 0);
  ASSERT_TRUE(tracker_.ChunkLoaded({2, -1}, examine(), {.handle = this}).ok());
  int hits = 0;
  const auto by_handle = [](ChunkPos, int, void* handle) {
    return [engine = static_cast<decltype(this)>(handle)](int /*cell*/) {
      ++engine->reads_;
      return StateId{1};
    };
  };
  EXPECT_TRUE(Eligible());
  ASSERT_TRUE(
      picker
          .Tick(by_handle, 40,
                [&](TickedBlock hit) { hits += int{hit.handle == this}; })
          .ok());
  EXPECT_EQ(hits, 40);
  EXPECT_EQ(reads_, 40);
  EXPECT_EQ(Check(), "");

  tracker_.SetFacts(Ticking(2));
  ASSERT_TRUE(tracker_.ChunkLoaded({2, -1}, examine()).ok());
  EXPECT_FALSE(Eligible());
}

TEST_F(Engine, TheCheckWorksBeforeTheFirstTick) {
  const SampledPicker picker(tracker_, 1);
  EXPECT_EQ(Check(), "");
  cells_[7] = 1;
  EXPECT_THAT(Check(),
              HasSubstr("cell 7 (block 39,16,-16) ticks in the engine"));
}

TEST_F(Engine, ARepeatedNotificationDoesNotMultiplyABlocksRate) {
  SampledPicker picker(tracker_, 1);
  cells_[0] = 1;
  int hits = 0;
  for (int i = 0; i < 10; ++i) {
    tracker_.BlockChanged({32, 16, -16}, 0, 1);
    ASSERT_TRUE(
        picker.Tick(blocks(), 4096 * 100, [&](TickedBlock) { ++hits; }).ok());
  }
  EXPECT_NEAR(hits, 1000, 130);
}

TEST_F(Engine, APlainReaderCatchesAWrongView) {
  cells_[1] = 2;
  const auto plain = [&](BlockPos pos) { return cells_[CellOf(pos)]; };
  EXPECT_TRUE(CheckTracker(tracker_, blocks(), ticking_, plain).ok());
  const auto bedrock_order = [&](ChunkPos, int) {
    return ArrayView<uint8_t>{cells_, AxisOrder::kXzy};
  };
  EXPECT_THAT(
      CheckTracker(tracker_, bedrock_order, ticking_, plain).message(),
      HasSubstr("cell 1 (block 33,16,-16) is state 2, but its view gives 0"));
}

TEST_F(Engine, AViewThatAHandlerReplacedIsCheckedBeforeItIsRead) {
  SampledPicker picker(tracker_, 1);
  const std::array<StateId, 2> palette = {1, 0};
  std::vector<uint64_t> words(256);
  const auto packed = [&](ChunkPos, int) {
    return PaletteView<uint64_t>{palette, words, {4}};
  };
  const absl::Status status = picker.Tick(packed, 3, [&](TickedBlock) {
    words = std::vector<uint64_t>(1);
    ASSERT_TRUE(tracker_.SectionReplaced({2, -1}, 0).ok());
  });
  EXPECT_THAT(status.message(), HasSubstr("element_count is 1, expected 256"));
}

// Only the check, which reads everything, sees that no index has an entry.
TEST_F(Engine, APaletteWithNothingThatTicksIsNotUnpacked) {
  const std::array<StateId, 2> palette = {0, 2};
  const std::vector<uint64_t> words(256, ~uint64_t{0});
  const auto packed = [&](ChunkPos, int) {
    return PaletteView<uint64_t>{palette, words, {4}};
  };
  EXPECT_TRUE(tracker_.Select(packed).ok());
  EXPECT_THAT(CheckTracker(tracker_, packed, ticking_).message(),
              HasSubstr("cell 0: its index has no palette entry"));
}

TEST(Views, BadCellsAreErrorsAndUnusedEntriesAreNot) {
  std::array<uint32_t, kSectionCells> indices = {};
  const std::array<uint16_t, 3> palette = {0, 1, 4};
  for (const int bits : {2, 12}) {
    const auto examine = [&](uint32_t index) {
      indices[77] = index;
      return Examine(
          PaletteView<uint32_t, uint16_t>{
              palette, Pack<uint32_t>(indices, {bits}), {bits}},
          Ticking(1));
    };
    EXPECT_TRUE(examine(0).ok());
    EXPECT_TRUE(examine(1).ok());
    EXPECT_EQ(examine(2).status().message(),
              "cell 77: state id 4 is out of range: state_count is 4");
    EXPECT_EQ(examine(3).status().message(),
              "cell 77: its index has no palette entry");
  }
  EXPECT_FALSE(Examine(DirectView<uint64_t>{{}, {4}}, Ticking(1)).ok());
  EXPECT_FALSE(Examine(UniformView{4}, Ticking(1)).ok());
}

}  // namespace

}  // namespace randomtick
