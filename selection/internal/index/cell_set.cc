#include "randomtick/selection/internal/index/cell_set.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "randomtick/base/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "selection/internal/index/cell_set.cc"
#include "hwy/foreach_target.h"  // Must precede highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace randomtick::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

int CountKernel(const CellSet& cells) {
  int count = 0;
  for (const uint64_t word : cells.words) count += std::popcount(word);
  return count;
}

uint16_t* WriteCellsKernel(const CellSet& cells, uint16_t mark, uint16_t* out) {
  for (int index = 0; index < CellSet::kWords; ++index) {
    uint64_t word = cells.words[index];
    if (word == 0) continue;
    const auto first = static_cast<uint16_t>(mark | index * 64);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
    // Only these CPUs compress 16-bit lanes in one instruction.
    const hn::FixedTag<uint16_t, 32> d;
    for (int half = 0; half < 2; ++half, word >>= 32) {
      const size_t count = std::popcount(static_cast<uint32_t>(word));
      const auto mask =
          hn::LoadMaskBits(d, reinterpret_cast<const uint8_t*>(&word));
      hn::StoreN(hn::Compress(hn::Iota(d, first + 32 * half), mask), d, out,
                 count);
      out += count;
    }
#else
    if (word == ~uint64_t{0}) {
      for (int bit = 0; bit < 64; ++bit) *out++ = first + bit;
      continue;
    }
    for (; word != 0; word &= word - 1) *out++ = first + std::countr_zero(word);
#endif
  }
  return out;
}

}  // namespace
}  // namespace randomtick::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace randomtick::internal {

HWY_EXPORT(CountKernel);
HWY_EXPORT(WriteCellsKernel);

int CellSet::size() const { return HWY_DYNAMIC_DISPATCH(CountKernel)(*this); }

uint16_t* CellSet::WriteCells(uint16_t mark, uint16_t* out) const {
  return HWY_DYNAMIC_DISPATCH(WriteCellsKernel)(*this, mark, out);
}

int CellSet::FindMiddle() const {
  std::array<uint8_t, kWords> nonzero_words;
  int count = 0;
  for (int index = 0; index < kWords; ++index) {
    nonzero_words[count] = index;
    count += int{words[index] != 0};
  }
  if (count == 0) return kNone;
  const int index = nonzero_words[count / 2];
  const int halfway =
      (std::countr_zero(words[index]) + std::bit_width(words[index]) - 1) / 2;
  return index * 64 + halfway + std::countr_zero(words[index] >> halfway);
}

}  // namespace randomtick::internal
#endif  // HWY_ONCE
