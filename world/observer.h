#ifndef RANDOMTICK_WORLD_OBSERVER_H_
#define RANDOMTICK_WORLD_OBSERVER_H_

#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

// Receives a notification right after each change to a World. It must neither
// read nor change the world from inside a call. Only Reserve() may throw.
class WorldObserver {
 public:
  // Precedes a load or an unload, with the greater of the two chunk counts.
  virtual void Reserve(int chunk_count) = 0;
  // Also for a chunk that was replaced.
  virtual void ChunkLoaded(ChunkPos pos) = 0;
  virtual void ChunkUnloaded(ChunkPos pos) = 0;
  virtual void TickingChanged(ChunkPos pos, bool ticking) = 0;
  virtual void SectionReplaced(ChunkPos pos, int section) = 0;
  virtual void BlockChanged(BlockPos pos, StateId before, StateId after) = 0;

 protected:
  ~WorldObserver() = default;
};

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_OBSERVER_H_
