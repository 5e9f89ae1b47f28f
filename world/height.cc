#include "randomtick/world/height.h"

#include "absl/status/statusor.h"
#include "randomtick/base/error.h"
#include "randomtick/base/status.h"
#include "randomtick/world/internal/height_range.h"

namespace randomtick {

absl::StatusOr<WorldHeight> WorldHeight::Create(int min_y, int sections) {
  const internal::Result<HeightRange> range =
      HeightRange::Create(min_y, sections);
  if (!range) return internal::ToStatus(range.error());
  return WorldHeight(min_y / 16, sections);
}

}  // namespace randomtick
