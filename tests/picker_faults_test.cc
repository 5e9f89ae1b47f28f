// Faults in picking that other engines have shipped, and both pickers'
// contract.

#include <functional>
#include <limits>
#include <stdexcept>
#include <vector>

#include "absl/status/status.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/world.h"

namespace randomtick::test {
namespace {

constexpr StateId kAir = 0;
constexpr StateId kGrass = 1;
constexpr StateId kLava = 2;
constexpr ChunkPos kChunk = {-1875000, 1874999};

template <class Picker>
class Picking : public testing::Test {
 protected:
  Picking() {
    EXPECT_TRUE(world_.Load(kChunk, Chunk(world_.height(), kAir)).ok());
    world_.SetForced(kChunk, true);
  }
  void TearDown() override {
    const absl::Status status = CheckTracker(
        selector_.tracker(), selector_.blocks(), world_.ticking_positions());
    EXPECT_TRUE(status.ok()) << status;
  }

  void Fill(int section, StateId state) {
    EXPECT_TRUE(world_.ReplaceSection(kChunk, section, Section(state)).ok());
  }

  // The hits of one pass, with `act` run after each.
  std::vector<TickedBlock> Tick(
      int speed,
      const std::function<void(TickedBlock)>& act = [](TickedBlock) {}) {
    std::vector<TickedBlock> hits;
    const absl::Status status = picker_.Tick(speed, [&](TickedBlock hit) {
      hits.push_back(hit);
      act(hit);
    });
    EXPECT_TRUE(status.ok()) << status;
    return hits;
  }

  World world_;
  TrackedSelector selector_{world_, Facts(3, [](StateId state) {
                              return TickFlags{state != kAir, state == kLava};
                            })};
  WorldPicker<Picker> picker_{selector_, 1};
};

using Pickers = testing::Types<SequencePicker, SampledPicker>;
TYPED_TEST_SUITE(Picking, Pickers);

TYPED_TEST(Picking, TheSpeedMayChangeBetweenTicks) {
  this->Fill(0, kGrass);
  for (const int speed : {0, 1, 100, 3, 5000, 0})
    EXPECT_EQ(this->Tick(speed).size(), speed);
  EXPECT_EQ(this->picker_.Tick(-1, [](TickedBlock) { FAIL(); }).code(),
            absl::StatusCode::kInvalidArgument);
}

TYPED_TEST(Picking, TheGreatestSpeedNeedsNoBufferAndCanBeStopped) {
  for (int section = 0; section < 24; ++section) this->Fill(section, kGrass);
  int hits = 0;
  EXPECT_TRUE(this->picker_
                  .Tick(std::numeric_limits<int>::max(),
                        [&](TickedBlock) {
                          return ++hits < 5000 ? Pass::kContinue : Pass::kStop;
                        })
                  .ok());
  EXPECT_EQ(hits, 5000);
}

TYPED_TEST(Picking, ARemovedBlockIsNotDeliveredAgain) {
  const BlockPos lone = this->world_.height().BlockAt(kChunk, 3, 1234);
  ASSERT_TRUE(this->world_.SetBlock(lone, kGrass).ok());
  const auto hits =
      this->Tick(std::numeric_limits<int>::max(), [&](TickedBlock hit) {
        ASSERT_TRUE(this->world_.SetBlock(hit.pos, kAir).ok());
      });
  EXPECT_THAT(hits,
              testing::ElementsAre(TickedBlock{lone, kGrass, true, false}));
}

TYPED_TEST(Picking, AHandlerSeesTheStateOfThatMoment) {
  this->Fill(0, kGrass);
  const auto hits = this->Tick(3, [&](TickedBlock) { this->Fill(0, kLava); });
  ASSERT_EQ(hits.size(), 3);
  EXPECT_FALSE(hits[0].fluid_ticks);
  EXPECT_EQ(hits[2], (TickedBlock{hits[2].pos, kLava, true, true}));
}

TYPED_TEST(Picking, AHandlerMayEndItsOwnSectionChunkOrFacts) {
  const std::vector<std::function<void(TickedBlock)>> endings = {
      [&](TickedBlock) { this->Fill(0, kAir); },
      [&](TickedBlock) {
        ASSERT_TRUE(
            this->world_.Load(kChunk, Chunk(this->world_.height(), kAir)).ok());
      },
      [&](TickedBlock) { ASSERT_TRUE(this->world_.Unload(kChunk).ok()); },
      [&](TickedBlock) {
        ASSERT_TRUE(this->world_.UpdateLight(kChunk, false).ok());
      },
      [&](TickedBlock) {
        this->selector_.SetFacts(Facts(3, [](StateId) { return TickFlags(); }));
      }};
  for (const auto& ending : endings) {
    ASSERT_TRUE(
        this->world_.Load(kChunk, Chunk(this->world_.height(), kAir)).ok());
    this->Fill(0, kGrass);
    EXPECT_EQ(this->Tick(100, ending).size(), 1);
  }
}

TYPED_TEST(Picking, PositionsStayRightAfterThePass) {
  this->Fill(0, kGrass);
  this->Fill(23, kLava);
  const std::vector<TickedBlock> hits = this->Tick(500);
  EXPECT_EQ(hits.size(), 1000);
  for (const TickedBlock& hit : hits)
    EXPECT_EQ(this->world_.GetBlock(hit.pos).value(), hit.state);
}

TYPED_TEST(Picking, ANestedPassIsAnErrorButASelectionIsNot) {
  this->Fill(0, kGrass);
  const auto hits = this->Tick(3, [&](TickedBlock) {
    EXPECT_EQ(this->picker_.Tick(1, [](TickedBlock) { FAIL(); }).code(),
              absl::StatusCode::kFailedPrecondition);
    this->Fill(0, kGrass);
    EXPECT_TRUE(this->selector_.Select().ok());
  });
  EXPECT_EQ(hits.size(), 3);
}

TYPED_TEST(Picking, AThrowLeavesThePickerUsable) {
  this->Fill(0, kGrass);
  const auto fill_and_throw = [&](TickedBlock) {
    this->Fill(1, kGrass);
    throw std::runtime_error("from a handler");
  };
  EXPECT_THROW(this->Tick(3, fill_and_throw), std::runtime_error);
  EXPECT_EQ(this->Tick(3).size(), 6);
}

TYPED_TEST(Picking, APickerMayJoinLate) {
  this->Fill(0, kGrass);
  EXPECT_EQ(this->Tick(3).size(), 3);
  WorldPicker<TypeParam> second(this->selector_, 2);
  int hits = 0;
  EXPECT_TRUE(second.Tick(3, [&](TickedBlock) { ++hits; }).ok());
  EXPECT_EQ(hits, 3);
  EXPECT_EQ(this->Tick(3).size(), 3);
}

}  // namespace

}  // namespace randomtick::test
