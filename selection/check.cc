#include "randomtick/selection/check.h"

#include <optional>
#include <span>

#include "absl/status/status.h"
#include "randomtick/base/status.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

absl::Status TrackerCheck::Run(const Tracker& tracker,
                               const internal::SectionSource& source,
                               std::span<const ChunkPos> ticking,
                               std::optional<PlainReader> plain) {
  if (!plain.has_value())
    return internal::ToStatus(
        tracker.core_->Check(source, ticking, std::nullopt));
  const auto read_reference = [&tracker, read_block = *plain](
                                  ChunkPos chunk, int section,
                                  std::span<StateId, kSectionCells> states) {
    for (int cell = 0; cell < kSectionCells; ++cell)
      states[cell] = read_block(tracker.height().BlockAt(chunk, section, cell));
  };
  return internal::ToStatus(
      tracker.core_->Check(source, ticking, read_reference));
}

}  // namespace randomtick
