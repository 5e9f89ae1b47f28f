#include "randomtick/tests/support/comparison.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/selection/scan.h"
#include "randomtick/selection/selection.h"
#include "randomtick/world/position.h"

namespace randomtick::test {

absl::Status Require(bool holds, std::string_view what) {
  return holds ? absl::OkStatus() : absl::InternalError(what);
}

std::vector<ScannedChunk> Copy(const Selection& selection) {
  std::vector<ScannedChunk> copy;
  for (const auto [pos, sections] : selection) {
    copy.push_back({pos, {}});
    for (const int section : sections) copy.back().sections.push_back(section);
  }
  return copy;
}

absl::Status Compare(std::string_view who,
                     absl::StatusOr<std::vector<ScannedChunk>> actual,
                     const Expected& expected,
                     std::span<const ChunkPos> order) {
  if (!actual.ok() || !expected.has_value()) {
    return Require(!actual.ok() && !expected.has_value(),
                   absl::StrCat(who, " is wrong about failing: ",
                                actual.status().message()));
  }
  ABSL_RETURN_IF_ERROR(
      Require(std::ranges::equal(*actual, order, {}, &ScannedChunk::pos),
              absl::StrCat(who, " has another order")));
  std::ranges::sort(*actual, {}, &ScannedChunk::pos);
  return Require(*actual == *expected,
                 absl::StrCat(who, " differs from the oracle"));
}

}  // namespace randomtick::test
