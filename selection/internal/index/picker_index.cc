#include "randomtick/selection/internal/index/picker_index.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "randomtick/base/capacity.h"
#include "randomtick/base/error.h"
#include "randomtick/base/function_ref.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/selection/internal/errors.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {
namespace {

constexpr uint32_t kMaintenancePasses = 500;

}  // namespace

PickerIndex::PickerIndex(TrackerState& state, PickerKind kind,
                         ChunkIndexBuilder builder)
    : Index(state), kind_(kind), builder_(builder) {
  SetCapacity(state.slots.capacity());
  entries_.resize(state.slots.size());
  OnAllDirty();
}

void PickerIndex::SetCapacity(size_t slot_count) {
  internal::SetCapacity(entries_, slot_count);
  pending_slots_.SetCapacity(slot_count);
}

void PickerIndex::OnSlotsSwapped(int a, int b) {
  std::swap(entries_[a], entries_[b]);
  for (const int slot : {a, b}) {
    if (entries_[slot].is_pending) pending_slots_.Add(slot);
  }
}

void PickerIndex::OnChunkLoaded(int slot, ChunkScan* scan) {
  Interrupt();
  entries_.resize(state_.slots.size());
  Entry& entry = entries_[slot];
  if (entry.chunk != nullptr) ReleaseChunk(std::move(entry.chunk));
  entry = {.chunk = nullptr, .is_pending = entry.is_pending};
  entry.first_write = first_buffered_write_ + writes_.size();
  if (scan != nullptr)
    entry.chunk = std::move(scan->indexes[std::to_underlying(kind_)]);
  if (entry.chunk != nullptr) {
    entry.was_examined = true;
    dirty_.Fill(slot, 1, false);
  }
  if (state_.slots.IsTicking(slot)) MarkPending(slot);
  MarkNeighboursPending(state_.slots.position(slot));
}

void PickerIndex::OnChunkUnloaded(ChunkPos pos) {
  Interrupt();
  if (entries_.back().chunk != nullptr)
    ReleaseChunk(std::move(entries_.back().chunk));
  entries_.pop_back();
  MarkNeighboursPending(pos);
}

void PickerIndex::OnSectionDirty(int slot, int /*section*/) {
  Interrupt();
  entries_[slot].was_edited = true;
  if (state_.slots.IsTicking(slot)) MarkPending(slot);
  MarkNeighboursPending(state_.slots.position(slot));
}

void PickerIndex::MarkDirty(int slot, int section) {
  Interrupt();
  if (!IsDirty(slot)) OnSectionDirty(slot, section);
  dirty_.Set(slot, section, true);
}

void PickerIndex::OnSectionExamined(int slot, int section,
                                    const CellSet& ticking) {
  if (is_frozen() || uses_rules()) return;
  // This discards the earlier writes to the dirty section.
  ApplyWrites(nullptr);
  SetSection(GetOrCreateChunk(slot), section, ticking);
  dirty_.Set(slot, section, false);
  entries_[slot].was_examined = true;
  entries_[slot].first_write = first_buffered_write_;
}

void PickerIndex::OnAllDirty() {
  Interrupt();
  // The buffered classes may be from another table.
  first_buffered_write_ += writes_.size();
  writes_.Clear();
  for (Entry& entry : entries_) entry.is_pending = entry.was_edited = true;
  pending_slots_.AddAll();
}

void PickerIndex::MarkPending(int slot) {
  Interrupt();
  if (!entries_[slot].is_pending) pending_slots_.Add(slot);
  entries_[slot].is_pending = true;
}

// Which cells rest at a chunk's borders depends on the adjacent chunks.
void PickerIndex::MarkNeighboursPending(ChunkPos pos) {
  if (!uses_rules()) return;
  for (const int slot : state_.slots.FindNeighbourhood(pos)) {
    if (state_.slots.IsTicking(slot)) MarkPending(slot);
  }
}

void PickerIndex::OnClassChanged(ClassChange change) {
  const StateClasses& classes = state_.classes;
  if (change.has_old_class && !uses_rules() &&
      classes.traits(change.old_class).ticks ==
          classes.traits(change.new_class).ticks)
    return;
  if (kind_ == PickerKind::kSequence) Interrupt();
  // The limit bounds the buffer when no pass runs. Past it, as in any bulk
  // edit, reading the sections again is cheaper.
  if (writes_.TryAppend(change, 4096 + 2 * entries_.size())) {
    state_.slots.PrefetchFind(ChunkOf(change.pos));
  } else if (const int slot = state_.slots.Find(ChunkOf(change.pos));
             slot != ChunkSlots::kNone) {
    MarkDirty(slot, state_.height.SectionAt(change.pos.y));
  }
}

std::optional<int> PickerIndex::FindTickingCell(int slot, int section) const {
  if (writes_.size() != 0 ||
      (uses_rules() ? IsDirty(slot) : dirty_.Test(slot, section)))
    return std::nullopt;
  return GetTickingCell(*GetChunk(slot), section);
}

ChunkIndex& PickerIndex::GetOrCreateChunk(int slot) {
  if (entries_[slot].chunk == nullptr) entries_[slot].chunk = CreateChunk();
  return *entries_[slot].chunk;
}

Result<> PickerIndex::ReadDirtySections(int slot, const SectionSource& source) {
  if (!IsDirty(slot)) return {};
  const ChunkSource chunk = state_.GetChunkSource(source, slot);
  chunk.PrefetchPalettes(dirty_[slot]);
  ChunkIndex& index = GetOrCreateChunk(slot);
  SectionReader reader(state_.classes);
  for (const int section : dirty_[slot]) {
    RANDOMTICK_RETURN_IF_ERROR(reader.Read(chunk, section));
    SetSection(index, section, reader.ticking());
    dirty_.Set(slot, section, false);
  }
  return {};
}

Result<> PickerIndex::ReadWholeChunk(
    int slot, const SectionSource& source,
    FunctionRef<Result<>(ChunkIndex&, SectionLoader)> fill) {
  if (!IsDirty(slot)) return {};
  dirty_.Fill(slot, 1, true);
  const ChunkSource chunk = state_.GetChunkSource(source, slot);
  chunk.PrefetchPalettes(dirty_[slot]);
  RANDOMTICK_RETURN_IF_ERROR(
      fill(GetOrCreateChunk(slot), [&](int section, SectionReader& reader) {
        return reader.Read(chunk, section);
      }));
  dirty_.Fill(slot, 1, false);
  entries_[slot].needs_rescan = false;
  return {};
}

void PickerIndex::ApplyWrites(const SectionSource* source) {
  std::array<int, 64> slots;
  std::array<Edit, 64> edits;
  const bool whole_chunks = uses_rules();
  for (size_t first = 0; first < writes_.size(); first += slots.size()) {
    const std::span<const ClassChange> writes = writes_.items().subspan(
        first, std::min(slots.size(), writes_.size() - first));
    for (size_t i = 0; i < writes.size(); ++i) {
      slots[i] = state_.slots.Find(ChunkOf(writes[i].pos));
      if (slots[i] == ChunkSlots::kNone) continue;
      Prefetch(&entries_[slots[i]]);
      Prefetch(dirty_.GetWords(slots[i]).data());
    }
    size_t edit_count = 0;
    for (size_t i = 0; i < writes.size(); ++i) {
      ClassChange write = writes[i];
      const int slot = slots[i];
      if (slot == ChunkSlots::kNone) continue;
      const int section = state_.height.SectionAt(write.pos.y);
      Entry& entry = entries_[slot];
      if (first_buffered_write_ + first + i < entry.first_write ||
          (whole_chunks ? IsDirty(slot) : dirty_.Test(slot, section)))
        continue;
      // If the write may predate examined blocks, the cell is read instead.
      if (entry.was_examined &&
          entry.first_write >= first_write_since_refresh_ &&
          !write.is_ordered) {
        write.new_class =
            source != nullptr && state_.slots.IsTicking(slot)
                ? state_.GetChunkSource(*source, slot)
                      .ReadClass(state_.classes, section, CellOf(write.pos))
                : StateClasses::kUnknown;
        write.has_old_class = false;
        if (write.new_class == StateClasses::kUnknown) {
          MarkDirty(slot, section);
          continue;
        }
      }
      entry.was_edited = true;
      PrefetchChunk(slot);
      edits[edit_count++] = {entry.chunk.get(),
                             slot,
                             section,
                             CellOf(write.pos),
                             write.old_class,
                             write.new_class,
                             write.has_old_class};
    }
    ApplyEdits({edits.data(), edit_count});
  }
  max_write_count_ = std::max(max_write_count_, writes_.size());
  first_buffered_write_ += writes_.size();
  writes_.Clear();
}

Result<> PickerIndex::Refresh(const SectionSource& source) {
  if (writes_.size() != 0) ApplyWrites(&source);
  // Skipping a serial number separates this refresh from the next.
  first_write_since_refresh_ = ++first_buffered_write_;
  if (pending_slots_.empty()) return {};
  return RefreshPendingChunks(source);
}

Result<> PickerIndex::RefreshPendingChunks(const SectionSource& source) {
  if (!pending_slots_.has_all()) {
    pending_slots_.ForEach(state_.slots.size(), [this](int slot) {
      PrefetchChunk(slot);
      return true;
    });
  }
  Result<> result;
  pending_slots_.ForEach(state_.slots.size(), [&](int slot) {
    if (!entries_[slot].is_pending) return true;
    if (const Result<> refreshed = RefreshChunk(slot, source); !refreshed) {
      result = AddChunk(state_.slots.position(slot), refreshed.error());
      return false;
    }
    entries_[slot].is_pending = false;
    return true;
  });
  if (result) pending_slots_.Clear();
  return result;
}

// Releases unused capacity after a full round without writes, so that toggling
// a block does not allocate. Chunks with needs_rescan are invalidated every
// second round, because a rescan reads all of their sections.
void PickerIndex::RunMaintenanceStep() {
  pass_count_ = (pass_count_ + 1) % (2 * kMaintenancePasses);
  const uint32_t step = pass_count_ % kMaintenancePasses;
  if (step == 0) {
    next_maintained_slot_ = 0;
    const size_t required = std::bit_ceil(
        std::max({writes_.kMinCapacity, max_write_count_, writes_.size()}));
    if (required <= writes_.capacity() / 4) writes_.TrySetCapacity(required);
    max_write_count_ = 0;
    ShrinkIndex();
  }
  const size_t end = entries_.size() * (step + 1) / kMaintenancePasses;
  for (; next_maintained_slot_ < end; ++next_maintained_slot_) {
    const auto slot = static_cast<int>(next_maintained_slot_);
    Entry& entry = entries_[slot];
    if (entry.was_edited_before && entry.chunk != nullptr)
      ShrinkChunk(slot, /*idle=*/!entry.was_edited);
    entry.was_edited_before = entry.was_edited;
    if (entry.needs_rescan && pass_count_ >= kMaintenancePasses) {
      entry.needs_rescan = false;
      MarkDirty(slot, 0);
    }
    entry.was_edited = false;
  }
}

}  // namespace randomtick::internal
