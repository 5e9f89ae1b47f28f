#ifndef RANDOMTICK_WORLD_INTERNAL_HEIGHT_RANGE_H_
#define RANDOMTICK_WORLD_INTERNAL_HEIGHT_RANGE_H_

#include "randomtick/base/error.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

// The implementation of WorldHeight (height.h), without Abseil.
class HeightRange {
 public:
  static constexpr int kMaxSections = 254;

  static Result<HeightRange> Create(int min_y, int sections);

  int min_y() const { return floor_ * 16; }
  int sections() const { return sections_; }

  // The section at block height `y`, which may be outside the world.
  int SectionAt(int y) const { return (y >> 4) - floor_; }
  bool Contains(int section) const {
    return static_cast<unsigned>(section) < static_cast<unsigned>(sections_);
  }
  Result<> CheckSection(int section) const;

  BlockPos BlockAt(ChunkPos chunk, int section, int cell) const {
    return {chunk.x * 16 + (cell & 15), (floor_ + section) * 16 + (cell >> 8),
            chunk.z * 16 + (cell >> 4 & 15)};
  }

 protected:
  constexpr HeightRange(int floor, int sections)
      : floor_(floor), sections_(sections) {}

 private:
  int floor_;  // In sections.
  int sections_;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_WORLD_INTERNAL_HEIGHT_RANGE_H_
