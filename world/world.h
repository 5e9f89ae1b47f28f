#ifndef RANDOMTICK_WORLD_WORLD_H_
#define RANDOMTICK_WORLD_WORLD_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/internal/observer_list.h"
#include "randomtick/world/observer.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick {

struct BlockWrite {
  BlockPos pos;
  StateId state;
};

// Block storage for an engine that has none of its own: loaded chunks, and the
// area around the players. A chunk ticks while it is loaded, lit and inside the
// area.
//
// One thread writes a world. Snapshots may be read on any thread and never
// change: a write to a chunk that a snapshot shares copies the chunk's wrapper
// and the one section touched. A call that fails or throws changes nothing.
class World {
 public:
  explicit World(WorldHeight height = WorldHeight::Overworld())
      : height_(height) {}
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  WorldHeight height() const { return height_; }
  int chunk_count() const { return slots_.size(); }

  // Loads a chunk, replacing any at `pos`. Its height must be the world's.
  absl::Status Load(ChunkPos pos, Chunk chunk);
  absl::Status Load(ChunkPos pos, Arc<Chunk> chunk);
  absl::Status Unload(ChunkPos pos);

  // The chunk, or null. Valid until the world next changes.
  const Chunk* Find(ChunkPos pos) const {
    const int slot = slots_.Find(pos);
    return slot == internal::ChunkSlots::kNone ? nullptr : &*chunks_[slot];
  }
  // The chunk as it is now, or an empty handle. O(1).
  Arc<Chunk> Snapshot(ChunkPos pos) const;

  absl::StatusOr<StateId> GetBlock(BlockPos pos) const;
  absl::Status SetBlock(BlockPos pos, StateId state);
  // The same as SetBlock() for each in turn, but faster, since their cache
  // misses overlap. One bad position fails them all. If memory runs out, the
  // first few may have been made.
  absl::Status SetBlocks(std::span<const BlockWrite> writes);
  absl::Status ReplaceSection(ChunkPos pos, int section, Section blocks);
  // Counts as a change to the chunk even if `lit` stays as it was.
  absl::Status UpdateLight(ChunkPos pos, bool lit);

  // The ticking area. SetPlayer() adds a player or moves it.
  absl::Status SetPlayer(TickingArea::PlayerId player, ChunkSquare square);
  void RemovePlayer(TickingArea::PlayerId player);
  void SetForced(ChunkPos pos, bool forced);

  // The ticking chunks, in step with each other and valid until the world next
  // changes. A newly ticking chunk goes last; the last takes a leaver's place.
  std::span<const ChunkPos> ticking_positions() const {
    return slots_.ticking();
  }
  std::span<const Arc<Chunk>> ticking_chunks() const {
    return std::span(chunks_).first(slots_.ticking_count());
  }

  // Every loaded chunk, the ticking ones first. Valid until the next change.
  std::span<const ChunkPos> loaded_positions() const { return slots_.loaded(); }

  // Adds an observer or, without allocating, replaces its write filter.
  // `state_classes` has a byte for each state, of which the last also applies
  // to all greater ids, and must stay valid. The observer is notified only of
  // the writes that change that byte. Remove it before the world is destroyed.
  void SetObserver(WorldObserver* observer,
                   std::span<const uint8_t> state_classes) {
    observers_.Set(observer, state_classes);
  }
  void RemoveObserver(WorldObserver* observer) { observers_.Remove(observer); }

 private:
  // The slot of the block's chunk, or kNone if the world has no such block.
  int SlotOf(BlockPos pos) const {
    return height_.Contains(height_.SectionAt(pos.y))
               ? slots_.Find(ChunkOf(pos))
               : internal::ChunkSlots::kNone;
  }
  absl::Status NoSuchBlock(BlockPos pos) const;
  void Write(int slot, BlockPos pos, StateId state);
  void WriteShared(int slot, BlockPos pos, StateId state);
  void AdjustCapacity(int chunk_count);
  int SetTicking(int slot, bool ticking);
  void AreaChanged(ChunkPos pos, bool inside);

  WorldHeight height_;
  internal::ChunkSlots slots_;
  std::vector<Arc<Chunk>> chunks_;  // By slot.
  internal::ObserverList observers_;
  TickingArea area_;
};

// These are inline, because a call would add a third to their cost.

ABSL_ATTRIBUTE_ALWAYS_INLINE inline void World::Write(int slot, BlockPos pos,
                                                      StateId state) {
  Chunk* chunk = chunks_[slot].MutableIfUnique();
  if (chunk == nullptr) [[unlikely]]
    return WriteShared(slot, pos, state);
  observers_.BlockChanged(
      pos, chunk->Set(height_.SectionAt(pos.y), CellOf(pos), state), state);
}

ABSL_ATTRIBUTE_ALWAYS_INLINE inline absl::Status World::SetBlock(
    BlockPos pos, StateId state) {
  const int slot = SlotOf(pos);
  if (slot == internal::ChunkSlots::kNone) [[unlikely]]
    return NoSuchBlock(pos);
  Write(slot, pos, state);
  return absl::OkStatus();
}

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_WORLD_H_
