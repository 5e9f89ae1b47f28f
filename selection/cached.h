#ifndef RANDOMTICK_SELECTION_CACHED_H_
#define RANDOMTICK_SELECTION_CACHED_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/selection.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/position.h"
#include "randomtick/world/world.h"

namespace randomtick {

// Finds eligible sections without a write hook, by remembering a weak handle
// and a mask for each ticking chunk.
//
// Any change to a chunk, lighting too, gives it a new address, and Select()
// reads it again. Select() costs O(ticking chunks + changed chunks' states) and
// allocates its result. The entry of a chunk that left goes at the next call.
// Use it on the thread that writes the world, which must outlive it.
class CachedSelector {
 public:
  CachedSelector(const World& world, Facts facts)
      : world_(&world), facts_(std::move(facts)) {}

  void SetFacts(Facts facts);

  // Fails if a block's state id is out of range.
  absl::StatusOr<Selection> Select();

 private:
  const World* world_;
  Facts facts_;
  std::vector<uint32_t> all_sections_;  // Full masks, as many as `masks_`.
  // In the order of the world's ticking chunks. A mask belongs to its handle,
  // not to a position, so it cannot go stale when chunks change places.
  std::vector<Weak<Chunk>> handles_;
  std::vector<uint32_t> masks_;
  std::vector<ChunkPos> selected_positions_;
  std::vector<uint32_t> selected_masks_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_CACHED_H_
