#include "randomtick/base/variates.h"

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "gtest/gtest.h"
#include "randomtick/base/random.h"
#include "randomtick/tests/support/for_each_vector_target.h"

namespace randomtick::internal {
namespace {

TEST(Variates, AreAccurateAndTheSameOnEveryInstructionSet) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Variates best;
    EXPECT_EQ(best.Fill(seed), seed + Variates::kCount * Random::kStep);
    Random random(seed);
    for (size_t i = 0; i < Variates::kCount; ++i) {
      const uint64_t bits = random.Next();
      ASSERT_EQ(best.low_bits[i], bits & 0xFFFF);
      ASSERT_NEAR(
          best.exponentials[i],
          -std::log(std::ldexp(static_cast<double>(bits >> 12) + 0.5, -52)),
          1e-12);
    }
    ForEachVectorTarget([&] {
      Variates other;
      other.Fill(seed);
      ASSERT_EQ(other.exponentials, best.exponentials);
      ASSERT_EQ(other.low_bits, best.low_bits);
    });
  }
}

TEST(GapScale, MatchesTheLogarithm) {
  for (int halvings = 1; halvings <= 12; ++halvings) {
    const double p = std::ldexp(1, -halvings);
    EXPECT_DOUBLE_EQ(GapScale(p), -1 / std::log1p(-p));
  }
}

}  // namespace

}  // namespace randomtick::internal
