#ifndef RANDOMTICK_SELECTION_CHECK_H_
#define RANDOMTICK_SELECTION_CHECK_H_

#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/internal/storage_adapter.h"
#include "randomtick/selection/storage.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

// The engine's ordinary way to read one block.
using PlainReader = absl::FunctionRef<StateId(BlockPos)>;

// The part of CheckTracker() that is not a template.
class TrackerCheck {
 public:
  static absl::Status Run(const Tracker& tracker,
                          const internal::SectionSource& source,
                          std::span<const ChunkPos> ticking,
                          std::optional<PlainReader> plain);
};

// Looks for missed notifications and wrong views, and names the first chunk,
// section and cell that is wrong. It reads every ticking section, so run it in
// tests and debug builds, while no other thread writes blocks.
//
// It first applies queued notifications and reads whatever the next pass would,
// so it proves as much before the first tick as after. Then it compares each
// index with `blocks`, and with the engine's own list of ticking chunks, in any
// order. With rest rules it also names any awake block that would be skipped.
// Without a picker, the tracker knows sections and not cells, so only the
// missed notifications that could affect a selection are found.
//
// Given `plain`, it also compares every cell of every view with that, which
// catches a wrong axis order, packing or handle.
template <BlockStorage Blocks>
absl::Status CheckTracker(const Tracker& tracker, const Blocks& blocks,
                          std::span<const ChunkPos> ticking,
                          std::optional<PlainReader> plain = std::nullopt) {
  return TrackerCheck::Run(tracker, internal::StorageAdapter(blocks), ticking,
                           plain);
}

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_CHECK_H_
