// Random numbers made in bulk with vector instructions. They
// use only IEEE arithmetic, never fused, so every CPU gives the same ones.

#ifndef RANDOMTICK_BASE_VARIATES_H_
#define RANDOMTICK_BASE_VARIATES_H_

#include <array>
#include <cstddef>
#include <cstdint>

namespace randomtick::internal {

struct Variates {
  static constexpr size_t kCount = 256;

  // Number i comes from the ith output of Random(seed). Returns the seed with
  // which the stream continues.
  uint64_t Fill(uint64_t seed);

  // -ln u within 1e-12, where u is (the top 52 bits + 1/2) / 2^52.
  alignas(64) std::array<double, kCount> exponentials;
  alignas(64)
      std::array<uint16_t, kCount> low_bits;  // Only 12 are independent of u.
};

// With trials that succeed with probability `p` (at most 1/2, or 1), the
// failures before the next success number floor(exponential x GapScale(p)).
constexpr double GapScale(double p) {
  if (p == 1) return 0;
  // -ln(1 - p), by its series: std::log is not constexpr and may vary.
  double sum = 0;
  for (int n = 60; n >= 1; --n) sum = p * (1.0 / n + sum);
  return 1 / sum;
}

}  // namespace randomtick::internal

#endif  // RANDOMTICK_BASE_VARIATES_H_
