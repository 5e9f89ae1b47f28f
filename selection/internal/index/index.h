#ifndef RANDOMTICK_SELECTION_INTERNAL_INDEX_INDEX_H_
#define RANDOMTICK_SELECTION_INTERNAL_INDEX_INDEX_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "randomtick/base/error.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/notification_buffer.h"
#include "randomtick/selection/internal/index/section_bits.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/internal/height_range.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

class Index;

// The data that a tracker maintains for all its indexes.
struct TrackerState {
  void* GetHandle(int slot) const {
    return handles.empty() ? nullptr : handles[slot];
  }
  ChunkSource GetChunkSource(const SectionSource& source, int slot) const {
    return {source, slots.position(slot), GetHandle(slot)};
  }

  StateClasses classes;
  HeightRange height;
  ChunkSlots slots = ChunkSlots{ChunkSlots::Table::kSmall};
  std::vector<void*> handles = {};  // By slot; empty if the engine gives none.
  // The sections that must be read again. Indexes refresh at different times,
  // so each has its own bits: a notification sets a section's bit in all of
  // them.
  std::list<SectionBits> dirty_sections = {};
  std::vector<Index*> indexes = {};
  std::shared_ptr<NotificationBuffer> queue =
      nullptr;  // Null until its first use.
  // Incremented when the ticking chunks or their order change.
  uint64_t order_version = 0;
  bool in_pass = false;
};

// One chunk's part of a picker's index. It can be built on any thread.
struct ChunkIndex {
  virtual ~ChunkIndex() = default;
};

// Builds one kind of ChunkIndex, reading each section once from the bottom up.
using ChunkIndexBuilder = Result<std::unique_ptr<ChunkIndex>> (*)(
    const StateClasses&, int section_count, SectionLoader load);

enum class PickerKind : uint8_t { kSampled, kSequence };
template <class T>
using ByPickerKind = std::array<T, 2>;

struct ChunkScan final : ExaminedBlocks {
  explicit ChunkScan(const StateClasses& state_classes)
      : classes(state_classes) {}

  StateClasses classes;
  int section_count = 0;
  ByPickerKind<std::unique_ptr<ChunkIndex>> indexes;
  // One ticking cell of each section, or CellSet::kNone.
  std::array<int16_t, HeightRange::kMaxSections> ticking_cells;
};

struct SectionScan final : ExaminedBlocks {
  SectionScan(const Facts& scan_facts, const CellSet& cells)
      : facts(scan_facts), ticking(cells) {}

  Facts facts;
  CellSet ticking;
};

// A write that may have changed a cell's class. Neither class is kUnknown.
struct ClassChange {
  BlockPos pos;
  uint8_t old_class;
  uint8_t new_class;
  bool has_old_class;
  // False if the engine may have held it back past a later chunk load or
  // section replacement, which the notification queue rules out.
  bool is_ordered;
};

// Data that a tracker keeps up to date. A notification reads no blocks; what it
// leaves unknown is marked dirty, and read by Refresh().
//
// The tracker calls each On...() after updating its own state. Those do not
// throw, except where noted. After a failure, Refresh() can be repeated.
class Index {
 public:
  // Registers the index, with every section dirty.
  explicit Index(TrackerState& state) : state_(state), dirty_(Register()) {}
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  virtual ~Index() {
    std::erase(state_.indexes, this);
    state_.dirty_sections.remove_if(
        [this](const SectionBits& bits) { return &bits == &dirty_; });
  }

  // May throw.
  virtual void SetCapacity(size_t slot_count) = 0;
  virtual void OnSlotsSwapped(int a, int b) = 0;
  // `scan` is null, or valid for the tracker's classes.
  virtual void OnChunkLoaded(int slot, ChunkScan* scan) = 0;
  // The chunk had the last slot.
  virtual void OnChunkUnloaded(ChunkPos pos) = 0;
  virtual void OnTickingChanged(int slot) = 0;
  virtual void OnSectionDirty(int slot, int section) = 0;
  // Offers the ticking cells of a dirty section, to save a read. May throw.
  virtual void OnSectionExamined(int slot, int section,
                                 const CellSet& ticking) = 0;
  virtual void OnAllDirty() = 0;
  virtual void OnClassChanged(ClassChange change) = 0;

  // Makes the index correct for every ticking chunk.
  virtual Result<> Refresh(const SectionSource& source) = 0;
  // True while a pass needs the index unchanged; Refresh() is then not allowed.
  virtual bool is_frozen() const { return false; }

  // These compare a refreshed index with the engine's blocks.
  virtual Result<> CheckSection(int slot, int section,
                                const CellSet& actual) const = 0;
  virtual Result<> CheckRestingCells(const SectionSource& /*source*/) const {
    return {};
  }

  // A ticking cell of the section or CellSet::kNone, if known without a read.
  virtual std::optional<int> FindTickingCell(int /*slot*/,
                                             int /*section*/) const {
    return std::nullopt;
  }
  // Adds the index's builder, if it has one, for an examiner.
  virtual void AddBuilder(ByPickerKind<ChunkIndexBuilder>& /*builders*/) const {
  }

 protected:
  TrackerState& state_;
  SectionBits& dirty_;

 private:
  // Makes every allocation, so that a throw leaves no partial registration.
  SectionBits& Register() {
    SectionBits bits(state_.height.sections());
    bits.SetCapacity(state_.slots.capacity());
    bits.Resize(state_.slots.size());
    bits.Fill(0, state_.slots.size(), true);
    state_.indexes.reserve(state_.indexes.size() + 1);
    state_.dirty_sections.push_back(std::move(bits));
    state_.indexes.push_back(this);
    return state_.dirty_sections.back();
  }
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_INDEX_INDEX_H_
