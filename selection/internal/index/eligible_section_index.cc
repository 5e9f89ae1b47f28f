#include "randomtick/selection/internal/index/eligible_section_index.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "randomtick/base/capacity.h"
#include "randomtick/base/error.h"
#include "randomtick/selection/internal/errors.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/consistency_check.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

EligibleSectionIndex::EligibleSectionIndex(TrackerState& state,
                                           bool has_representatives)
    : Index(state),
      columns_per_slot_(has_representatives ? state.height.sections() : 0) {
  SetCapacity(state.slots.capacity());
  Resize();
  OnAllDirty();
  if (state.indexes.front() != this) CopyFrom(*state.indexes.front());
}

// Saves reading the sections that a picker's index already has.
void EligibleSectionIndex::CopyFrom(const Index& other) {
  has_recent_scan_ = true;
  for (int slot = 0; slot < state_.slots.size(); ++slot) {
    for (int section = 0; section < state_.height.sections(); ++section) {
      if (const std::optional<int> cell = other.FindTickingCell(slot, section))
        SetSection(slot, section, *cell);
    }
  }
}

void EligibleSectionIndex::SetCapacity(size_t slot_count) {
  eligible_.SetCapacity(slot_count);
  internal::SetCapacity(representative_columns_,
                        slot_count * columns_per_slot_);
  dirty_slots_.SetCapacity(slot_count);
  unpublished_slots_.SetCapacity(slot_count);
}

void EligibleSectionIndex::Resize() {
  eligible_.Resize(state_.slots.size());
  representative_columns_.resize(state_.slots.size() * columns_per_slot_);
}

void EligibleSectionIndex::OnSlotsSwapped(int a, int b) {
  eligible_.Swap(a, b);
  if (a != b) std::swap_ranges(GetColumns(a), GetColumns(a + 1), GetColumns(b));
  // A chunk that has just stopped ticking directly follows the ticking ones,
  // and the selection must shrink.
  const int lower = std::min(a, b);
  if (lower > state_.slots.ticking_count()) return;
  dirty_slots_.Add(lower);
  unpublished_slots_.Add(lower);
}

void EligibleSectionIndex::OnChunkLoaded(int slot, ChunkScan* scan) {
  Resize();
  if (scan == nullptr) return OnSectionDirty(slot, 0);
  has_recent_scan_ = true;
  for (int section = 0; section < scan->section_count; ++section)
    SetSection(slot, section, scan->ticking_cells[section]);
}

void EligibleSectionIndex::OnSectionDirty(int slot, int /*section*/) {
  if (state_.slots.IsTicking(slot)) dirty_slots_.Add(slot);
}

void EligibleSectionIndex::OnSectionExamined(int slot, int section,
                                             const CellSet& ticking) {
  has_recent_scan_ = true;
  SetSection(slot, section, ticking.FindMiddle());
}

void EligibleSectionIndex::OnAllDirty() {
  dirty_slots_.AddAll();
  unpublished_slots_.AddAll();
}

void EligibleSectionIndex::OnClassChanged(ClassChange change) {
  const bool ticks = state_.classes.traits(change.new_class).ticks;
  if (change.has_old_class &&
      ticks == state_.classes.traits(change.old_class).ticks)
    return;
  const int slot = state_.slots.Find(ChunkOf(change.pos));
  const int section = state_.height.SectionAt(change.pos.y);
  if (slot == ChunkSlots::kNone || dirty_.Test(slot, section) ||
      ticks == eligible_.Test(slot, section))
    return;
  const int cell = CellOf(change.pos);
  // A write that may predate examined blocks is not applied on top of them.
  if (ticks && (change.is_ordered || !has_recent_scan_))
    return SetSection(slot, section, cell);
  if (!ticks && columns_per_slot_ != 0 &&
      GetColumns(slot)[section] != cell % 256)
    return;
  if (dirty_[slot].empty()) OnSectionDirty(slot, section);
  dirty_.Set(slot, section, true);
}

void EligibleSectionIndex::SetSection(int slot, int section, int ticking_cell) {
  dirty_.Set(slot, section, false);
  if (columns_per_slot_ != 0) GetColumns(slot)[section] = ticking_cell % 256;
  const bool is_eligible = ticking_cell != CellSet::kNone;
  if (eligible_.Test(slot, section) == is_eligible) return;
  eligible_.Set(slot, section, is_eligible);
  if (state_.slots.IsTicking(slot)) unpublished_slots_.Add(slot);
}

bool EligibleSectionIndex::ReadInBulk(const SectionSource& source) {
  const auto read = [&](int first, int count) {
    count == 1 ? unpublished_slots_.Add(first) : unpublished_slots_.AddAll();
    if (!source.ReadEligibleSections(
            state_.slots.ticking().subspan(first, count),
            state_.classes.facts(), dirty_.GetWords(first, count),
            eligible_.GetWords(first, count)))
      return false;
    dirty_.Fill(first, count, false);
    return true;
  };
  const int ticking_count = state_.slots.ticking_count();
  if (dirty_slots_.has_all()) return read(0, ticking_count);
  return dirty_slots_.ForEach(ticking_count,
                              [&](int slot) { return read(slot, 1); });
}

Result<> EligibleSectionIndex::ReadDirtySections(const SectionSource& source) {
  Result<> result;
  // If a bulk read fails, reading the cells names the cause.
  if (columns_per_slot_ != 0 || !ReadInBulk(source)) {
    SectionReader reader(state_.classes);
    dirty_slots_.ForEach(state_.slots.ticking_count(), [&](int slot) {
      const ChunkSource chunk = state_.GetChunkSource(source, slot);
      chunk.PrefetchPalettes(dirty_[slot]);
      for (const int section : dirty_[slot]) {
        if (const Result<> read = reader.Read(chunk, section); !read) {
          result = AddChunk(chunk.pos, read.error());
          return false;
        }
        SetSection(slot, section, reader.FindTickingCell());
      }
      return true;
    });
  }
  if (result) dirty_slots_.Clear();
  return result;
}

void EligibleSectionIndex::CopyChanges() {
  const std::span<const ChunkPos> positions = state_.slots.ticking();
  const size_t band_count = eligible_.band_count();
  if (positions.size() > selected_positions_.capacity() ||
      IsOversized(selected_positions_.capacity(), state_.slots.capacity())) {
    // If either allocation fails, the last selection is still valid.
    std::vector<ChunkPos> new_positions;
    std::vector<uint32_t> new_masks;
    const size_t capacity =
        std::min(state_.slots.capacity(), 2 * positions.size() + 8);
    new_positions.reserve(capacity);
    new_masks.reserve(capacity * band_count);
    selected_positions_ = std::move(new_positions);
    selected_masks_ = std::move(new_masks);
    unpublished_slots_.AddAll();
  }
  if (unpublished_slots_.has_all()) {
    selected_positions_.assign_range(positions);
    selected_masks_.assign_range(eligible_.GetWords(0, positions.size()));
  } else {
    selected_positions_.resize(positions.size());
    selected_masks_.resize(positions.size() * band_count);
    unpublished_slots_.ForEach(state_.slots.ticking_count(), [&](int slot) {
      selected_positions_[slot] = positions[slot];
      for (size_t band = 0; band < band_count; ++band)
        selected_masks_[slot * band_count + band] =
            eligible_.GetWords(slot)[band];
      return true;
    });
  }
  unpublished_slots_.Clear();
}

Result<> EligibleSectionIndex::CheckSection(int slot, int section,
                                            const CellSet& actual) const {
  if (!eligible_.Test(slot, section))
    return CompareCells(actual, kNoCells, state_, slot, section);
  if (actual.empty())
    return MakeMismatchError(
        "no cell ticks, but the section is eligible in the index");
  if (columns_per_slot_ == 0) return {};
  const int column =
      representative_columns_[slot * columns_per_slot_ + section];
  for (int cell = column; cell < kSectionCells; cell += 256) {
    if (actual.contains(cell)) return {};
  }
  return MakeMismatchError("a block at x = " + std::to_string(column % 16) +
                           ", z = " + std::to_string(column / 16) +
                           " ticks in the index but not in the engine");
}

}  // namespace randomtick::internal
