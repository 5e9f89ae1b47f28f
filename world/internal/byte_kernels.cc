#include "randomtick/world/internal/byte_kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "randomtick/base/vector_targets.h"
#include "randomtick/world/position.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/internal/byte_kernels.cc"
#include "hwy/foreach_target.h"  // Must precede highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace randomtick::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kCells = kSectionCells;

// Four tables keep a run of equal cells from waiting on one counter.
void CountByTable(const uint8_t* cells, std::span<uint16_t> counts) {
  std::array<std::array<uint16_t, 256>, 4> tables = {};
  for (size_t i = 0; i < kCells; i += 4) {
    for (size_t lane = 0; lane < 4; ++lane) ++tables[lane][cells[i + lane]];
  }
  for (size_t v = 0; v < counts.size(); ++v) {
    counts[v] = tables[0][v] + tables[1][v] + tables[2][v] + tables[3][v];
  }
}

#if HWY_TARGET == HWY_SCALAR

// This target's vectors have one lane, so they cannot hold a word's bytes.

void CountBytesKernel(const uint8_t* cells, std::span<uint16_t> counts) {
  CountByTable(cells, counts);
}

void CountNibblesKernel(const uint8_t* stream, std::span<uint16_t> counts) {
  std::array<uint8_t, kCells> cells;
  for (size_t i = 0; i < kCells; ++i)
    cells[i] = stream[i / 2] >> i % 2 * 4 & 15;
  CountByTable(cells.data(), counts);
}

uint8_t MaxByteKernel(const uint8_t* cells) {
  return *std::max_element(cells, cells + kCells);
}

void MarkBytesKernel(const uint8_t* cells, std::span<const uint8_t> values,
                     uint8_t* bitmap) {
  std::array<uint8_t, 256> wanted = {};
  for (const uint8_t value : values) wanted[value] = 1;
  std::memset(bitmap, 0, kCells / 8);
  for (size_t i = 0; i < kCells; ++i)
    bitmap[i / 8] |= wanted[cells[i]] << i % 8;
}

void SwapWordsKernel(const uint8_t* bytes, std::span<uint64_t> words) {
  for (uint64_t& word : words) {
    std::memcpy(&word, bytes, sizeof word);
    word = std::byteswap(word);
    bytes += sizeof word;
  }
}

#else

using Bytes = hn::CappedTag<uint8_t, 64>;
using Words = hn::Repartition<uint64_t, Bytes>;

void CountBytesKernel(const uint8_t* cells, std::span<uint16_t> counts) {
  const Bytes d;
  const size_t lanes = hn::Lanes(d);
  if (counts.size() > lanes) return CountByTable(cells, counts);
  // Four values a pass. A byte counts at most 255, hence the two halves.
  const auto one = hn::Set(d, 1);
  std::ranges::fill(counts, 0);
  for (size_t first = 0; first < counts.size(); first += 4) {
    const size_t stretch = std::min(kCells, 128 * lanes);
    for (const uint8_t* from = cells; from < cells + kCells; from += stretch) {
      auto a = hn::Zero(d), b = a, c = a, e = a;
      for (size_t i = 0; i < stretch; i += lanes) {
        const auto v = hn::LoadU(d, from + i);
        a = hn::MaskedAddOr(a, hn::Eq(v, hn::Set(d, first)), a, one);
        b = hn::MaskedAddOr(b, hn::Eq(v, hn::Set(d, first + 1)), b, one);
        c = hn::MaskedAddOr(c, hn::Eq(v, hn::Set(d, first + 2)), c, one);
        e = hn::MaskedAddOr(e, hn::Eq(v, hn::Set(d, first + 3)), e, one);
      }
      const uint64_t sums = hn::ReduceSum(
          Words(),
          hn::Or(hn::Or(hn::SumsOf8(a), hn::ShiftLeft<16>(hn::SumsOf8(b))),
                 hn::Or(hn::ShiftLeft<32>(hn::SumsOf8(c)),
                        hn::ShiftLeft<48>(hn::SumsOf8(e)))));
      for (size_t i = 0; i < 4 && first + i < counts.size(); ++i) {
        counts[first + i] += static_cast<uint16_t>(sums >> (16 * i));
      }
    }
  }
}

void CountNibblesKernel(const uint8_t* stream, std::span<uint16_t> counts) {
  // One look-up counts two values, in the halves of a byte. This table, read
  // from the right place, gives 1 for the first and 16 for the second.
  static constexpr uint8_t kPair[32] = {0, 0, 0, 0, 0, 0, 0, 0, 0,
                                        0, 0, 0, 0, 0, 0, 0, 1, 16};
  const Bytes d;
  const auto low = hn::Set(d, 15);
  for (size_t first = 0; first < counts.size(); first += 2) {
    const auto table = hn::LoadDup128(d, kPair + 16 - first);
    auto totals = hn::Zero(Words());
    for (const uint8_t* at = stream; at < stream + kCells / 2;) {
      auto sum = hn::Zero(d);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i, at += hn::Lanes(d)) {
        const auto v = hn::LoadU(d, at);
        sum = hn::Add(
            sum, hn::Add(hn::TableLookupBytes(table, hn::And(v, low)),
                         hn::TableLookupBytes(table, hn::ShiftRight<4>(v))));
      }
      totals = hn::Add(
          totals,
          hn::Or(hn::SumsOf8(hn::And(sum, low)),
                 hn::ShiftLeft<32>(hn::SumsOf8(hn::ShiftRight<4>(sum)))));
    }
    const uint64_t both = hn::ReduceSum(Words(), totals);
    counts[first] = static_cast<uint16_t>(both);
    if (first + 1 < counts.size())
      counts[first + 1] = static_cast<uint16_t>(both >> 32);
  }
}

uint8_t MaxByteKernel(const uint8_t* cells) {
  const Bytes d;
  auto most = hn::Zero(d);
  for (size_t i = 0; i < kCells; i += hn::Lanes(d))
    most = hn::Max(most, hn::LoadU(d, cells + i));
  return hn::ReduceMax(d, most);
}

void MarkBytesKernel(const uint8_t* cells, std::span<const uint8_t> values,
                     uint8_t* bitmap) {
  // The 256-bit set of values, as two tables by low nibble, a bit per high one.
  HWY_ALIGN uint8_t set[2][16] = {};
  for (const uint8_t value : values)
    set[value >> 7][value & 15] |= 1 << (value >> 4 & 7);
  const Bytes d;
  const auto below = hn::LoadDup128(d, set[0]);
  const auto above = hn::LoadDup128(d, set[1]);
  const auto bit_of = hn::BitCast(d, hn::Set(Words(), 0x8040201008040201));
  for (size_t i = 0; i < kCells; i += hn::Lanes(d)) {
    const auto v = hn::LoadU(d, cells + i);
    const auto low = hn::And(v, hn::Set(d, 15));
    const auto row = hn::IfThenElse(hn::TestBit(v, hn::Set(d, 128)),
                                    hn::TableLookupBytes(above, low),
                                    hn::TableLookupBytes(below, low));
    uint8_t bits[8];
    const size_t bytes = hn::StoreMaskBits(
        d, hn::TestBit(row, hn::TableLookupBytes(bit_of, hn::ShiftRight<4>(v))),
        bits);
    std::memcpy(bitmap + i / 8, bits, bytes);
  }
}

void SwapWordsKernel(const uint8_t* bytes, std::span<uint64_t> words) {
  const Words d;
  for (size_t i = 0; i < words.size(); i += hn::Lanes(d)) {
    const size_t left = words.size() - i;
    const auto swapped = hn::ReverseLaneBytes(
        hn::BitCast(d, hn::LoadN(Bytes(), bytes + 8 * i, 8 * left)));
    hn::StoreN(swapped, d, words.data() + i, left);
  }
}

#endif  // HWY_TARGET == HWY_SCALAR

template <class T>
size_t Find(std::span<const T> values, T value) {
  const hn::ScalableTag<T> d;
  const auto wanted = hn::Set(d, value);
  size_t i = 0;
  for (; i + hn::Lanes(d) <= values.size(); i += hn::Lanes(d)) {
    const intptr_t lane =
        hn::FindFirstTrue(d, hn::Eq(wanted, hn::LoadU(d, values.data() + i)));
    if (lane >= 0) return i + lane;
  }
  // Lanes past the end read as `value`, so the search stops at the end.
  const auto rest =
      hn::LoadNOr(wanted, d, values.data() + i, values.size() - i);
  return i + hn::FindKnownFirstTrue(d, hn::Eq(wanted, rest));
}

size_t Find16Kernel(std::span<const uint16_t> values, uint16_t value) {
  return Find(values, value);
}
size_t Find32Kernel(std::span<const uint32_t> values, uint32_t value) {
  return Find(values, value);
}

}  // namespace
}  // namespace randomtick::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace randomtick {

HWY_EXPORT(CountBytesKernel);
HWY_EXPORT(CountNibblesKernel);
HWY_EXPORT(MaxByteKernel);
HWY_EXPORT(MarkBytesKernel);
HWY_EXPORT(SwapWordsKernel);
HWY_EXPORT(Find16Kernel);
HWY_EXPORT(Find32Kernel);

void CountBytes(const uint8_t* cells, std::span<uint16_t> counts) {
  HWY_DYNAMIC_DISPATCH(CountBytesKernel)(cells, counts);
}
void CountNibbles(const uint8_t* stream, std::span<uint16_t> counts) {
  HWY_DYNAMIC_DISPATCH(CountNibblesKernel)(stream, counts);
}
uint8_t MaxByte(const uint8_t* cells) {
  return HWY_DYNAMIC_DISPATCH(MaxByteKernel)(cells);
}
void MarkBytes(const uint8_t* cells, std::span<const uint8_t> values,
               uint8_t* bitmap) {
  HWY_DYNAMIC_DISPATCH(MarkBytesKernel)(cells, values, bitmap);
}
void SwapWords(const uint8_t* bytes, std::span<uint64_t> words) {
  HWY_DYNAMIC_DISPATCH(SwapWordsKernel)(bytes, words);
}
size_t FindValue(std::span<const uint16_t> values, uint16_t value) {
  return HWY_DYNAMIC_DISPATCH(Find16Kernel)(values, value);
}
size_t FindValue(std::span<const uint32_t> values, uint32_t value) {
  return HWY_DYNAMIC_DISPATCH(Find32Kernel)(values, value);
}

}  // namespace randomtick
#endif  // HWY_ONCE
