// An engine that ends its passes on a budget must slow all sections alike.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "randomtick/bindings/c/support/from_cpp.h"
#include "randomtick/randomtick.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

constexpr int kChunks = 60;
constexpr int kSections = 10;

// A tenth of the sections are farms. The others have from 1 to 512 blocks.
int CountIn(int x, int section) {
  return section == x % kSections ? kSectionCells : 1 << (x + section) % 10;
}

template <class Picker>
class Stopping : public testing::Test {
 protected:
  Stopping() {
    for (int x = 0; x < kChunks; ++x) {
      EXPECT_TRUE(tracker_.ChunkLoaded({x, 0}, true).ok());
      for (int section = 0; section < kSections; ++section)
        mean_hits_ += 3.0 * CountIn(x, section) / kSectionCells;
    }
  }

  static auto Blocks(ChunkPos pos, int section) {
    return [count = CountIn(pos.x, section)](int cell) {
      return StateId{cell * 2731 % kSectionCells < count};
    };
  }

  // Stops each pass once it has spent `budget(pass)`, where a hit on a farm
  // costs `farm_cost` and any other 1. Expects every section to get the same
  // share of its rate, and returns that share.
  double EvenShare(auto budget, int farm_cost = 1) {
    constexpr int kPasses = 20000;
    std::vector<int> hits(size_t{kChunks} * kSections);
    double total = 0;
    for (int pass = 0; pass < kPasses; ++pass) {
      double left = budget(pass);
      const auto handler = [&](TickedBlock hit) {
        const int x = hit.pos.x / 16;
        const int section = hit.pos.y / 16;
        ++hits[x * kSections + section];
        ++total;
        left -= CountIn(x, section) == kSectionCells ? farm_cost : 1;
        return left > 0 ? Pass::kContinue : Pass::kStop;
      };
      EXPECT_TRUE(picker_.Tick(Blocks, 3, handler).ok());
    }
    const double share = total / kPasses / mean_hits_;
    for (int i = 0; i < kChunks * kSections; ++i) {
      const double due = share * kPasses * 3 *
                         CountIn(i / kSections, i % kSections) / kSectionCells;
      EXPECT_NEAR(hits[i], due, 5 * std::sqrt(due) + 0.01 * due)
          << "section " << i;
    }
    return share;
  }

  Tracker tracker_{
      *WorldHeight::Create(0, kSections),
      Facts(2, [](StateId state) { return TickFlags{state == 1}; })};
  Picker picker_{tracker_, 1};
  double mean_hits_ = 0;
};

using Pickers = testing::Types<SequencePicker, SampledPicker>;
TYPED_TEST_SUITE(Stopping, Pickers);

TYPED_TEST(Stopping, HalfTheHitsGiveEverySectionHalfItsRate) {
  EXPECT_NEAR(this->EvenShare([&](int) { return this->mean_hits_ / 2; }), 0.5,
              0.01);
}

TYPED_TEST(Stopping, SlowHandlersDoNotFavourAnySection) {
  EXPECT_LT(this->EvenShare([&](int) { return this->mean_hits_; }, 10), 0.2);
}

TYPED_TEST(Stopping, ABudgetThatBitesOnlyAtTimesIsFairToo) {
  const auto every_third = [&](int pass) {
    return this->mean_hits_ * (pass % 3 == 0 ? 0.37 : 10);
  };
  EXPECT_NEAR(this->EvenShare(every_third), 0.79, 0.01);
}

// A 16 x 16 field with one block that comes and goes alternates between 256 and
// 257 ticking cells, and so between two of the sampled picker's size buckets.
TYPED_TEST(Stopping, ASectionThatChangesSizeIsSlowedLikeTheOthers) {
  constexpr int kFieldCount = 400;
  for (const auto& [toggled_count, budget] :
       {std::pair(20, 19), {20, 37}, {200, 38}, {200, 56}}) {
    Tracker tracker(*WorldHeight::Create(0, 1), this->tracker_.facts());
    TypeParam picker(tracker, 1);
    for (int x = 0; x < kFieldCount; ++x)
      ASSERT_TRUE(tracker.ChunkLoaded({x, 0}, true).ok());
    StateId toggled_state = 0;
    const auto blocks = [&](ChunkPos pos, int /*section*/) {
      return [count = 256 + (pos.x < toggled_count ? toggled_state : 0)](
                 StateId cell) { return StateId{cell < count}; };
    };
    std::array<double, 2> hit_counts = {};  // Of constant and toggled sections.
    for (int pass = 0; pass < 30000; ++pass) {
      toggled_state ^= 1;
      for (int x = 0; x < toggled_count; ++x)
        tracker.BlockChanged({16 * x, 1, 0}, toggled_state ^ 1, toggled_state);
      int remaining = budget;
      ASSERT_TRUE(picker
                      .Tick(blocks, 3,
                            [&](TickedBlock hit) {
                              hit_counts[hit.pos.x / 16 < toggled_count] +=
                                  hit.pos.y == 0;
                              return --remaining > 0 ? Pass::kContinue
                                                     : Pass::kStop;
                            })
                      .ok());
    }
    EXPECT_NEAR(hit_counts[1] / toggled_count /
                    (hit_counts[0] / (kFieldCount - toggled_count)),
                1, 0.03)
        << toggled_count << " toggled sections, budget " << budget;
  }
}

// Runs C passes that each end after one batch, over one section for each of
// `cell_counts`. Returns each section's share of the game's rate.
std::vector<double> MeasureSharesOfOneBatch(int32_t kind, int speed,
                                            size_t capacity,
                                            std::vector<int> cell_counts,
                                            int pass_count) {
  constexpr std::array<uint8_t, 2> kFacts = {0, RANDOMTICK_BLOCK_TICKS};
  const randomtick_tracker_def def = {sizeof def, 0, 1, kFacts.data(), 2};
  randomtick_tracker* tracker = nullptr;
  randomtick_picker* picker = nullptr;
  EXPECT_EQ(randomtick_tracker_create(&def, &tracker), RANDOMTICK_OK);
  EXPECT_EQ(randomtick_picker_create(tracker, kind, 1, &picker), RANDOMTICK_OK);
  std::vector<std::array<uint8_t, kSectionCells>> chunks(cell_counts.size());
  for (int x = 0; x < std::ssize(chunks); ++x) {
    for (int i = 0; i < cell_counts[x]; ++i)
      chunks[x][i * 2731 % kSectionCells] = 1;
    randomtick_set_ticking(tracker, {x, 0}, true);
    randomtick_chunk_loaded(tracker, {x, 0}, &chunks[x], nullptr);
  }
  const auto describe = [](void*, randomtick_chunk_pos, int32_t, void* handle,
                           randomtick_view* view) {
    c::Describe(
        ArrayView<uint8_t>{
            *static_cast<std::array<uint8_t, kSectionCells>*>(handle)},
        *view);
    return true;
  };
  const randomtick_storage storage = {describe, nullptr};
  const randomtick_pass_def pass_def = {sizeof pass_def, speed, 0, nullptr, 0};
  std::vector<randomtick_hit> hits(capacity);
  std::vector<double> shares(chunks.size());
  for (int pass = 0; pass < pass_count; ++pass) {
    size_t count = 0;
    randomtick_pass_begin(picker, storage, &pass_def);
    EXPECT_EQ(randomtick_pass_next(picker, storage, hits.data(), capacity,
                                   sizeof hits[0], &count),
              RANDOMTICK_OK);
    randomtick_pass_end(picker);
    for (const randomtick_hit& hit : std::span(hits).first(count))
      shares[hit.pos.x / 16] += 1.0 * kSectionCells /
                                cell_counts[hit.pos.x / 16] / speed /
                                pass_count;
  }
  randomtick_picker_destroy(picker);
  randomtick_tracker_destroy(tracker);
  return shares;
}

TEST(BatchStopping, IsFair) {
  for (const int32_t kind :
       {RANDOMTICK_PICKER_SAMPLED, RANDOMTICK_PICKER_SEQUENCE}) {
    for (const auto& [speed, capacity] :
         {std::pair(3, 2), {100, 2}, {100, 64}}) {
      const std::vector<double> shares = MeasureSharesOfOneBatch(
          kind, speed, capacity, {4096, 512, 512, 512, 2048, 1024, 512},
          400000 /
              std::min(capacity, kind == RANDOMTICK_PICKER_SAMPLED ? 8 : 1));
      const auto [min, max] = std::ranges::minmax(shares);
      EXPECT_NEAR(max / min, 1, 0.03) << "kind " << kind << ", speed " << speed
                                      << ", capacity " << capacity;
    }
  }
}

// A pass has 47 hits on average, so only a few do not fit.
TEST(BatchStopping, ASufficientBudgetKeepsTheFullRate) {
  const std::vector<double> shares = MeasureSharesOfOneBatch(
      RANDOMTICK_PICKER_SAMPLED, 3, 64, std::vector(250, 256), 10000);
  EXPECT_NEAR(std::reduce(shares.begin(), shares.end()) / 250, 1, 0.01);
}

using SequenceStopping = Stopping<SequencePicker>;

TEST_F(SequenceStopping, TheGamesOrderComesBackAfterAWholePass) {
  const auto first_chunk = [&](int budget) {
    std::vector<ChunkPos> turns;
    EXPECT_TRUE(picker_
                    .Tick(
                        Blocks, 3,
                        [&](TickedBlock) {
                          return --budget > 0 ? Pass::kContinue : Pass::kStop;
                        },
                        [&](ChunkPos chunk, PositionGenerator&) {
                          turns.push_back(chunk);
                        })
                    .ok());
    if (budget > 0) {
      EXPECT_EQ(turns.size(), kChunks);
    }
    return turns.at(0).x;
  };
  EXPECT_EQ(first_chunk(50), 0);
  EXPECT_GT(first_chunk(50), 0);
  EXPECT_GT(first_chunk(10000), 0);
  EXPECT_EQ(first_chunk(10000), 0);
}

}  // namespace
}  // namespace randomtick::test
