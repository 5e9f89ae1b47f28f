#ifndef RANDOMTICK_WORLD_HEIGHT_H_
#define RANDOMTICK_WORLD_HEIGHT_H_

#include "absl/status/statusor.h"
#include "randomtick/world/internal/height_range.h"

namespace randomtick {

// The vertical extent of a world. Everywhere in this library, a section index
// counts from the world's floor: 0 is the lowest. Its accessors are:
//
//   min_y(), sections()
//   SectionAt(y)                   the section index, which may be out of range
//   Contains(section)
//   BlockAt(chunk, section, cell)  the block's position
class WorldHeight : public internal::HeightRange {
 public:
  // 24 sections from y = -64.
  static constexpr WorldHeight Overworld() { return {-4, 24}; }

  // `min_y` is in blocks and a multiple of 16; `sections` is 1 to 254.
  static absl::StatusOr<WorldHeight> Create(int min_y, int sections);

 private:
  constexpr WorldHeight(int floor, int sections)
      : HeightRange(floor, sections) {}
};

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_HEIGHT_H_
