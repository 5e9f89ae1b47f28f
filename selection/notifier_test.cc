#include "randomtick/selection/notifier.h"

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "randomtick/base/random.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/examine.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"

namespace randomtick {
namespace {

enum State : uint8_t { kAir, kPlant, kDirt, kStateCount };
constexpr ChunkPos kChunk = {0, 0};
constexpr BlockPos kBlock = {5, 0, 5};

// One chunk of one section, with both pickers and a selection.
class NotifierTest : public testing::Test {
 protected:
  NotifierTest() {
    EXPECT_TRUE(tracker_.ChunkLoaded(kChunk, true).ok());
    EXPECT_TRUE(tracker_.Select(*this).ok());
    EXPECT_EQ(Check(), "");
  }

  StateId Write(BlockPos pos, State state) {
    return std::exchange(cells_[CellOf(pos)], state);
  }

  ExaminedChunk ExamineChunk() const {
    return tracker_.examiner()
        .Examine([this](int section) { return (*this)(kChunk, section); })
        .value();
  }

  std::string Check() const {
    return std::string(CheckTracker(tracker_, *this, ticking_).message());
  }

  // The plant rests unless dirt is above it.
  void SetRestRule() {
    const Waker waker = {{.y = {1, 1}}, [](StateId id) { return id == kDirt; }};
    tracker_.SetRestRules(
        RestRules::Create(kStateCount,
                          {{[](StateId id) { return id == kPlant; }, {waker}}})
            .value());
  }

  // Each awake block gets 40 hits on average.
  std::vector<TickedBlock> Tick() {
    std::vector<TickedBlock> hits;
    EXPECT_TRUE(sampled_
                    .Tick(*this, 40 * kSectionCells,
                          [&](TickedBlock hit) { hits.push_back(hit); })
                    .ok());
    return hits;
  }

  std::array<uint8_t, kSectionCells> cells_ = {};
  std::vector<ChunkPos> ticking_ = {kChunk};
  Tracker tracker_{
      *WorldHeight::Create(0, 1),
      Facts(kStateCount, [](StateId id) { return TickFlags{id == kPlant}; })};
  SampledPicker sampled_{tracker_, 1};
  SequencePicker sequence_{tracker_, 1};
  NotificationQueue queue_ = tracker_.queue();

 public:
  ArrayView<uint8_t> operator()(ChunkPos /*chunk*/, int /*section*/) const {
    return {cells_};
  }
};

TEST_F(NotifierTest, AQueuedWritePrecedesALaterReload) {
  for (Notifier* notifier : std::array<Notifier*, 2>{&queue_, &tracker_}) {
    queue_.BlockChanged(kBlock, kPlant, kAir);
    Write(kBlock, kPlant);
    ASSERT_TRUE(notifier->ChunkLoaded(kChunk, ExamineChunk()).ok());
    EXPECT_FALSE(Tick().empty());
    EXPECT_EQ(Check(), "");
  }
}

// As from an engine with its own queue of writes.
TEST_F(NotifierTest, ADirectWriteThatPredatesAnExaminedChunkRemovesNoCell) {
  Write(kBlock, kPlant);
  ASSERT_TRUE(tracker_.ChunkLoaded(kChunk, ExamineChunk()).ok());
  tracker_.BlockChanged(kBlock, kPlant, kAir);
  EXPECT_FALSE(Tick().empty());
  EXPECT_EQ(Check(), "");
}

TEST_F(NotifierTest, AWriteAfterAnExaminedChunkCausesNoRescan) {
  SetRestRule();
  Write({5, 1, 5}, kDirt);
  ASSERT_TRUE(tracker_.ChunkLoaded(kChunk, ExamineChunk()).ok());
  tracker_.BlockChanged(kBlock, Write(kBlock, kPlant), kPlant);
  // A rescan would find this cell, whose write is not reported.
  Write({9, 0, 9}, kPlant);
  Write({9, 1, 9}, kDirt);
  const std::vector<TickedBlock> hits = Tick();
  ASSERT_FALSE(hits.empty());
  for (const TickedBlock& hit : hits) EXPECT_EQ(hit.pos, kBlock);
}

TEST_F(NotifierTest, DeferredHitsFollowTheirChunk) {
  cells_.fill(kPlant);
  std::array<int, 2> handles;
  const auto count_hits = [&](int* handle, Pass result) {
    int hit_count = 0;
    EXPECT_TRUE(sampled_
                    .Tick(*this, 10,
                          [&](TickedBlock hit) {
                            EXPECT_EQ(hit.handle, handle);
                            ++hit_count;
                            return result;
                          })
                    .ok());
    return hit_count;
  };
  ASSERT_TRUE(tracker_.ChunkLoaded(kChunk, {.handle = &handles[0]}).ok());
  EXPECT_EQ(count_hits(&handles[0], Pass::kStop), 1);
  ASSERT_TRUE(queue_.ChunkLoaded(kChunk, {.handle = &handles[1]}).ok());
  EXPECT_EQ(count_hits(&handles[1], Pass::kContinue), 10);
  EXPECT_EQ(count_hits(&handles[1], Pass::kStop), 1);
  ASSERT_TRUE(tracker_.ChunkUnloaded(kChunk).ok());
  EXPECT_EQ(count_hits(nullptr, Pass::kContinue), 0);
}

TEST_F(NotifierTest, MergedWritesNeedNoOldState) {
  for (const bool has_rules : {false, true}) {
    if (has_rules) SetRestRule();
    Write({5, 1, 5}, kDirt);
    // The section is read between two writes whose net effect is nothing.
    for (const auto& [between, last] :
         {std::pair(kAir, kPlant), {kPlant, kAir}}) {
      Write(kBlock, between);
      ASSERT_TRUE(tracker_.SectionReplaced(kChunk, 0).ok());
      EXPECT_EQ(Check(), "");
      Write(kBlock, last);
      tracker_.BlockChanged(kBlock, last);
      EXPECT_EQ(Tick().empty(), last == kAir);
      EXPECT_EQ(Check(), "");
    }
  }
}

TEST_F(NotifierTest, TheAuditBlamesNoRuleForAPendingNotification) {
  SetRestRule();
  sampled_.SetAudit(true);
  Write(kBlock, kPlant);
  EXPECT_TRUE(Tick().at(0).resting);
  // Another thread has written the waker, and has yet to report it.
  Write({5, 1, 5}, kDirt);
  const std::vector<TickedBlock> hits = Tick();
  ASSERT_FALSE(hits.empty());
  for (const TickedBlock& hit : hits) EXPECT_FALSE(hit.resting);
}

TEST_F(NotifierTest, AQueuedUnloadEndsTheHitsOfARunningPass) {
  cells_.fill(kPlant);
  ASSERT_TRUE(tracker_.SectionReplaced(kChunk, 0).ok());
  int hit_count = 0;
  ASSERT_TRUE(sampled_
                  .Tick(*this, 10,
                        [&](TickedBlock /*hit*/) {
                          ++hit_count;
                          EXPECT_TRUE(queue_.ChunkUnloaded(kChunk).ok());
                        })
                  .ok());
  EXPECT_EQ(hit_count, 1);
}

TEST_F(NotifierTest, TheQueueRejectsOnlyWhatNoTrackerStateAllows) {
  EXPECT_TRUE(queue_.ChunkUnloaded({9, 9}).ok());
  EXPECT_TRUE(queue_.SectionReplaced({9, 9}, 0).ok());
  EXPECT_FALSE(queue_.SectionReplaced(kChunk, 1).ok());
  EXPECT_FALSE(queue_.ChunkLoaded({1 << 28, 0}).ok());
  EXPECT_EQ(Check(), "");
}

TEST_F(NotifierTest, AWritePastTheQueuesLimitIsNotLost) {
  for (int i = 0; i < 1 << 20; ++i) queue_.BlockChanged({0, 0, 0}, kAir);
  queue_.BlockChanged(kBlock, Write(kBlock, kPlant), kPlant);
  EXPECT_EQ(Check(), "");
  EXPECT_FALSE(Tick().empty());
}

TEST_F(NotifierTest, TheQueueMayOutliveItsTracker) {
  NotificationQueue queue =
      Tracker(tracker_.height(), tracker_.facts()).queue();
  queue.BlockChanged(kBlock, kPlant);
  EXPECT_TRUE(queue.ChunkLoaded(kChunk, ExamineChunk()).ok());
}

TEST_F(NotifierTest, ThreadsWriteAndReloadDuringPasses) {
  SetRestRule();
  std::mutex mutex;  // Guards `cells_`.
  const auto copy_section = [&](ChunkPos /*chunk*/, int /*section*/) {
    const std::lock_guard lock(mutex);
    return [cells = cells_](int cell) -> StateId { return cells[cell]; };
  };
  const Examiner examiner = tracker_.examiner();
  std::atomic<int> running_count = 2;
  const auto edit = [&](uint64_t seed) {
    internal::Random random(seed);
    for (int i = 0; i < 20000; ++i) {
      const std::lock_guard lock(mutex);
      const BlockPos pos =
          tracker_.height().BlockAt(kChunk, 0, random.Below(512));
      const auto state = static_cast<State>(random.Below(kStateCount));
      const StateId before = Write(pos, state);
      if (i % 500 == 0) {
        EXPECT_TRUE(queue_
                        .ChunkLoaded(kChunk, examiner
                                                 .Examine([&](int) {
                                                   return ArrayView<uint8_t>{
                                                       cells_};
                                                 })
                                                 .value())
                        .ok());
      } else {
        i % 2 == 0 ? queue_.BlockChanged(pos, state)
                   : queue_.BlockChanged(pos, before, state);
      }
    }
    --running_count;
  };
  const std::jthread first(edit, 1);
  const std::jthread second(edit, 2);
  while (running_count > 0) {
    ASSERT_TRUE(sampled_.Tick(copy_section, 40, [](TickedBlock) {}).ok());
    ASSERT_TRUE(sequence_.Tick(copy_section, 40, [](TickedBlock) {}).ok());
    ASSERT_TRUE(tracker_.Select(copy_section).ok());
  }
  EXPECT_EQ(Check(), "");
}

}  // namespace
}  // namespace randomtick
