#include "randomtick/selection/internal/sampled/sampled_index.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "randomtick/base/capacity.h"
#include "randomtick/base/error.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/selection/internal/errors.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/consistency_check.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/picker_index.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/sampled/cell_list.h"
#include "randomtick/selection/internal/sampled/waker_map.h"
#include "randomtick/selection/internal/sampled/waking.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {
namespace {

void AssignList(SampledChunkIndex& chunk, int section, const CellSet& ticking) {
  if (&ticking != &kNoCells && !ticking.empty()) {
    chunk.GetOrAddList(section).Assign(ticking);
  } else if (CellList* list = chunk.FindList(section)) {
    list->Assign(kNoCells);
  }
}

Result<std::unique_ptr<ChunkIndex>> BuildSampledChunk(
    const StateClasses& classes, int section_count, SectionLoader load) {
  auto chunk = std::make_unique<SampledChunkIndex>();
  if (classes.rules() != nullptr) {
    WakerMap map;
    RANDOMTICK_RETURN_IF_ERROR(map.Read(classes, section_count, load));
    FillChunk(*classes.rules(), map, *chunk);
    return chunk;
  }
  SectionReader reader(classes);
  for (int section = 0; section < section_count; ++section) {
    RANDOMTICK_RETURN_IF_ERROR(load(section, reader));
    AssignList(*chunk, section, reader.ticking());
  }
  return chunk;
}

CellSet GetFirstCells(const CellList& list, int count) {
  CellSet cells;
  for (const int entry : std::span(list.data(), count)) {
    if (!cells.contains(entry & CellList::kCellBits))
      cells.flip(entry & CellList::kCellBits);
  }
  return cells;
}

}  // namespace

SampledIndex::SampledIndex(TrackerState& state)
    : PickerIndex(state, PickerKind::kSampled, BuildSampledChunk) {}

SampledIndex::~SampledIndex() { Unfreeze(); }

void SampledIndex::Unfreeze() noexcept {
  is_frozen_ = false;
  while (released_chunks_ != nullptr)
    ReleaseChunk(std::exchange(released_chunks_,
                               std::move(released_chunks_->next_released)));
}

void SampledIndex::ReleaseChunk(std::unique_ptr<ChunkIndex> chunk) {
  std::unique_ptr<SampledChunkIndex> released(
      static_cast<SampledChunkIndex*>(chunk.release()));
  if (!is_frozen_) return buckets_.Remove(*released);
  released->next_released = std::move(released_chunks_);
  released_chunks_ = std::move(released);
}

void SampledIndex::SetAudit(bool audit) {
  if (audit == buckets_.audit()) return;
  buckets_.set_audit(audit);
  for (int slot = 0; slot < state_.slots.ticking_count(); ++slot)
    MarkPending(slot);
}

std::unique_ptr<ChunkIndex> SampledIndex::CreateChunk() const {
  return std::make_unique<SampledChunkIndex>();
}

void SampledIndex::SetSection(ChunkIndex& chunk, int section,
                              const CellSet& ticking) {
  AssignList(static_cast<SampledChunkIndex&>(chunk), section, ticking);
}

int SampledIndex::GetTickingCell(const ChunkIndex& chunk, int section) const {
  const CellList* list =
      static_cast<const SampledChunkIndex&>(chunk).FindList(section);
  return list == nullptr || list->size() == 0
             ? CellSet::kNone
             : list->data()[list->size() / 2] & CellList::kCellBits;
}

void SampledIndex::ApplyEdits(std::span<const Edit> edits) {
  const auto get_chunk = [](const Edit& edit) -> SampledChunkIndex& {
    return static_cast<SampledChunkIndex&>(*edit.chunk);
  };
  // Each indirection from a chunk to its cells is a cache miss. All edits take
  // one at a time, so that the misses overlap.
  for (const Edit& edit : edits) {
    PrefetchBytes(get_chunk(edit).lists.data(), 3 * kCacheLine);
    get_chunk(edit).PrefetchZones();
  }
  for (const Edit& edit : edits) {
    if (const CellList* list = get_chunk(edit).FindList(edit.section))
      list->Prefetch();
  }
  for (const Edit& edit : edits) {
    SampledChunkIndex& chunk = get_chunk(edit);
    const StateClasses::Traits& old_traits =
        state_.classes.traits(edit.old_class);
    const StateClasses::Traits& new_traits =
        state_.classes.traits(edit.new_class);
    if (!edit.has_old_class || old_traits.ticks != new_traits.ticks ||
        old_traits.waker_set != new_traits.waker_set) {
      if (new_traits.ticks) {
        chunk.GetOrAddList(edit.section).Set(edit.cell, true);
      } else if (CellList* list = chunk.FindList(edit.section)) {
        list->Set(edit.cell, false);
      }
    }
    if (uses_rules()) WakeAround(edit);
    UpdateBuckets(edit.slot);
  }
}

void SampledIndex::UpdateBuckets(int slot) {
  if (state_.slots.IsTicking(slot) && !IsPending(slot))
    buckets_.Update(GetSampledChunk(slot));
}

void SampledIndex::WakeAround(const Edit& edit) {
  const auto wake_neighbour = [&](int dx, int dz, CellBox box, uint16_t tags) {
    const ChunkPos pos = state_.slots.position(edit.slot);
    const int slot = state_.slots.Find({pos.x + dx, pos.z + dz});
    // Any other chunk reads the zones before a pass next draws from it.
    if (!state_.slots.IsTicking(slot) || IsPending(slot)) return;
    WakeBox(box, tags, /*is_local=*/false, GetSampledChunk(slot));
    UpdateBuckets(slot);
  };
  const StateClasses& classes = state_.classes;
  const BlockPos pos = {edit.cell & 15, 16 * edit.section + (edit.cell >> 8),
                        edit.cell >> 4 & 15};
  if (WakeForWrite(
          *classes.rules(), pos,
          edit.has_old_class ? &classes.traits(edit.old_class) : nullptr,
          classes.traits(edit.new_class), GetSampledChunk(edit.slot),
          wake_neighbour))
    ScheduleRescan(edit.slot);
}

Result<> SampledIndex::RefreshChunk(int slot, const SectionSource& source) {
  if (!state_.slots.IsTicking(slot)) {
    if (GetChunk(slot) != nullptr) buckets_.Remove(GetSampledChunk(slot));
    return {};
  }
  RANDOMTICK_RETURN_IF_ERROR(uses_rules() ? ReadWithRules(slot, source)
                                          : ReadDirtySections(slot, source));
  if (uses_rules()) WakeBorders(slot, source);
  SampledChunkIndex& chunk = GetSampledChunk(slot);
  chunk.pos = state_.slots.position(slot);
  chunk.handle = state_.GetHandle(slot);
  buckets_.Add(chunk);
  return {};
}

Result<> SampledIndex::ReadWithRules(int slot, const SectionSource& source) {
  return ReadWholeChunk(
      slot, source, [this](ChunkIndex& chunk, SectionLoader load) -> Result<> {
        RANDOMTICK_RETURN_IF_ERROR(
            scratch_map_.Read(state_.classes, state_.height.sections(), load));
        FillChunk(*state_.classes.rules(), scratch_map_,
                  static_cast<SampledChunkIndex&>(chunk));
        return {};
      });
}

void SampledIndex::WakeBorders(int slot, const SectionSource& source) {
  SampledChunkIndex& center = GetSampledChunk(slot);
  if (center.tags == 0) return;
  PrefetchBytes(center.lists.data(), center.lists.size() * sizeof(CellList));
  std::array<int, 9> slots =
      state_.slots.FindNeighbourhood(state_.slots.position(slot));
  for (const int neighbour : slots) {
    if (neighbour != ChunkSlots::kNone) PrefetchChunk(neighbour);
  }
  for (const int neighbour : slots) {
    if (neighbour != ChunkSlots::kNone && GetChunk(neighbour) != nullptr)
      GetSampledChunk(neighbour).PrefetchZones();
  }
  for (CellList& list : center.lists) list.ResetBorderCells();
  for (int i = 0; i < 9; ++i) {
    if (slots[i] == slot) continue;
    // An invalid state fails a pass only in a ticking chunk. Elsewhere its
    // chunk is treated as not loaded until it is fixed.
    if (slots[i] != ChunkSlots::kNone && IsDirty(slots[i]) &&
        !ReadWithRules(slots[i], source)) {
      slots[i] = ChunkSlots::kNone;
      ScheduleRescan(slot);
    }
    WakeForNeighbour(
        *state_.classes.rules(),
        slots[i] == ChunkSlots::kNone ? nullptr : &GetSampledChunk(slots[i]),
        i % 3 - 1, i / 3 - 1, center);
  }
}

void SampledIndex::ShrinkChunk(int slot, bool idle) {
  SampledChunkIndex& chunk = GetSampledChunk(slot);
  size_t capacity = 0;
  size_t cell_count = 0;
  for (const CellList& list : chunk.lists) {
    capacity += list.capacity();
    cell_count += list.size();
  }
  if (!idle && !IsOversized(capacity, cell_count + 128)) return;
  // The lists move, so the chunk leaves the buckets until it is refreshed.
  MarkPending(slot);
  buckets_.Remove(chunk);
  std::erase_if(chunk.lists,
                [](const CellList& list) { return list.size() == 0; });
  if (chunk.lists.capacity() > 2 * chunk.lists.size())
    internal::SetCapacity(chunk.lists, chunk.lists.size());
  for (CellList& list : chunk.lists) list.Shrink();
  if (!uses_rules()) chunk.zones = std::vector<WakeZone>();
  ReleaseUnusedCapacity(chunk.zones, chunk.zones.size());
}

Result<> SampledIndex::CheckSection(int slot, int section,
                                    const CellSet& actual) const {
  const SampledChunkIndex& chunk = GetSampledChunk(slot);
  const CellList* list = chunk.FindList(section);
  const CellSet cells =
      list == nullptr ? kNoCells : GetFirstCells(*list, list->size());
  RANDOMTICK_RETURN_IF_ERROR(
      CompareCells(actual, cells, state_, slot, section));
  if (list == nullptr) return {};
  if (cells.size() != list->size())
    return MakeError(ErrorCode::kInternal,
                     "the sampled index lists a cell twice");
  if (!buckets_.Contains(chunk, *list) ||
      chunk.pos != state_.slots.position(slot) ||
      chunk.handle != state_.GetHandle(slot))
    return MakeError(ErrorCode::kInternal,
                     "the sampled index draws from an outdated list");
  return {};
}

Result<> SampledIndex::CheckRestingCells(const SectionSource& source) const {
  if (!uses_rules()) return {};
  // In sorted order, only three rows of maps are needed at a time.
  std::vector<ChunkPos> ticking(std::from_range, state_.slots.ticking());
  std::ranges::sort(ticking);
  std::map<ChunkPos, std::optional<WakerMap>> maps;
  const auto get_map = [&](ChunkPos pos) -> const WakerMap* {
    const int slot = state_.slots.Find(pos);
    const auto [entry, inserted] = maps.try_emplace(pos);
    std::optional<WakerMap>& map = entry->second;
    const auto load = [&](int section, SectionReader& reader) {
      return reader.Read(state_.GetChunkSource(source, slot), section);
    };
    if (inserted && slot != ChunkSlots::kNone &&
        !map.emplace().Read(state_.classes, state_.height.sections(), load))
      map.reset();
    return map.has_value() ? &*map : nullptr;
  };
  for (const ChunkPos pos : ticking) {
    maps.erase(maps.begin(), maps.lower_bound({pos.x - 1, pos.z - 1}));
    Neighbourhood neighbourhood;
    for (int i = 0; i < 9; ++i)
      neighbourhood[i] = get_map({pos.x + i % 3 - 1, pos.z + i / 3 - 1});
    const int slot = state_.slots.Find(pos);
    for (const CellList& list : GetSampledChunk(slot).lists) {
      const int cell =
          FindAwakeCells(*state_.classes.rules(), neighbourhood, list.section())
              .Without(GetFirstCells(list, list.awake_count()))
              .FindMiddle();
      if (cell == CellSet::kNone) continue;
      return AddPosition(
          pos, list.section(),
          MakeMismatchError(FormatCell(state_, slot, list.section(), cell) +
                            " is awake in the engine but rests in the index")
              .error());
    }
  }
  return {};
}

}  // namespace randomtick::internal
