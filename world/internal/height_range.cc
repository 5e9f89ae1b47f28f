#include "randomtick/world/internal/height_range.h"

#include "randomtick/base/error.h"

namespace randomtick::internal {

Result<HeightRange> HeightRange::Create(int min_y, int sections) {
  constexpr int kMaxFloor = 1 << 30;
  if (sections < 1 || sections > kMaxSections) {
    return MakeError(ErrorCode::kInvalidArgument, "the section count is ",
                     sections, ", expected 1 to ", kMaxSections);
  }
  if (min_y % 16 != 0 || min_y < -kMaxFloor || min_y > kMaxFloor) {
    return MakeError(ErrorCode::kInvalidArgument, "min_y is ", min_y,
                     ", expected a multiple of 16 from -2^30 to 2^30");
  }
  return HeightRange(min_y / 16, sections);
}

Result<> HeightRange::CheckSection(int section) const {
  if (Contains(section)) return {};
  return MakeError(ErrorCode::kOutOfRange, "section ", section,
                   " is outside the world, whose sections are 0 to ",
                   sections_ - 1);
}

}  // namespace randomtick::internal
