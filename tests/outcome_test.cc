// Compares the outcomes of chains of ticks with the game's, at any speed.
//
// Each column of a section has one block that can act, and its action passes
// that role to the block above. In the game a column therefore advances
// Binomial(trials, 1 / 4096) times, however the trials are split into passes.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "randomtick/bindings/c/support/from_cpp.h"
#include "randomtick/randomtick.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"

namespace randomtick::test {
namespace {

enum State : uint8_t { kAir, kPlant, kStalk, kStateCount };
constexpr int kChunkCount = 100;
constexpr int kLayer = 256;

enum class Process : uint8_t {
  kGrowth,  // A plant below air grows: a new block starts to tick.
  kAgeing,  // A plant above a stalk becomes one: a resting block wakes.
};
enum class Interface : uint8_t { kCpp, kCSampled, kCSequence };

class Outcome
    : public testing::TestWithParam<std::tuple<Process, Interface, bool>> {
 protected:
  void ResetBlocks() {
    for (auto& cells : chunks_) {
      for (int cell = 0; cell < kSectionCells; ++cell)
        cells[cell] = cell < kLayer ? (grows_ ? kPlant : kStalk)
                                    : (grows_ ? kAir : kPlant);
    }
    action_count_ = 0;
  }

  std::optional<RestRules> GetRules() const {
    if (!std::get<bool>(GetParam())) return std::nullopt;
    const int dy = grows_ ? 1 : -1;
    const Waker waker = {{.y = {dy, dy}}, [this](StateId id) {
                           return id == (grows_ ? kAir : kStalk);
                         }};
    return RestRules::Create(
               kStateCount,
               {{[](StateId id) { return id == kPlant; }, {waker}}})
        .value();
  }

  // It reads the block again, because an earlier hit of a batch may replace it.
  void HandleHit(BlockPos pos, auto notify) {
    auto& cells = chunks_[ChunkOf(pos).x];
    const int cell = CellOf(pos);
    if (cells[cell] != kPlant ||
        (grows_ ? pos.y == 15 || cells[cell + kLayer] != kAir
                : cells[cell - kLayer] != kStalk))
      return;
    ++action_count_;
    notify(pos, std::exchange(cells[cell], kStalk), kStalk);
    if (grows_)
      notify({pos.x, pos.y + 1, pos.z},
             std::exchange(cells[cell + kLayer], kPlant), kPlant);
  }

  void RunCpp(int speed, int pass_count) {
    Tracker tracker(*WorldHeight::Create(0, 1), facts_);
    tracker.SetRestRules(GetRules());
    SampledPicker picker(tracker, speed);
    for (int x = 0; x < kChunkCount; ++x)
      ASSERT_TRUE(tracker.ChunkLoaded({x, 0}, true).ok());
    const auto blocks = [this](ChunkPos pos, int /*section*/) {
      return ArrayView<uint8_t>{chunks_[pos.x]};
    };
    const auto handler = [&](TickedBlock hit) {
      HandleHit(hit.pos, [&](BlockPos pos, StateId before, StateId after) {
        tracker.BlockChanged(pos, before, after);
      });
    };
    for (int pass = 0; pass < pass_count; ++pass)
      ASSERT_TRUE(picker.Tick(blocks, speed, handler).ok());
  }

  void RunC(int32_t kind, int speed, int pass_count) {
    const randomtick_tracker_def def = {sizeof def, 0, 1, facts_.table(),
                                        facts_.size()};
    randomtick_tracker* tracker = nullptr;
    randomtick_picker* picker = nullptr;
    ASSERT_EQ(randomtick_tracker_create(&def, &tracker), RANDOMTICK_OK);
    ASSERT_EQ(randomtick_picker_create(tracker, kind, speed, &picker),
              RANDOMTICK_OK);
    ASSERT_TRUE(c::SetRules(tracker, GetRules()).ok());
    for (int x = 0; x < kChunkCount; ++x) {
      randomtick_set_ticking(tracker, {x, 0}, true);
      randomtick_chunk_loaded(tracker, {x, 0}, chunks_[x].data(), nullptr);
    }
    const randomtick_storage storage = {
        [](void*, randomtick_chunk_pos, int32_t, void* handle,
           randomtick_view* view) {
          c::Describe(
              ArrayView<uint8_t>{std::span<const uint8_t, kSectionCells>(
                  static_cast<uint8_t*>(handle), kSectionCells)},
              *view);
          return true;
        },
        nullptr};
    const randomtick_pass_def pass_def = {sizeof pass_def, speed, 0, nullptr,
                                          0};
    std::vector<randomtick_hit> hits(100000);
    for (int pass = 0; pass < pass_count; ++pass) {
      ASSERT_EQ(randomtick_pass_begin(picker, storage, &pass_def),
                RANDOMTICK_OK);
      for (size_t count = 1; count != 0;) {
        ASSERT_EQ(randomtick_pass_next(picker, storage, hits.data(),
                                       hits.size(), sizeof hits[0], &count),
                  RANDOMTICK_OK);
        for (const randomtick_hit& hit : std::span(hits).first(count)) {
          HandleHit({hit.pos.x, hit.pos.y, hit.pos.z},
                    [&](BlockPos pos, StateId before, StateId after) {
                      randomtick_block_changed(tracker, {pos.x, pos.y, pos.z},
                                               before, after);
                    });
        }
      }
      randomtick_pass_end(picker);
    }
    randomtick_picker_destroy(picker);
    randomtick_tracker_destroy(tracker);
  }

  const bool grows_ = std::get<Process>(GetParam()) == Process::kGrowth;
  const Facts facts_{kStateCount,
                     [](StateId id) { return TickFlags{id == kPlant}; }};
  std::vector<std::array<uint8_t, kSectionCells>> chunks_{kChunkCount};
  int action_count_ = 0;
};

TEST_P(Outcome, IsTheGamesAtEverySpeed) {
  constexpr int kTrialCount = 12000;
  for (const int speed : {3, 20, 1000, 4000, kTrialCount}) {
    ResetBlocks();
    const Interface interface = std::get<Interface>(GetParam());
    interface == Interface::kCpp
        ? RunCpp(speed, kTrialCount / speed)
        : RunC(interface == Interface::kCSampled ? RANDOMTICK_PICKER_SAMPLED
                                                 : RANDOMTICK_PICKER_SEQUENCE,
               speed, kTrialCount / speed);
    const double expected =
        1.0 * kChunkCount * kLayer * kTrialCount / kSectionCells;
    // The standard deviation is 0.37%.
    EXPECT_NEAR(action_count_ / expected, 1, 0.015) << "speed " << speed;
  }
}

const auto kProcesses = testing::Values(Process::kGrowth, Process::kAgeing);
INSTANTIATE_TEST_SUITE_P(Sampled, Outcome,
                         testing::Combine(kProcesses,
                                          testing::Values(Interface::kCpp,
                                                          Interface::kCSampled),
                                          testing::Bool()));
INSTANTIATE_TEST_SUITE_P(
    Sequence, Outcome,
    testing::Combine(kProcesses, testing::Values(Interface::kCSequence),
                     testing::Values(false)));

}  // namespace
}  // namespace randomtick::test
