#ifndef RANDOMTICK_SELECTION_INTERNAL_INDEX_SECTION_BITS_H_
#define RANDOMTICK_SELECTION_INTERNAL_INDEX_SECTION_BITS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "randomtick/base/capacity.h"
#include "randomtick/selection/section_mask.h"
#include "randomtick/world/internal/bands.h"

namespace randomtick::internal {

// A bit for each section of each slot's chunk, in one flat array.
class SectionBits {
 public:
  explicit SectionBits(int section_count)
      : section_count_(section_count), band_count_(BandCount(section_count)) {}

  size_t band_count() const { return band_count_; }

  void SetCapacity(size_t slot_count) {
    internal::SetCapacity(words_, slot_count * band_count_);
  }
  // Does not allocate within the capacity.
  void Resize(size_t slot_count) { words_.resize(slot_count * band_count_); }

  // The words of `count` slots.
  auto GetWords(this auto& self, size_t slot, size_t count = 1) {
    return std::span(self.words_.data() + slot * self.band_count_,
                     count * self.band_count_);
  }
  SectionMask operator[](int slot) const { return SectionMask(GetWords(slot)); }

  bool Test(int slot, int section) const {
    return (words_[slot * band_count_ + BandOf(section)] & BandBit(section)) !=
           0;
  }
  void Set(int slot, int section, bool value) {
    uint32_t& word = words_[slot * band_count_ + BandOf(section)];
    word = value ? word | BandBit(section) : word & ~BandBit(section);
  }
  // Sets or clears every section of `count` slots.
  void Fill(size_t slot, size_t count, bool value) {
    const std::span<uint32_t> words = GetWords(slot, count);
    std::ranges::fill(words, value ? FullBand(0, section_count_) : 0);
    if (band_count_ == 1 || !value) return;
    for (size_t top = band_count_ - 1; top < words.size(); top += band_count_)
      words[top] = FullBand(static_cast<int>(band_count_) - 1, section_count_);
  }
  void Swap(int a, int b) {
    for (size_t band = 0; band < band_count_; ++band)
      std::swap(words_[a * band_count_ + band], words_[b * band_count_ + band]);
  }

 private:
  int section_count_;
  size_t band_count_;
  std::vector<uint32_t> words_;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_INDEX_SECTION_BITS_H_
