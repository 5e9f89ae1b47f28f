#include "randomtick/selection/internal/sequence/sequence_index.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "randomtick/base/capacity.h"
#include "randomtick/base/error.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/consistency_check.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/picker_index.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/internal/sequence/draw_filter.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {
namespace {

// If this throws, the chunk is unchanged.
void SetCells(SequenceChunkIndex& chunk, int section, const CellSet& ticking) {
  const uint32_t outline = &ticking == &kNoCells ? 0 : ComputeOutline(ticking);
  const size_t rank = chunk.GetRank(section);
  const auto cells = [&] {
    return chunk.cells.begin() + static_cast<ptrdiff_t>(rank);
  };
  if (!chunk.HasSection(rank, section)) {
    if (outline == 0) return;
    // Bitmaps are large, so only a tall chunk gets extra capacity.
    if (const size_t count = chunk.cells.size();
        count == chunk.cells.capacity())
      chunk.cells.reserve(count + count / 8 + 1);
    chunk.headers.insert(chunk.headers.begin() + rank, {outline, section});
    chunk.cells.insert(cells(), ticking);
  } else if (outline == 0) {
    chunk.headers.erase(chunk.headers.begin() + rank);
    chunk.cells.erase(cells());
  } else {
    chunk.headers[rank].outline = outline;
    *cells() = ticking;
  }
}

Result<std::unique_ptr<ChunkIndex>> BuildSequenceChunk(
    const StateClasses& classes, int section_count, SectionLoader load) {
  auto chunk = std::make_unique<SequenceChunkIndex>();
  SectionReader reader(classes);
  for (int section = 0; section < section_count; ++section) {
    RANDOMTICK_RETURN_IF_ERROR(load(section, reader));
    if (reader.may_tick()) SetCells(*chunk, section, reader.ticking());
  }
  return chunk;
}

// Clears `items`, and gives it capacity for slightly more than `count`.
template <class T>
void ClearAndReserve(std::vector<T>& items, size_t count) {
  items.clear();
  if (count > items.capacity() || IsOversized(items.capacity(), count))
    SetCapacity(items, count + count / 8);
}

}  // namespace

SequenceIndex::SequenceIndex(TrackerState& state)
    : PickerIndex(state, PickerKind::kSequence, BuildSequenceChunk) {}

void SequenceIndex::SetOrder(std::optional<std::span<const ChunkPos>> order) {
  if (!order.has_value() && default_order_version_ == state_.order_version)
    return;
  default_order_version_.reset();
  const std::span<const ChunkPos> chunks =
      order.value_or(state_.slots.ticking());
  batches_.resize((chunks.size() + ChunkBatch::kChunkCount - 1) /
                  ChunkBatch::kChunkCount);
  if (batches_.capacity() > batches_.size() * 3 / 2 + 1)
    internal::SetCapacity(batches_, batches_.size());
  const auto get_slice = [](std::span<const ChunkPos> all, size_t batch_index) {
    all = all.subspan(
        std::min(all.size(), batch_index * ChunkBatch::kChunkCount));
    return std::as_bytes(
        all.first(std::min(all.size(), ChunkBatch::kChunkCount)));
  };
  for (size_t batch_index = 0; batch_index < batches_.size(); ++batch_index) {
    batches_[batch_index].is_valid &= std::ranges::equal(
        get_slice(chunks, batch_index), get_slice(order_, batch_index));
  }
  ClearAndReserve(order_, chunks.size());
  order_.assign_range(chunks);
  if (!order.has_value()) default_order_version_ = state_.order_version;
}

void SequenceIndex::InvalidateBatch(const ChunkIndex& chunk) {
  const size_t batch_index =
      static_cast<const SequenceChunkIndex&>(chunk).batch_index;
  if (batch_index < batches_.size()) batches_[batch_index].is_valid = false;
}

void SequenceIndex::BuildBatch(size_t batch_index) {
  const size_t first = batch_index * ChunkBatch::kChunkCount;
  const size_t count = std::min(ChunkBatch::kChunkCount, order_.size() - first);
  const bool is_default_order = default_order_version_ == state_.order_version;
  ChunkBatch& out = batches_[batch_index];
  out.is_valid = false;
  out.required_order_version.reset();
  std::array<SequenceChunkIndex*, ChunkBatch::kChunkCount> chunks;
  for (size_t i = 0; i < count; ++i) {
    const int slot = is_default_order ? static_cast<int>(first + i)
                                      : state_.slots.Find(order_[first + i]);
    out.is_ticking[i] = state_.slots.IsTicking(slot);
    if (!out.is_ticking[i]) out.required_order_version = state_.order_version;
    out.handles[i] = out.is_ticking[i] ? state_.GetHandle(slot) : nullptr;
    chunks[i] = out.is_ticking[i] ? &GetSequenceChunk(slot) : nullptr;
    PrefetchBytes(chunks[i], sizeof(SequenceChunkIndex));
  }
  for (size_t i = 0; i < count; ++i)
    out.first_sections[i + 1] =
        out.first_sections[i] +
        (out.is_ticking[i] ? chunks[i]->cells.size() : 0);
  const size_t section_count = out.first_sections[count];
  ClearAndReserve(out.sections, section_count);
  ClearAndReserve(out.outlines, section_count + kFilterSlack);
  ClearAndReserve(out.cells, section_count);
  for (size_t i = 0; i < count; ++i) {
    if (!out.is_ticking[i]) continue;
    InvalidateBatch(*chunks[i]);
    chunks[i]->batch_index = batch_index;
    const CellSet* cells = chunks[i]->cells.data();
    for (const auto [outline, section] : chunks[i]->headers) {
      out.sections.push_back(
          {static_cast<uint8_t>(i), static_cast<uint8_t>(section)});
      out.outlines.push_back(outline);
      out.cells.push_back(cells++);
    }
  }
  out.outlines.resize(section_count + kFilterSlack);
  out.is_valid = true;
}

std::unique_ptr<ChunkIndex> SequenceIndex::CreateChunk() const {
  return std::make_unique<SequenceChunkIndex>();
}

void SequenceIndex::SetSection(ChunkIndex& chunk, int section,
                               const CellSet& ticking) {
  InvalidateBatch(chunk);
  SetCells(static_cast<SequenceChunkIndex&>(chunk), section, ticking);
}

int SequenceIndex::GetTickingCell(const ChunkIndex& chunk, int section) const {
  const auto& indexed = static_cast<const SequenceChunkIndex&>(chunk);
  const size_t rank = indexed.GetRank(section);
  return indexed.HasSection(rank, section) ? indexed.cells[rank].FindMiddle()
                                           : CellSet::kNone;
}

void SequenceIndex::ApplyEdits(std::span<const Edit> edits) {
  for (const Edit& edit : edits) {
    const auto& chunk = static_cast<SequenceChunkIndex&>(*edit.chunk);
    if (const size_t rank = chunk.GetRank(edit.section);
        chunk.HasSection(rank, edit.section))
      Prefetch(&chunk.cells[rank].words[edit.cell / 64]);
  }
  for (const Edit& edit : edits) {
    auto& chunk = static_cast<SequenceChunkIndex&>(*edit.chunk);
    const bool ticks = state_.classes.traits(edit.new_class).ticks;
    const size_t rank = chunk.GetRank(edit.section);
    if (!chunk.HasSection(rank, edit.section)) {
      if (!ticks) continue;
      CellSet single_cell;
      single_cell.flip(edit.cell);
      SetSection(chunk, edit.section, single_cell);
      continue;
    }
    CellSet& cells = chunk.cells[rank];
    if (cells.contains(edit.cell) == ticks) continue;
    cells.flip(edit.cell);
    // An outline may be too large, so a removal seldom needs the chunk bitmap.
    if (ticks ? (ComputeOutline(edit.cell) & ~chunk.headers[rank].outline) != 0
              : cells.words[edit.cell / 64] == 0)
      SetSection(chunk, edit.section, cells);
  }
}

Result<> SequenceIndex::RefreshChunk(int slot, const SectionSource& source) {
  if (state_.slots.IsTicking(slot)) return ReadDirtySections(slot, source);
  if (GetChunk(slot) != nullptr) InvalidateBatch(*GetChunk(slot));
  return {};
}

void SequenceIndex::ShrinkChunk(int slot, bool idle) {
  SequenceChunkIndex& chunk = GetSequenceChunk(slot);
  const size_t count = chunk.cells.size();
  if (chunk.cells.capacity() <= count + count / 4 + (idle ? 0 : 2)) return;
  InvalidateBatch(chunk);
  internal::SetCapacity(chunk.cells, count);
  chunk.headers.shrink_to_fit();
}

Result<> SequenceIndex::CheckSection(int slot, int section,
                                     const CellSet& actual) const {
  const SequenceChunkIndex& chunk = GetSequenceChunk(slot);
  const size_t rank = chunk.GetRank(section);
  const bool eligible = chunk.HasSection(rank, section);
  RANDOMTICK_RETURN_IF_ERROR(CompareCells(
      actual, eligible ? chunk.cells[rank] : kNoCells, state_, slot, section));
  if (!eligible) return {};
  const uint32_t outline = chunk.headers[rank].outline;
  if (actual.empty() || (ComputeOutline(actual) & ~outline) != 0)
    return MakeError(ErrorCode::kInternal,
                     "the sequence index has a wrong outline");
  if (chunk.batch_index >= batches_.size() ||
      !IsValid(batches_[chunk.batch_index]))
    return {};
  // The order may have changed, so the chunk need no longer be in its batch.
  const ChunkBatch& batch = batches_[chunk.batch_index];
  const auto chunks =
      order() | std::views::drop(chunk.batch_index * ChunkBatch::kChunkCount) |
      std::views::take(ChunkBatch::kChunkCount);
  const size_t offset =
      std::ranges::find(chunks, state_.slots.position(slot)) - chunks.begin();
  if (offset == chunks.size()) return {};
  const size_t position = batch.first_sections[offset] + rank;
  if (position >= batch.first_sections[offset + 1] ||
      batch.cells[position] != &chunk.cells[rank] ||
      batch.outlines[position] != outline ||
      batch.sections[position].section != section ||
      batch.handles[offset] != state_.GetHandle(slot))
    return MakeError(ErrorCode::kInternal,
                     "the sequence index draws from an outdated batch");
  return {};
}

}  // namespace randomtick::internal
