// Plays a short history once for each of its allocations, and fails that one.

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <new>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"
#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/cached.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/examine.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/notifier.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/scan.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"
#include "randomtick/tests/support/comparison.h"
#include "randomtick/tests/support/failing_allocator.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/world.h"

namespace randomtick::test {
namespace {

constexpr StateId kGrass = 1;
constexpr StateId kDirt = 2;

Facts Ticking(StateId also) {
  return {100, [also](StateId state) {
            return TickFlags{state == kGrass || state == also};
          }};
}

RestRules GrassRests() {
  return *RestRules::Create(
      100, {{[](StateId state) { return state == kGrass; },
             {{{{-1, 1}, {-3, 1}, {-1, 1}},
               [](StateId state) { return state == kDirt; }}}}});
}

// Each step may be repeated. After one has thrown, the history checks that all
// is whole, takes the step again, and must end as it does without a failure.
template <class History>
void FailEachAllocation() {
  std::optional<uint64_t> expected_digest;
  const int64_t live_at_start = LiveBlocks();
  int64_t nth = 0;
  for (bool has_failed = true; has_failed && !testing::Test::HasFailure();
       ++nth) {
    {
      History history;
      const std::vector<std::function<void()>> steps = history.Steps();
      FailAllocation(nth);
      for (const std::function<void()>& step : steps) {
        try {
          step();
        } catch (const std::bad_alloc&) {
          // The check repairs what it can, so half the runs go without it.
          if (nth % 2 == 0) history.Check();
          step();
        }
      }
      has_failed = !FailureIsPending();
      FailAllocation(0);
      const uint64_t digest = history.Check();
      if (!expected_digest.has_value()) expected_digest = digest;
      EXPECT_EQ(digest, expected_digest) << "allocation " << nth;
    }
    EXPECT_EQ(LiveBlocks(), live_at_start) << "allocation " << nth;
  }
  EXPECT_GT(nth, 100);
}

void ExpectOk(const absl::Status& status) {
  EXPECT_TRUE(status.ok()) << status;
}

class WorldHistory {
 public:
  std::vector<std::function<void()>> Steps() {
    const auto tick = [this] {
      const auto spread = [this](TickedBlock /*hit*/) {
        Write({20, 20, 3}, kGrass);
      };
      ExpectOk(sampled_->Tick(50, spread));
      ExpectOk(sequence_->Tick(50, spread));
      ExpectOk(tracked_->Select().status());
      ExpectOk(cached_.Select().status());
    };
    return {
        [this] { tracked_.emplace(world_, facts_); },
        [this] { sampled_.emplace(*tracked_, 1); },
        [this] { ExpectOk(world_.SetPlayer(1, {{0, 0}, 1})); },
        [this] {
          for (int x = -1; x <= 1; ++x) Load({x, 0});
        },
        [this] { sequence_.emplace(*tracked_, 1); },
        tick,
        [this] { snapshot_ = world_.Snapshot({0, 0}); },
        [this] {
          // The palette widens, and then narrows.
          for (StateId state = 0; state < 20; ++state)
            Write(
                {0, static_cast<int>(state % 16), static_cast<int>(state / 16)},
                state + 2);
          for (int i = 0; i < 20; ++i) Write({0, i % 16, i / 16}, kGrass);
          Write({1, 1, 1}, 0);
          Write({-1, 17, 0}, kGrass);
        },
        tick,
        [this] { tracked_->SetRestRules(GrassRests()); },
        tick,
        [this] {
          ExpectOk(world_.SetBlocks({{{{15, 3, 3}, kDirt},
                                      {{16, 9, 9}, kDirt},
                                      {{-16, 31, 0}, kGrass}}}));
        },
        tick,
        [this] { ExpectOk(world_.ReplaceSection({1, 0}, 1, Section(5))); },
        [this] { ExpectOk(world_.SetPlayer(1, {{2, 0}, 2})); },
        [this] { world_.SetForced({-1, 0}, true); },
        [this] { world_.Unload({0, 0}).IgnoreError(); },
        [this] {
          const Facts facts = Ticking(5);
          tracked_->SetFacts(facts);
          cached_.SetFacts(facts_ = facts);
        },
        tick,
        [this] { Write({20, 20, 3}, kGrass); },
    };
  }

  // Returns a digest of the blocks and of the ticking chunks.
  uint64_t Check() {
    const std::vector<ScannedChunk> scanned = Scan(world_, facts_).value();
    EXPECT_EQ(Copy(cached_.Select().value()), scanned);
    if (tracked_.has_value()) {
      ExpectOk(CheckTracker(tracked_->tracker(), tracked_->blocks(),
                            world_.ticking_positions()));
      EXPECT_EQ(Copy(tracked_->Select().value()), scanned);
    }
    std::vector<uint64_t> contents;
    for (const auto& [pos, sections] : scanned) {
      contents.push_back(absl::HashOf(pos.x, pos.z, sections));
      for (const Section& section : world_.Snapshot(pos)->sections()) {
        for (int cell = 0; cell < kSectionCells; ++cell)
          contents.back() = absl::HashOf(contents.back(), section.Get(cell));
      }
    }
    std::ranges::sort(contents);
    return absl::HashOf(contents);
  }

 private:
  void Load(ChunkPos pos) {
    ExpectOk(world_.Load(pos, Chunk({Section(kGrass), Section(0)})));
  }
  void Write(BlockPos pos, StateId state) {
    ExpectOk(world_.SetBlock(pos, state));
  }

  World world_{*WorldHeight::Create(0, 2)};
  Facts facts_ = Ticking(kGrass);
  CachedSelector cached_{world_, facts_};
  Arc<Chunk> snapshot_;
  std::optional<TrackedSelector> tracked_;
  std::optional<WorldPicker<SampledPicker>> sampled_;
  std::optional<WorldPicker<SequencePicker>> sequence_;
};

// An engine with its own storage, whose world grows and shrinks.
class EngineHistory {
 public:
  static constexpr int kChunks = 48;

  std::vector<std::function<void()>> Steps() {
    const auto tick = [this] {
      const auto write = [this](TickedBlock /*hit*/) { Write(7, kDirt); };
      ExpectOk(sampled_.Tick(blocks_, 9, write));
      ExpectOk(sequence_.Tick(blocks_, 9, write, tracker_.ticking_chunks()));
      ExpectOk(tracker_.Select(blocks_).status());
    };
    return {
        [this] { ExpectOk(tracker_.SetTicking({0, 0}, true)); },
        [this] {
          ExpectOk(tracker_.ChunkLoaded(
              {0, 0},
              tracker_.examiner()
                  .Examine([this](int) { return blocks_({}, 0); })
                  .value(),
              {.handle = this}));
          is_ticking_[0] = true;
        },
        [this] {
          for (int x = 1; x < kChunks; ++x) {
            ExpectOk((x % 2 == 0 ? static_cast<Notifier&>(queue_) : tracker_)
                         .ChunkLoaded({x, 0}, x < 3));
            is_ticking_[x] = x < 3;
          }
        },
        tick,
        [this] {
          for (int cell = 0; cell < 150; ++cell) Write(cell * 27, kGrass);
        },
        tick,
        [this] {
          ExpectOk(tracker_.SectionReplaced(
              {1, 0}, 0, Examine(blocks_({}, 0), tracker_.facts()).value()));
        },
        [this] { tracker_.SetRestRules(GrassRests()); },
        tick,
        [this] {
          for (int x = 2; x < kChunks; ++x) {
            tracker_.ChunkUnloaded({x, 0}).IgnoreError();
            is_ticking_[x] = false;
          }
        },
        [this] { Write(7, kDirt); },
        [this] { Write(15, kDirt); },
        tick,
    };
  }

  // Returns a digest of the selection, and of the blocks that each picker hits.
  uint64_t Check() {
    std::vector<ChunkPos> ticking;
    for (int x = 0; x < kChunks; ++x) {
      if (is_ticking_[x]) ticking.push_back({x, 0});
    }
    ExpectOk(CheckTracker(tracker_, blocks_, ticking));
    uint64_t digest = 0;
    for (const auto& [pos, sections] : Copy(tracker_.Select(blocks_).value()))
      digest += absl::HashOf(pos.x, pos.z, sections);
    // The order of hits depends on the history, but their set does not. At this
    // speed a block is missed with probability e^-20.
    std::set<std::tuple<int, BlockPos, bool>> hits;
    const auto record = [&](int picker) {
      return [&hits, picker](TickedBlock hit) {
        hits.emplace(picker, hit.pos, hit.handle != nullptr);
      };
    };
    sampled_.SetAudit(true);
    ExpectOk(sampled_.Tick(blocks_, 20 * kSectionCells, record(0)));
    sampled_.SetAudit(false);
    ExpectOk(sequence_.Tick(blocks_, 20 * kSectionCells, record(1)));
    for (const auto& [picker, pos, has_handle] : hits)
      digest += absl::HashOf(picker, pos.x, pos.y, pos.z, has_handle);
    return digest;
  }

 private:
  // All chunks hold the same blocks.
  void Write(int cell, StateId state) {
    const StateId before = std::exchange(cells_[cell], state);
    for (int x = 0; x < kChunks; ++x) {
      const BlockPos pos = tracker_.height().BlockAt({x, 0}, 0, cell);
      cell % 5 == 0 ? queue_.BlockChanged(pos, before, state)
                    : tracker_.BlockChanged(pos, before, state);
    }
  }

  std::array<uint8_t, kSectionCells> cells_ = {kGrass, kGrass};
  std::function<ArrayView<uint8_t>(ChunkPos, int)> blocks_ =
      [this](ChunkPos, int) { return ArrayView<uint8_t>{cells_}; };
  Tracker tracker_{*WorldHeight::Create(0, 1), Ticking(kGrass)};
  NotificationQueue queue_ = tracker_.queue();
  std::array<bool, kChunks> is_ticking_ = {};
  SampledPicker sampled_{tracker_, 1};
  SequencePicker sequence_{tracker_, 1};
};

TEST(AllocationFaults, LeaveOurWorldAndItsSelectorsWhole) {
  FailEachAllocation<WorldHistory>();
}

TEST(AllocationFaults, LeaveATrackerAndItsPickersWhole) {
  FailEachAllocation<EngineHistory>();
}

}  // namespace
}  // namespace randomtick::test
