// Comparing selections with the oracle's.

#ifndef RANDOMTICK_TESTS_SUPPORT_COMPARISON_H_
#define RANDOMTICK_TESTS_SUPPORT_COMPARISON_H_

#include <optional>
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

// What the oracle says: a selection sorted by position, or nothing for an
// error.
using Expected = std::optional<std::vector<ScannedChunk>>;

absl::Status Require(bool holds, std::string_view what);

std::vector<ScannedChunk> Copy(const Selection& selection);

// `actual` must be `expected`, in the given order.
absl::Status Compare(std::string_view who,
                     absl::StatusOr<std::vector<ScannedChunk>> actual,
                     const Expected& expected, std::span<const ChunkPos> order);

// Compares each selection, and checks that the one before has stayed as it was.
class SelectionWatch {
 public:
  template <class Select>
  absl::Status Check(std::string_view who, Select select,
                     const Expected& expected,
                     std::span<const ChunkPos> order) {
    if (last_.has_value()) {
      ABSL_RETURN_IF_ERROR(
          Require(Copy(*last_) == copy_,
                  absl::StrCat(who, " changed its last selection")));
    }
    const absl::StatusOr<Selection> selection = select();
    if (!selection.ok())
      return Compare(who, selection.status(), expected, order);
    last_ = *selection;
    copy_ = Copy(*selection);
    return Compare(who, copy_, expected, order);
  }

 private:
  std::optional<Selection> last_;
  std::vector<ScannedChunk> copy_;
};

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_COMPARISON_H_
