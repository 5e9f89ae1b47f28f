// Mixed operations while other threads read snapshots. SOAK_OPERATIONS sets how
// many; the default is quick.

#include <malloc.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <mutex>
#include <numeric>
#include <thread>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "gtest/gtest.h"
#include "randomtick/base/random.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/cached.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/selection.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/world.h"

// Both compilers' sanitizers define this, but only clang has a header for it.
extern "C" size_t __sanitizer_get_current_allocated_bytes();

namespace randomtick::test {
namespace {

constexpr int kSide = 5;
constexpr int kSections = 3;
constexpr StateId kStates = 48;

using Column = std::array<std::array<StateId, kSectionCells>, kSections>;

// Readers check each snapshot against the sum that its chunk had when taken.
class Readers {
 public:
  Readers() {
    for (std::jthread& thread : threads_) {
      thread = std::jthread([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) ReadOne();
      });
    }
  }

  void Offer(Arc<Chunk> snapshot, uint64_t sum) {
    const std::scoped_lock lock(mutex_);
    offered_ = {std::move(snapshot), sum};
  }
  int read() const { return read_; }

 private:
  void ReadOne() {
    std::unique_lock lock(mutex_);
    const auto [snapshot, expected] = std::exchange(offered_, {});
    lock.unlock();
    if (!snapshot)
      return std::this_thread::sleep_for(std::chrono::microseconds(200));
    uint64_t sum = 0;
    for (const Section& section : snapshot->sections()) {
      for (int cell = 0; cell < kSectionCells; ++cell) sum += section.Get(cell);
    }
    EXPECT_EQ(sum, expected);
    ++read_;
  }

  std::mutex mutex_;
  std::pair<Arc<Chunk>, uint64_t> offered_;
  std::atomic<int> read_ = 0;
  std::array<std::jthread, 2> threads_;
};

class Soak : public testing::Test {
 protected:
  void Step() {
    const ChunkPos pos = {static_cast<int>(random_.Below(kSide)),
                          static_cast<int>(random_.Below(kSide))};
    const auto section = static_cast<int>(random_.Below(kSections));
    const StateId state = random_.Below(kStates);
    const uint32_t roll = random_.Below(10000);
    if (!columns_.contains(pos)) {
      columns_[pos] = {};
      ASSERT_TRUE(world_.Load(pos, Chunk(world_.height(), 0)).ok());
    } else if (roll < 9600) {
      Write(world_.height().BlockAt(pos, section,
                                    static_cast<int>(random_.Below(64)) * 61),
            state);
    } else if (roll < 9650) {
      uint64_t sum = 0;
      for (const auto& cells : columns_[pos])
        sum = std::accumulate(cells.begin(), cells.end(), sum);
      readers_.Offer(world_.Snapshot(pos), sum);
    } else if (roll < 9700) {
      ASSERT_TRUE(world_.UpdateLight(pos, state % 8 != 0).ok());
    } else if (roll < 9750) {
      ASSERT_TRUE(world_.SetPlayer(state % 2, {pos, 2}).ok());
    } else if (roll < 9770) {
      columns_[pos][section].fill(state);
      ASSERT_TRUE(world_.ReplaceSection(pos, section, Section(state)).ok());
    } else if (roll < 9780) {
      columns_.erase(pos);
      ASSERT_TRUE(world_.Unload(pos).ok());
    } else if (roll < 9782) {
      facts_ = MakeFacts(state % 2);
      cached_.SetFacts(facts_);
      tracked_.SetFacts(facts_);
    } else if (roll < 9900) {
      ASSERT_TRUE(cached_.Select().ok() && tracked_.Select().ok());
    } else {
      const auto wither = [&](TickedBlock hit) { Write(hit.pos, state); };
      ASSERT_TRUE(
          (roll % 2 == 0 ? sampled_.Tick(3, wither) : sequence_.Tick(3, wither))
              .ok());
    }
  }

  void Write(BlockPos pos, StateId state) {
    columns_[ChunkOf(pos)][world_.height().SectionAt(pos.y)][CellOf(pos)] =
        state;
    ASSERT_TRUE(world_.SetBlock(pos, state).ok());
  }

  void ExpectEqualsOracle(const Selection& selection) {
    EXPECT_TRUE(
        std::ranges::equal(selection.positions(), world_.ticking_positions()));
    for (const auto [pos, eligible] : selection) {
      for (int section = 0; section < kSections; ++section) {
        const auto& cells = columns_.at(pos)[section];
        EXPECT_EQ(eligible.contains(section),
                  std::ranges::any_of(cells, [&](StateId state) {
                    return facts_.Ticks(state);
                  }));
        for (int cell = 0; cell < kSectionCells; ++cell)
          ASSERT_EQ(world_.Find(pos)->sections()[section].Get(cell),
                    cells[cell]);
      }
    }
  }

  static Facts MakeFacts(StateId phase) {
    return {kStates, [phase](StateId state) {
              return TickFlags{(state + phase) % 16 == 0};
            }};
  }

  internal::Random random_{1};
  std::map<ChunkPos, Column> columns_;
  Facts facts_ = MakeFacts(1);
  World world_{*WorldHeight::Create(-16, kSections)};
  CachedSelector cached_{world_, facts_};
  TrackedSelector tracked_{world_, facts_};
  WorldPicker<SampledPicker> sampled_{tracked_, 1};
  WorldPicker<SequencePicker> sequence_{tracked_, 1};
  Readers readers_;
};

// The sanitizers have allocators of their own, which the C library cannot see.
size_t HeapBytes() {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
  return __sanitizer_get_current_allocated_bytes();
#else
  return mallinfo2().uordblks;
#endif
}

TEST_F(Soak, EndsEqualToTheOracleWithFlatMemory) {
  int operations = 300000;
  if (const char* given = std::getenv("SOAK_OPERATIONS")) {
    ASSERT_TRUE(absl::SimpleAtoi(given, &operations));
  }
  // Use goes up and down with the blocks, so compare each fifth's highest.
  std::array<size_t, 5> peaks = {};
  for (int i = 0; i < operations; ++i) {
    ASSERT_NO_FATAL_FAILURE(Step());
    if (size_t& peak = peaks[int64_t{i} * 5 / operations]; i % 1000 == 0)
      peak = std::max(peak, HeapBytes());
  }
  std::cout << "Peak heap bytes: " << absl::StrJoin(peaks, " ") << '\n';
  EXPECT_LT(peaks[4], peaks[1] + peaks[1] / 10);
  EXPECT_GT(readers_.read(), 0);
  ExpectEqualsOracle(cached_.Select().value());
  ExpectEqualsOracle(tracked_.Select().value());
  EXPECT_TRUE(CheckTracker(tracked_.tracker(), tracked_.blocks(),
                           world_.ticking_positions())
                  .ok());
}

}  // namespace

}  // namespace randomtick::test
