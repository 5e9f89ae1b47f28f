#include "randomtick/world/internal/bit_streams.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "randomtick/base/vector_targets.h"
#include "randomtick/world/position.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/internal/bit_streams.cc"
#include "hwy/foreach_target.h"  // Must precede highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace randomtick::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kCells = kSectionCells;

#if HWY_TARGET == HWY_SCALAR

// This target's vectors have one lane, so they cannot hold a word's bytes.

void SpreadBitsKernel(const uint8_t* stream, int bits, uint8_t* cells) {
  for (size_t i = 0, at = 0; i < kCells; ++i, at += bits) {
    const unsigned pair = stream[at / 8] | stream[(at + bits - 1) / 8] << 8;
    cells[i] = pair >> at % 8 & ((1 << bits) - 1);
  }
}

void GatherBitsKernel(const uint8_t* cells, int bits, uint8_t* stream) {
  std::memset(stream, 0, kCells / 8 * bits);
  for (size_t i = 0, at = 0; i < kCells; ++i, at += bits) {
    const unsigned pair = cells[i] << at % 8;
    stream[at / 8] |= pair;
    stream[(at + bits - 1) / 8] |= pair >> 8;
  }
}

#else

using Bytes = hn::CappedTag<uint8_t, 64>;
using Words = hn::Repartition<uint64_t, Bytes>;

// Eight values make a group: `bits` bytes packed, one word unpacked.
constexpr size_t kGroups = kCells / 8;

// The low `bits` bits of every `lane`-bit part of a word.
uint64_t LowBitsOfEach(int lane, int bits) {
  uint64_t mask = 0;
  for (int at = 0; at < 64; at += lane)
    mask |= ((uint64_t{1} << bits) - 1) << at;
  return mask;
}

void GatherNibbles(const uint8_t* cells, uint8_t* stream) {
  const hn::Repartition<uint16_t, Bytes> pairs;
  const hn::Rebind<uint8_t, decltype(pairs)> half;
  for (size_t i = 0; i < kCells / 2; i += hn::Lanes(pairs)) {
    const auto apart = hn::BitCast(pairs, hn::LoadU(Bytes(), cells + 2 * i));
    hn::StoreU(hn::TruncateTo(half, hn::Or(apart, hn::ShiftRight<4>(apart))),
               half, stream + i);
  }
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
// These CPUs move bytes across a whole vector, and pick eight fields out of a
// word, in one instruction each.

// How 64 bytes of runs, each of `run_values` values in `run_bytes` bytes,
// become a byte a value: a window for each word, and a shift for each of its
// bytes.
struct SpreadPlan {
  constexpr SpreadPlan(int bits, int run_values, int run_bytes)
      : values(64 / run_values * run_values),
        bytes(64 / run_values * run_bytes) {
    const auto bit_of = [=](int i) {
      return i / run_values * 8 * run_bytes + i % run_values * bits;
    };
    for (int i = 0; i < 64; ++i) {
      const int window = bit_of(i / 8 * 8) / 8;
      windows[i] = (window + i % 8) & 63;
      shifts[i] = bit_of(i) - 8 * window;
    }
  }

  size_t values;  // Those of the whole runs.
  size_t bytes;
  std::array<uint8_t, 64> windows = {};
  std::array<uint8_t, 64> shifts = {};
};

void Spread(const uint8_t* stream, size_t size, int bits,
            const SpreadPlan& plan, uint8_t* cells) {
  const Bytes d;
  const auto windows = hn::SetTableIndices(d, plan.windows.data());
  const auto shifts = hn::LoadU(d, plan.shifts.data());
  const auto mask = hn::Set(d, (1 << bits) - 1);
  const auto spread = [&](hn::Vec<Bytes> packed) HWY_ATTR {
    const auto words =
        hn::BitCast(Words(), hn::TableLookupLanes(packed, windows));
    return hn::And(hn::BitCast(d, hn::MultiRotateRight(words, shifts)), mask);
  };
  const size_t values = plan.values;
  const size_t bytes = plan.bytes;
  size_t cell = 0;
  size_t at = 0;
  for (; at + 64 <= size && cell + 64 <= kCells; cell += values, at += bytes)
    hn::StoreU(spread(hn::LoadU(d, stream + at)), d, cells + cell);
  for (; cell < kCells; cell += values, at += bytes)
    hn::StoreN(spread(hn::LoadN(d, stream + at, size - at)), d, cells + cell,
               kCells - cell);
}

void SpreadBitsKernel(const uint8_t* stream, int bits, uint8_t* cells) {
  static constexpr std::array<SpreadPlan, 8> kPlans = {{{1, 8, 1},
                                                        {2, 8, 2},
                                                        {3, 8, 3},
                                                        {4, 8, 4},
                                                        {5, 8, 5},
                                                        {6, 8, 6},
                                                        {7, 8, 7},
                                                        {8, 8, 8}}};
  Spread(stream, kGroups * bits, bits, kPlans[bits - 1], cells);
}

bool SpreadPaddedKernel(std::span<const uint64_t> words, int bits,
                        uint8_t* cells) {
  static constexpr std::array<SpreadPlan, 3> kPlans = {
      {{5, 12, 8}, {6, 10, 8}, {7, 9, 8}}};
  if (bits < 5 || bits > 7) return false;
  Spread(reinterpret_cast<const uint8_t*>(words.data()), words.size_bytes(),
         bits, kPlans[bits - 5], cells);
  return true;
}

// Writes the low `bits` bytes of each group.
void StoreGroups(const uint64_t* groups, int bits, uint8_t* stream) {
  const int reciprocal = 1024 / bits + 1;
  HWY_ALIGN uint8_t from[64];
  for (int i = 0; i < 64; ++i)
    from[i] = (i + (i * reciprocal >> 10) * (8 - bits)) & 63;
  const auto order = hn::SetTableIndices(Bytes(), from);
  for (size_t i = 0; i < kGroups; i += 8) {
    const auto apart = hn::BitCast(Bytes(), hn::Load(Words(), groups + i));
    hn::StoreN(hn::TableLookupLanes(apart, order), Bytes(), stream + i * bits,
               size_t{8} * bits);
  }
}
#else
void SpreadNibbles(const uint8_t* stream, uint8_t* cells) {
  const hn::Repartition<uint16_t, Bytes> pairs;
  const hn::Rebind<uint8_t, decltype(pairs)> half;
  for (size_t i = 0; i < kCells / 2; i += hn::Lanes(pairs)) {
    const auto both = hn::PromoteTo(pairs, hn::LoadU(half, stream + i));
    const auto apart =
        hn::And(hn::Or(both, hn::ShiftLeft<4>(both)), hn::Set(pairs, 0x0F0F));
    hn::StoreU(hn::BitCast(Bytes(), apart), Bytes(), cells + 2 * i);
  }
}

void SpreadBitsKernel(const uint8_t* stream, int bits, uint8_t* cells) {
  if (bits == 4) return SpreadNibbles(stream, cells);
  HWY_ALIGN uint64_t groups[kGroups];
  // The last groups are copied exactly, so as not to read past the stream.
  size_t group = 0;
#pragma GCC unroll 8
  for (; group < kGroups - 8; ++group)
    std::memcpy(&groups[group], stream + group * bits, 8);
  uint8_t tail[72] = {};
  std::memcpy(tail, stream + group * bits, size_t{8} * bits);
  for (size_t i = 0; i < 8; ++i)
    std::memcpy(&groups[group + i], tail + i * bits, 8);

  const Words d;
  const auto fours = hn::Set(d, LowBitsOfEach(64, 4 * bits));
  const auto twos = hn::Set(d, LowBitsOfEach(32, 2 * bits));
  const auto ones = hn::Set(d, LowBitsOfEach(16, bits));
  for (size_t i = 0; i < kGroups; i += hn::Lanes(d)) {
    auto v = hn::Load(d, groups + i);
    v = hn::OrAnd(
        hn::ShiftLeft<32>(hn::And(hn::ShiftRightSame(v, 4 * bits), fours)), v,
        fours);
    v = hn::OrAnd(
        hn::ShiftLeft<16>(hn::And(hn::ShiftRightSame(v, 2 * bits), twos)), v,
        twos);
    v = hn::OrAnd(hn::ShiftLeft<8>(hn::And(hn::ShiftRightSame(v, bits), ones)),
                  v, ones);
    hn::StoreU(hn::BitCast(Bytes(), v), Bytes(), cells + 8 * i);
  }
}

void StoreGroups(const uint64_t* groups, int bits, uint8_t* stream) {
  size_t group = 0;
#pragma GCC unroll 8
  for (; group < kGroups - 8; ++group)
    std::memcpy(stream + group * bits, &groups[group], 8);
  uint8_t tail[72];
  for (size_t i = 0; i < 8; ++i)
    std::memcpy(tail + i * bits, &groups[group + i], 8);
  std::memcpy(stream + group * bits, tail, size_t{8} * bits);
}
#endif

void GatherBitsKernel(const uint8_t* cells, int bits, uint8_t* stream) {
  if (bits == 4) return GatherNibbles(cells, stream);
  HWY_ALIGN uint64_t groups[kGroups];
  const Words d;
  const auto ones = hn::Set(d, LowBitsOfEach(16, 8));
  const auto twos = hn::Set(d, LowBitsOfEach(32, 16));
  const auto fours = hn::Set(d, LowBitsOfEach(64, 32));
  for (size_t i = 0; i < kGroups; i += hn::Lanes(d)) {
    auto v = hn::BitCast(d, hn::LoadU(Bytes(), cells + 8 * i));
    v = hn::OrAnd(hn::ShiftRightSame(hn::AndNot(ones, v), 8 - bits), v, ones);
    v = hn::OrAnd(hn::ShiftRightSame(hn::AndNot(twos, v), 16 - 2 * bits), v,
                  twos);
    v = hn::OrAnd(hn::ShiftRightSame(hn::AndNot(fours, v), 32 - 4 * bits), v,
                  fours);
    hn::Store(v, d, groups + i);
  }
  StoreGroups(groups, bits, stream);
}

#endif  // HWY_TARGET == HWY_SCALAR

#if !HWY_ARCH_X86 || HWY_TARGET > HWY_AVX3_DL
bool SpreadPaddedKernel(std::span<const uint64_t> /*words*/, int /*bits*/,
                        uint8_t* /*cells*/) {
  return false;
}
#endif

}  // namespace
}  // namespace randomtick::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace randomtick {

HWY_EXPORT(SpreadBitsKernel);
HWY_EXPORT(SpreadPaddedKernel);
HWY_EXPORT(GatherBitsKernel);

void SpreadBits(const uint8_t* stream, int bits, uint8_t* cells) {
  HWY_DYNAMIC_DISPATCH(SpreadBitsKernel)(stream, bits, cells);
}
bool SpreadPadded(std::span<const uint64_t> words, int bits, uint8_t* cells) {
  return HWY_DYNAMIC_DISPATCH(SpreadPaddedKernel)(words, bits, cells);
}
void GatherBits(const uint8_t* cells, int bits, uint8_t* stream) {
  HWY_DYNAMIC_DISPATCH(GatherBitsKernel)(cells, bits, stream);
}

}  // namespace randomtick
#endif  // HWY_ONCE
