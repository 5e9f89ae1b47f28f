#ifndef RANDOMTICK_SELECTION_SECTION_MASK_H_
#define RANDOMTICK_SELECTION_SECTION_MASK_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>

#include "randomtick/world/internal/bands.h"

namespace randomtick {

// A set of one chunk's sections: a view of 32-bit words, lowest sections first.
// Iterating gives section numbers from the bottom up.
class SectionMask {
 public:
  class Iterator {
   public:
    using value_type = int;
    using difference_type = ptrdiff_t;

    Iterator() = default;
    explicit Iterator(std::span<const uint32_t> words) : rest_(words) {
      SkipEmptyWords();
    }

    int operator*() const { return base_ + std::countr_zero(bits_); }
    Iterator& operator++() {
      bits_ &= bits_ - 1;
      SkipEmptyWords();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const {
      return bits_ == 0;
    }

   private:
    void SkipEmptyWords() {
      for (; bits_ == 0 && !rest_.empty(); rest_ = rest_.subspan(1)) {
        bits_ = rest_.front();
        base_ += kBandSections;
      }
    }

    std::span<const uint32_t> rest_;
    uint32_t bits_ = 0;
    int base_ = -kBandSections;
  };

  explicit SectionMask(std::span<const uint32_t> words) : words_(words) {}

  Iterator begin() const { return Iterator(words_); }
  static std::default_sentinel_t end() { return {}; }

  bool empty() const { return begin() == end(); }
  int size() const {
    int count = 0;
    for (const uint32_t word : words_) count += std::popcount(word);
    return count;
  }
  bool contains(int section) const {
    const auto band = static_cast<size_t>(BandOf(section));
    return band < words_.size() && (words_[band] & BandBit(section)) != 0;
  }

 private:
  std::span<const uint32_t> words_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_SECTION_MASK_H_
