#ifndef RANDOMTICK_SELECTION_POSITION_GENERATOR_H_
#define RANDOMTICK_SELECTION_POSITION_GENERATOR_H_

#include <cstdint>

namespace randomtick {

// The game's generator of random positions: one 32-bit value per level.
struct PositionGenerator {
  static constexpr uint32_t kMultiplier = 3;
  static constexpr uint32_t kIncrement = 1013904223;

  // One draw, as a cell: 256 y + 16 z + x.
  constexpr int NextCell() {
    value = value * kMultiplier + kIncrement;
    return static_cast<int>((value >> 10 & 0xF00) | (value >> 6 & 0xF0) |
                            (value >> 2 & 0xF));
  }

  uint32_t value = 0;
};

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_POSITION_GENERATOR_H_
