#ifndef RANDOMTICK_SELECTION_SELECTION_H_
#define RANDOMTICK_SELECTION_SELECTION_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "randomtick/selection/section_mask.h"
#include "randomtick/world/position.h"

namespace randomtick {

struct SelectedChunk {
  ChunkPos pos;
  SectionMask sections;  // The eligible ones; may be empty.
};

// Every ticking chunk, each with its eligible sections.
//
// This is a cheap view of two flat arrays that the selector owns. It stays
// valid and unchanged while the world is edited, until the selector's next
// Select() or its end.
class Selection {
 public:
  class Iterator {
   public:
    using value_type = SelectedChunk;
    using difference_type = ptrdiff_t;

    Iterator() = default;
    Iterator(const ChunkPos* pos, const uint32_t* words, size_t bands)
        : pos_(pos), words_(words), bands_(bands) {}

    SelectedChunk operator*() const {
      return {*pos_, SectionMask({words_, bands_})};
    }
    Iterator& operator++() {
      ++pos_;
      words_ += bands_;
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(const Iterator& other) const { return pos_ == other.pos_; }

   private:
    const ChunkPos* pos_ = nullptr;
    const uint32_t* words_ = nullptr;
    size_t bands_ = 0;
  };

  Selection(std::span<const ChunkPos> positions, const uint32_t* mask_words,
            size_t words_per_chunk)
      : positions_(positions), words_(mask_words), bands_(words_per_chunk) {}

  size_t size() const { return positions_.size(); }
  SelectedChunk operator[](size_t i) const { return *At(i); }
  Iterator begin() const { return At(0); }
  Iterator end() const { return At(size()); }

  // The arrays themselves, for loops that a compiler can vectorize.
  std::span<const ChunkPos> positions() const { return positions_; }
  std::span<const uint32_t> mask_words() const {
    return {words_, size() * bands_};
  }
  size_t words_per_chunk() const { return bands_; }

 private:
  Iterator At(size_t i) const {
    return {positions_.data() + i, words_ + i * bands_, bands_};
  }

  std::span<const ChunkPos> positions_;
  const uint32_t* words_;
  size_t bands_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_SELECTION_H_
