#ifndef RANDOMTICK_SELECTION_INTERNAL_INDEX_CONSISTENCY_CHECK_H_
#define RANDOMTICK_SELECTION_INTERNAL_INDEX_CONSISTENCY_CHECK_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "randomtick/base/error.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

inline Failure MakeMismatchError(std::string_view difference) {
  return MakeError(ErrorCode::kMismatch, difference,
                   "; a notification was missed");
}

// "cell 5 (block 37,16,-16)".
inline std::string FormatCell(const TrackerState& state, int slot, int section,
                              int cell) {
  return "cell " + std::to_string(cell) + " (block " +
         state.height.BlockAt(state.slots.position(slot), section, cell)
             .ToString() +
         ")";
}

// Names the first cell that is in only one of the sets.
inline Result<> CompareCells(const CellSet& actual, const CellSet& indexed,
                             const TrackerState& state, int slot, int section) {
  if (actual == indexed) return {};
  int cell = 0;
  while (actual.contains(cell) == indexed.contains(cell)) ++cell;
  return MakeMismatchError(
      FormatCell(state, slot, section, cell) + " ticks in the " +
      (actual.contains(cell) ? "engine but not in the index"
                             : "index but not in the engine"));
}

// The implementation of CheckTracker(). It refreshes the indexes first.
Result<> CheckConsistency(
    const TrackerState& state, const SectionSource& source,
    std::span<const ChunkPos> ticking,
    std::optional<TrackerCore::ReferenceReader> read_reference);

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_INDEX_CONSISTENCY_CHECK_H_
