// How the cells of a sampled index rest and wake.
//
// Reading a chunk finds exactly the cells that its own wakers keep awake, and
// records "zones": boxes around the matches that affect adjacent chunks. A
// ticking chunk then wakes the cells in range of its neighbours' zones. A write
// wakes every cell that it could affect, without reading blocks. Cells return
// to rest only when the chunk is read again.

#ifndef RANDOMTICK_SELECTION_INTERNAL_SAMPLED_WAKING_H_
#define RANDOMTICK_SELECTION_INTERNAL_SAMPLED_WAKING_H_

#include <cstdint>

#include "randomtick/base/function_ref.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/sampled/cell_list.h"
#include "randomtick/selection/internal/sampled/waker_map.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

// Overwrites `chunk`, reusing its capacity.
void FillChunk(const StateClasses::Rules& rules, const WakerMap& map,
               SampledChunkIndex& chunk);

// Wakes the cells of `chunk` for its neighbour `dx` and `dz` chunks away, which
// is null if it is not loaded.
void WakeForNeighbour(const StateClasses::Rules& rules,
                      const SampledChunkIndex* neighbour, int dx, int dz,
                      SampledChunkIndex& chunk);

// Wakes the cells with one of `tags` in a box, which may be outside the chunk.
void WakeBox(CellBox box, uint16_t tags, bool is_local,
             SampledChunkIndex& chunk);

// Wakes a box of an adjacent chunk, in that chunk's coordinates.
using WakeNeighbour =
    FunctionRef<void(int dx, int dz, CellBox box, uint16_t tags)>;

// Wakes the cells that a write may affect. `pos` is relative to the chunk and
// the world's floor, and `old_traits` is null if the old state is not known.
// Returns true if a rescan of the chunk might find fewer cells awake.
bool WakeForWrite(const StateClasses::Rules& rules, BlockPos pos,
                  const StateClasses::Traits* old_traits,
                  const StateClasses::Traits& new_traits,
                  SampledChunkIndex& chunk, WakeNeighbour wake_neighbour);

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_SAMPLED_WAKING_H_
