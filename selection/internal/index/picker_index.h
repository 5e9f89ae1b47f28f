#ifndef RANDOMTICK_SELECTION_INTERNAL_INDEX_PICKER_INDEX_H_
#define RANDOMTICK_SELECTION_INTERNAL_INDEX_PICKER_INDEX_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "randomtick/base/error.h"
#include "randomtick/base/function_ref.h"
#include "randomtick/base/nothrow_buffer.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/selection/internal/hit_batch.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/index/slot_list.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

// The part of an index that both pickers share: deferring the work of
// notifications.
//
// A write is appended to a buffer, and a chunk that needs an update is marked
// pending. Refresh() then does all the work at once, so that its cache misses
// overlap, and so that the index does not change between two calls of it.
class PickerIndex : public Index {
 public:
  PickerIndex(TrackerState& state, PickerKind kind, ChunkIndexBuilder builder);

  void SetCapacity(size_t slot_count) final;
  void OnSlotsSwapped(int a, int b) final;
  void OnChunkLoaded(int slot, ChunkScan* scan) final;
  void OnChunkUnloaded(ChunkPos pos) final;
  void OnTickingChanged(int slot) final { MarkPending(slot); }
  void OnSectionDirty(int slot, int section) final;
  void OnSectionExamined(int slot, int section, const CellSet& ticking) final;
  void OnAllDirty() final;
  void OnClassChanged(ClassChange change) final;
  Result<> Refresh(const SectionSource& source) final;
  std::optional<int> FindTickingCell(int slot, int section) const final;
  void AddBuilder(ByPickerKind<ChunkIndexBuilder>& builders) const final {
    builders[std::to_underlying(kind_)] = builder_;
  }

  // Visits each chunk once per kMaintenancePasses calls.
  void RunMaintenanceStep();

  // The picker's batch. Any notification but a write truncates it; in a
  // sequence index, so does a write that changes which cells tick.
  HitBatch& batch() { return batch_; }
  // Returns whether that has happened since the last call.
  bool TakeInterrupt() { return std::exchange(is_interrupted_, false); }
  bool IsSectionDirty(int slot, int section) const {
    return dirty_.Test(slot, section);
  }

 protected:
  // A buffered write, with its chunk resolved.
  struct Edit {
    ChunkIndex* chunk;
    int slot;
    int section;
    int cell;
    uint8_t old_class;
    uint8_t new_class;
    bool has_old_class;
  };

  // Null if the chunk has never been read.
  ChunkIndex* GetChunk(int slot) const { return entries_[slot].chunk.get(); }
  // Both kinds of ChunkIndex have their pointers in these bytes.
  void PrefetchChunk(int slot) const { PrefetchBytes(GetChunk(slot), 96); }
  bool IsDirty(int slot) const { return !dirty_[slot].empty(); }
  bool IsPending(int slot) const { return entries_[slot].is_pending; }
  void MarkPending(int slot);
  // The chunk is then read again within 1,000 passes.
  void ScheduleRescan(int slot) { entries_[slot].needs_rescan = true; }

  // If the chunk is dirty, these read its dirty sections, or all of them.
  Result<> ReadDirtySections(int slot, const SectionSource& source);
  Result<> ReadWholeChunk(
      int slot, const SectionSource& source,
      FunctionRef<Result<>(ChunkIndex&, SectionLoader)> fill);

 private:
  struct Entry {
    std::unique_ptr<ChunkIndex> chunk;
    // The serial number of the first write after the chunk was loaded, or after
    // it last received examined blocks.
    uint64_t first_write : 59 = 0;
    uint64_t was_examined : 1 = 0;
    uint64_t is_pending : 1 = 0;
    uint64_t needs_rescan : 1 = 0;
    // Whether it was edited in this maintenance round, and in the previous one.
    uint64_t was_edited : 1 = 0;
    uint64_t was_edited_before : 1 = 0;
  };

  // True if the index depends on wakers, and not only on what ticks.
  virtual bool uses_rules() const { return false; }
  virtual std::unique_ptr<ChunkIndex> CreateChunk() const = 0;
  virtual void SetSection(ChunkIndex& chunk, int section,
                          const CellSet& ticking) = 0;
  // Any ticking cell of the section, or CellSet::kNone.
  virtual int GetTickingCell(const ChunkIndex& chunk, int section) const = 0;
  virtual void ApplyEdits(std::span<const Edit> edits) = 0;
  // Updates a pending chunk, whether it ticks or not.
  virtual Result<> RefreshChunk(int slot, const SectionSource& source) = 0;
  // Takes a chunk that has left the index. It must not throw.
  virtual void ReleaseChunk(std::unique_ptr<ChunkIndex> chunk) = 0;
  // These release unused capacity. A chunk that is not `idle` releases it only
  // if there is much.
  virtual void ShrinkChunk(int slot, bool idle) = 0;
  virtual void ShrinkIndex() {}

  void Interrupt() {
    batch_.end = batch_.next;
    is_interrupted_ = true;
  }
  void MarkDirty(int slot, int section);
  void MarkNeighboursPending(ChunkPos pos);
  // `source` may be null.
  void ApplyWrites(const SectionSource* source);
  Result<> RefreshPendingChunks(const SectionSource& source);
  ChunkIndex& GetOrCreateChunk(int slot);

  HitBatch batch_;
  bool is_interrupted_ = false;
  PickerKind kind_;
  ChunkIndexBuilder builder_;
  std::vector<Entry> entries_;  // By slot.
  SlotList pending_slots_;
  NothrowBuffer<ClassChange> writes_;
  size_t max_write_count_ = 0;  // In this maintenance round.
  // The serial numbers of the first buffered write, and of the first write
  // after the last refresh.
  uint64_t first_buffered_write_ = 0;
  uint64_t first_write_since_refresh_ = 0;
  uint32_t pass_count_ = 0;  // Modulo two maintenance rounds.
  size_t next_maintained_slot_ = 0;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_INDEX_PICKER_INDEX_H_
