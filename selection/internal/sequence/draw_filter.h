// Finds which of the game's next draws land on ticking cells, many at a time.

#ifndef RANDOMTICK_SELECTION_INTERNAL_SEQUENCE_DRAW_FILTER_H_
#define RANDOMTICK_SELECTION_INTERNAL_SEQUENCE_DRAW_FILTER_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/position_generator.h"

namespace randomtick::internal {

// The layers (bits 0 to 15, by y) and rows (16 to 31, by z) that a section's
// cells touch. Most draws miss one of them, and need no look at the cells.
constexpr uint32_t ComputeOutline(int cell) {
  return 1U << (cell >> 8) | 0x10000U << (cell >> 4 & 15);
}
uint32_t ComputeOutline(const CellSet& cells);

inline constexpr uint32_t kMaxFilteredDraws = 1024;
// Vector loads and stores run this many elements past the useful ones.
inline constexpr size_t kFilterSlack = 16;

// A draw that hit. Its section and number count from the filter's first.
struct FilteredDraw {
  uint32_t bits;

  int cell() const { return static_cast<int>(bits & 0xFFF); }
  uint32_t number() const { return bits >> 12 & 0x3FF; }
  uint32_t section() const { return bits >> 22; }
};
using FilteredDraws = std::array<FilteredDraw, kMaxFilteredDraws>;

// Consecutive sections, which take `speed` draws each.
struct DrawTargets {
  const uint32_t* outlines;  // With kFilterSlack more that can be read.
  const CellSet* const* cells;
  uint32_t speed;
  uint32_t taken;  // Of the first section's draws.
};

// Looks at the generator's next `draws` draws, at most kMaxFilteredDraws, and
// returns how many hit.
size_t FilterDraws(const DrawTargets& targets, PositionGenerator generator,
                   uint32_t draws, FilteredDraws& hits);

// The generator after `draws` more draws, in O(log draws).
PositionGenerator SkipDraws(PositionGenerator generator, uint32_t draws);

// `kDrawJumps[n]` takes a generator n draws ahead.
struct DrawJump {
  uint32_t multiplier;
  uint32_t increment;

  uint32_t Apply(uint32_t value) const {
    return value * multiplier + increment;
  }
};
extern const std::array<DrawJump, kMaxFilteredDraws + 1> kDrawJumps;

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_SEQUENCE_DRAW_FILTER_H_
