#ifndef RANDOMTICK_SELECTION_INTERNAL_INDEX_CELL_SET_H_
#define RANDOMTICK_SELECTION_INTERNAL_INDEX_CELL_SET_H_

#include <array>
#include <cstdint>

#include "randomtick/world/position.h"

namespace randomtick::internal {

// A set of one section's cells, a bit each. A layer is four words.
struct CellSet {
  static constexpr int kNone = -1;
  static constexpr int kWords = kSectionCells / 64;

  std::array<uint64_t, kWords> words = {};

  friend bool operator==(const CellSet&, const CellSet&) = default;

  bool contains(uint32_t cell) const {
    return (words[cell / 64] >> cell % 64 & 1) != 0;
  }
  void flip(uint32_t cell) { words[cell / 64] ^= uint64_t{1} << cell % 64; }

  bool empty() const {
    uint64_t any = 0;
    for (const uint64_t word : words) any |= word;
    return any == 0;
  }
  int size() const;

  // Writes `mark | cell` for each cell in ascending order, and returns the end.
  uint16_t* WriteCells(uint16_t mark, uint16_t* out) const;

  // A cell from the middle of the set, or kNone if it is empty.
  int FindMiddle() const;

  CellSet Without(const CellSet& other) const {
    CellSet difference;
    for (int i = 0; i < kWords; ++i)
      difference.words[i] = words[i] & ~other.words[i];
    return difference;
  }
};

inline constexpr CellSet kNoCells = {};
inline constexpr CellSet kAllCells = [] {
  CellSet cells;
  cells.words.fill(~uint64_t{0});
  return cells;
}();

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_INDEX_CELL_SET_H_
