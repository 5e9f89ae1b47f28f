// Seeded statistical tests of SampledPicker, and proof that they have power.

#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "gtest/gtest.h"
#include "randomtick/base/random.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

// Each test gives its worst deviation, in standard deviations.
constexpr double kLimit = 4.5;

enum class Kind : uint8_t {
  kOurs,
  kOursWithEdits,
  kOursAmongResting,
  kMeanOnly,
  kTwoPercentMore,
  kTwoPercentEast
};

// A section's ticking cells are CellAt(0) to CellAt(count - 1).
int CellAt(int rank) { return rank * 2731 % kSectionCells; }
int RankOf(int cell) { return cell * 3 % kSectionCells; }

using OnHit = absl::FunctionRef<void(int section, int cell)>;

// One section in each chunk of a row, ticked by our picker or a faulty one.
class Field {
 public:
  Field(Kind kind, std::vector<int> counts)
      : kind_(kind), counts_(std::move(counts)), cells_(counts_.size()) {
    if (kind == Kind::kOursAmongResting) {
      // Every block is covered, and those of state 1 wake themselves.
      tracker_.SetRestRules(*RestRules::Create(
          3, {{[](StateId) { return true; },
               {{.test = [](StateId state) { return state == 1; }}}}}));
    }
    for (size_t x = 0; x < counts_.size(); ++x) {
      for (int rank = 0; rank < counts_[x]; ++rank)
        cells_[x].flip(CellAt(rank));
      EXPECT_TRUE(tracker_.ChunkLoaded({static_cast<int>(x), 0}, true).ok());
    }
  }

  void Tick(int speed, OnHit on_hit) {
    if (kind_ == Kind::kMeanOnly) return TickMeanOnly(speed, on_hit);
    const auto blocks = [this](ChunkPos pos, int /*section*/) {
      return [cells = &cells_[pos.x], other = other_state()](int cell) {
        return cells->test(cell) ? 1 : other;
      };
    };
    const auto handler = [&](const TickedBlock& hit) {
      const int x = ChunkOf(hit.pos).x;
      const int cell = CellOf(hit.pos);
      if (kind_ == Kind::kOursWithEdits || kind_ == Kind::kOursAmongResting)
        FlipAnother(random_.Below(2) == 0
                        ? x
                        : static_cast<int>(random_.Below(counts_.size())));
      if (RankOf(cell) >= counts_[x]) return;
      on_hit(x, cell);
      const bool favoured = kind_ == Kind::kTwoPercentMore ||
                            (kind_ == Kind::kTwoPercentEast && cell % 16 >= 8);
      if (favoured && random_.Below(50) == 0)
        on_hit(x, CellAt(kind_ == Kind::kTwoPercentMore
                             ? static_cast<int>(random_.Below(counts_[x]))
                             : RankOf(cell)));
    };
    ASSERT_TRUE(picker_.Tick(blocks, speed, handler).ok());
  }

 private:
  // State 2 ticks too, but rests.
  StateId other_state() const {
    return kind_ == Kind::kOursAmongResting ? 2 : 0;
  }

  // Adds or removes a ticking cell beside the ones that tick throughout.
  void FlipAnother(int x) {
    const int rank = counts_[x] + static_cast<int>(random_.Below(8));
    if (rank >= kSectionCells) return;
    cells_[x].flip(CellAt(rank));
    const bool ticks = cells_[x].test(CellAt(rank));
    tracker_.BlockChanged(tracker_.height().BlockAt({x, 0}, 0, CellAt(rank)),
                          ticks ? other_state() : 1, ticks ? 1 : other_state());
  }

  // A quarter of the sections at four times the weight, with evenly spaced
  // picks.
  void TickMeanOnly(int speed, OnHit on_hit) {
    int64_t until_pick = random_.Below(kSectionCells);
    for (size_t group = 0; group < counts_.size(); group += 4) {
      if (random_.Below(4) != 0) continue;
      for (size_t x = group; x < std::min(group + 4, counts_.size()); ++x) {
        for (until_pick -= int64_t{4} * speed * counts_[x]; until_pick < 0;
             until_pick += kSectionCells) {
          on_hit(static_cast<int>(x),
                 CellAt(static_cast<int>(random_.Below(counts_[x]))));
        }
      }
    }
  }

  Kind kind_;
  std::vector<int> counts_;
  std::vector<std::bitset<kSectionCells>> cells_;
  Tracker tracker_{*WorldHeight::Create(0, 1), Facts(3, [](StateId state) {
                     return TickFlags{state != 0};
                   })};
  SampledPicker picker_{tracker_, 2027};
  internal::Random random_{7};
};

// Pearson's statistic, made normal by Wilson and Hilferty's cube root. Bins are
// merged until each expects ten.
double ChiSquare(std::span<const double> seen,
                 std::span<const double> chances) {
  const double total = std::accumulate(seen.begin(), seen.end(), 0.0);
  std::vector<std::pair<double, double>> bins(1);
  for (size_t i = 0; i < seen.size(); ++i) {
    if (bins.back().second >= 10) bins.emplace_back();
    bins.back().first += seen[i];
    bins.back().second += total * chances[i];
  }
  if (bins.size() > 1 && bins.back().second < 10) {
    const auto [observed, expected] = bins.back();
    bins.pop_back();
    bins.back() = {bins.back().first + observed, bins.back().second + expected};
  }
  if (bins.size() == 1) return 0;
  double sum = 0;
  for (const auto& [observed, expected] : bins)
    sum += (observed - expected) * (observed - expected) / expected;
  const auto freedom = static_cast<double>(bins.size() - 1);
  return (std::pow(sum / freedom, 1.0 / 3) - 1 + 2 / (9 * freedom)) /
         std::sqrt(2 / (9 * freedom));
}

std::vector<double> Binomial(int trials, double p) {
  std::vector<double> chances(trials + 1);
  for (int n = 0; n <= trials; ++n) {
    const double ways = std::exp(std::lgamma(trials + 1) - std::lgamma(n + 1) -
                                 std::lgamma(trials - n + 1));
    chances[n] = ways * std::pow(p, n) * std::pow(1 - p, trials - n);
  }
  return chances;
}

double Uniformity(Kind kind) {
  constexpr int kCount = 300;
  Field field(kind, {kCount});
  std::vector<double> by_rank(kCount);
  for (int tick = 0; tick < 100; ++tick)
    field.Tick(100000,
               [&](int /*section*/, int cell) { ++by_rank[RankOf(cell)]; });
  double worst = ChiSquare(by_rank, std::vector(kCount, 1.0 / kCount));
  for (const int axis_half : {8, 8 << 4, 8 << 8}) {
    std::array<double, 2> seen = {};
    std::array<double, 2> chances = {};
    for (int rank = 0; rank < kCount; ++rank) {
      const int half = (CellAt(rank) & axis_half) != 0 ? 1 : 0;
      seen[half] += by_rank[rank];
      chances[half] += 1.0 / kCount;
    }
    worst = std::max(worst, ChiSquare(seen, chances));
  }
  return worst;
}

// The mean, for every count from 1 to 4,096 at once.
double Means(Kind kind) {
  constexpr int kTrials = 3 * 60;
  std::vector<int> counts(kSectionCells);
  std::iota(counts.begin(), counts.end(), 1);
  Field field(kind, counts);
  std::vector<double> hits(counts.size());
  for (int tick = 0; tick < kTrials / 3; ++tick)
    field.Tick(3, [&](int section, int /*cell*/) { ++hits[section]; });
  if (hits.back() != kTrials) return std::numeric_limits<double>::infinity();
  double sum = 0;
  double squares = 0;
  for (int count = 1; count < kSectionCells; ++count) {
    const double p = static_cast<double>(count) / kSectionCells;
    const double deviation =
        (hits[count - 1] - kTrials * p) / std::sqrt(kTrials * p * (1 - p));
    sum += deviation;
    squares += deviation * deviation - 1;
  }
  return std::max(std::abs(sum) / std::sqrt(kSectionCells),
                  std::abs(squares) / std::sqrt(2.1 * kSectionCells));
}

// The whole law, on both sides of the edges between groups.
double BinomialLaw(Kind kind) {
  constexpr size_t kEach = 16;
  const std::vector<int> kinds = {1,   2,   3,    5,    17,   100,  255,
                                  256, 257, 1000, 2048, 2049, 4095, 4096};
  std::vector<int> counts;
  for (size_t i = 0; i < kEach; ++i)
    counts.insert(counts.end(), kinds.begin(), kinds.end());
  Field field(kind, counts);
  double worst = 0;
  for (const auto& [speed, ticks] : {std::pair(3, 3000), std::pair(100, 150)}) {
    std::vector seen(kinds.size(), std::vector<double>(speed + 1));
    for (int tick = 0; tick < ticks; ++tick) {
      std::vector<int> hits(counts.size());
      field.Tick(speed, [&](int section, int /*cell*/) { ++hits[section]; });
      if (std::ranges::max(hits) > speed)
        return std::numeric_limits<double>::infinity();
      for (size_t i = 0; i < hits.size(); ++i)
        ++seen[i % kinds.size()][hits[i]];
    }
    for (size_t i = 0; i < kinds.size(); ++i)
      worst = std::max(worst,
                       ChiSquare(seen[i], Binomial(speed, kinds[i] / 4096.0)));
  }
  return worst;
}

// Lone blocks and small patches beside a full field wait geometric times.
double WaitingTimes(Kind kind) {
  constexpr int kSpeed = 40;
  constexpr size_t kLongest = 2000;
  double worst = 0;
  for (const int count : {1, 60}) {
    std::vector<int> counts(24, count);
    counts.push_back(kSectionCells);
    Field field(kind, counts);
    std::vector<int> last_hit(counts.size() - 1, -1);
    std::vector<double> seen(kLongest);
    for (int tick = 0; tick < 10000; ++tick) {
      field.Tick(kSpeed, [&](size_t section, int /*cell*/) {
        if (section == last_hit.size() || last_hit[section] == tick) return;
        ++seen[std::min<size_t>(
            tick - std::exchange(last_hit[section], tick) - 1, kLongest - 1)];
      });
    }
    const double miss = std::pow(1 - count / 4096.0, kSpeed);
    std::vector<double> chances(kLongest);
    for (size_t wait = 0; wait < kLongest; ++wait)
      chances[wait] = std::pow(miss, wait) * (1 - miss);
    worst = std::max(worst, ChiSquare(seen, chances));
  }
  return worst;
}

// Correlations between every two sections, in one tick and a tick apart.
double Independence(Kind kind) {
  constexpr int kTicks = 20000;
  const std::vector<int> counts = {600, 600, 700, 1024, 1025, 2000, 3000, 250};
  const size_t n = counts.size();
  Field field(kind, counts);
  std::vector<double> products(2 * n * n);
  std::vector<double> before(n);
  for (int tick = 0; tick < kTicks; ++tick) {
    std::vector<double> now(n);
    field.Tick(3, [&](int section, int /*cell*/) { ++now[section]; });
    for (size_t i = 0; i < n; ++i) {
      const double p = counts[i] / 4096.0;
      now[i] = (now[i] - 3 * p) / std::sqrt(3 * p * (1 - p));
    }
    for (size_t i = 0; i < n * n; ++i) {
      if (i / n != i % n) products[i] += now[i / n] * now[i % n];
      products[n * n + i] += now[i / n] * before[i % n];
    }
    before = now;
  }
  return std::max(std::ranges::max(products), -std::ranges::min(products)) /
         std::sqrt(kTicks);
}

class Law : public testing::TestWithParam<Kind> {};

TEST_P(Law, CellsAreEquallyLikely) {
  EXPECT_LT(Uniformity(GetParam()), kLimit);
}
TEST_P(Law, EveryCountHasItsMean) { EXPECT_LT(Means(GetParam()), kLimit); }
TEST_P(Law, HitsAreBinomial) { EXPECT_LT(BinomialLaw(GetParam()), kLimit); }
TEST_P(Law, WaitsAreGeometric) { EXPECT_LT(WaitingTimes(GetParam()), kLimit); }
TEST_P(Law, SectionsAndTicksAreIndependent) {
  EXPECT_LT(Independence(GetParam()), kLimit);
}

INSTANTIATE_TEST_SUITE_P(QuietHandlers, Law, testing::Values(Kind::kOurs));
INSTANTIATE_TEST_SUITE_P(EditingHandlers, Law,
                         testing::Values(Kind::kOursWithEdits));

INSTANTIATE_TEST_SUITE_P(AwakeBlocks, Law,
                         testing::Values(Kind::kOursAmongResting));

TEST(Power, AMeanOnlySamplerFails) {
  EXPECT_GT(BinomialLaw(Kind::kMeanOnly), kLimit);
  EXPECT_GT(WaitingTimes(Kind::kMeanOnly), kLimit);
  EXPECT_GT(Independence(Kind::kMeanOnly), kLimit);
}

TEST(Power, ATwoPercentBiasFails) {
  EXPECT_GT(Means(Kind::kTwoPercentMore), kLimit);
  EXPECT_GT(Uniformity(Kind::kTwoPercentEast), kLimit);
}

}  // namespace

}  // namespace randomtick::test
