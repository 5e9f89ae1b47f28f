#include "randomtick/base/variates.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <numbers>

#include "randomtick/base/random.h"
#include "randomtick/base/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/variates.cc"
#include "hwy/foreach_target.h"  // Must precede highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace randomtick::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<uint64_t, 8>;
using Reals = hn::Rebind<double, Words>;

hn::Vec<Words> BitsOf(double value) {
  return hn::Set(Words(), std::bit_cast<uint64_t>(value));
}

// With u = 2^k m and m within a factor of sqrt(2) of 1, ln u is k ln 2 plus the
// series of 2 atanh((m - 1) / (m + 1)).
hn::Vec<Reals> MinusLog(hn::Vec<Reals> u) {
  const Reals d;
  const auto lowest_m = BitsOf(std::numbers::sqrt2 / 2);
  const auto shifted =
      hn::Add(hn::BitCast(Words(), u), hn::Sub(BitsOf(1), lowest_m));
  const auto m = hn::BitCast(
      d, hn::Add(hn::And(shifted, hn::Set(Words(), (uint64_t{1} << 52) - 1)),
                 lowest_m));
  const auto minus_k = hn::Sub(
      hn::Set(d, 0x1p52 + 1023),
      hn::BitCast(d, hn::Or(hn::ShiftRight<52>(shifted), BitsOf(0x1p52))));
  const auto ratio =
      hn::Div(hn::Sub(m, hn::Set(d, 1)), hn::Add(m, hn::Set(d, 1)));
  const auto square = hn::Mul(ratio, ratio);
  auto sum = hn::Set(d, 2.0 / 13);
  for (int odd = 11; odd >= 1; odd -= 2)
    sum = hn::Add(hn::Mul(sum, square), hn::Set(d, 2.0 / odd));
  return hn::Sub(hn::Mul(minus_k, hn::Set(d, std::numbers::ln2)),
                 hn::Mul(ratio, sum));
}

void FillKernel(uint64_t seed, Variates& out) {
  const Words d;
  const hn::Rebind<uint16_t, Words> shorts;
  auto state =
      hn::MulAdd(hn::Iota(d, 1), hn::Set(d, Random::kStep), hn::Set(d, seed));
  // Two short loops overlap their latencies better than one long one.
  for (size_t i = 0; i < Variates::kCount; i += hn::Lanes(d)) {
    auto bits = hn::Mul(hn::Xor(state, hn::ShiftRight<30>(state)),
                        hn::Set(d, Random::kFirstMix));
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<27>(bits)),
                   hn::Set(d, Random::kSecondMix));
    bits = hn::Xor(bits, hn::ShiftRight<31>(bits));
    state = hn::Add(state, hn::Set(d, Random::kStep * hn::Lanes(d)));
    hn::Store(hn::TruncateTo(shorts, bits), shorts, &out.low_bits[i]);
    const auto one_to_two =
        hn::BitCast(Reals(), hn::Or(hn::ShiftRight<12>(bits), BitsOf(1)));
    hn::Store(hn::Sub(one_to_two, hn::Set(Reals(), 1 - 0x1p-53)), Reals(),
              &out.exponentials[i]);
  }
  for (size_t i = 0; i < Variates::kCount; i += hn::Lanes(d)) {
    hn::Store(MinusLog(hn::Load(Reals(), &out.exponentials[i])), Reals(),
              &out.exponentials[i]);
  }
}

}  // namespace
}  // namespace randomtick::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace randomtick::internal {

HWY_EXPORT(FillKernel);

uint64_t Variates::Fill(uint64_t seed) {
  HWY_DYNAMIC_DISPATCH(FillKernel)(seed, *this);
  return seed + kCount * Random::kStep;
}

}  // namespace randomtick::internal
#endif  // HWY_ONCE
