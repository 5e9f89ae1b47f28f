#include "randomtick/world/world.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/capacity.h"
#include "randomtick/base/check.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/base/status.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/observer.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick {

using internal::ChunkSlots;
using internal::ToStatus;

World::~World() {
  internal::CheckOrAbort(observers_.empty(),
                         "a World must outlive its observers");
}

void World::AdjustCapacity(int chunk_count) {
  slots_.AdjustCapacity(chunk_count, [this](size_t capacity) {
    internal::SetCapacity(chunks_, capacity);
  });
  observers_.ForEach(
      [chunk_count](WorldObserver& each) { each.Reserve(chunk_count); });
}

absl::Status World::Load(ChunkPos pos, Chunk chunk) {
  // A generator may have filled the chunk block by block.
  chunk.RebuildStateTables();
  return Load(pos, Arc<Chunk>(std::move(chunk)));
}

absl::Status World::Load(ChunkPos pos, Arc<Chunk> chunk) {
  ABSL_RETURN_IF_ERROR(ToStatus(internal::CheckChunkPos(pos)));
  const int sections = chunk ? static_cast<int>(chunk->sections().size()) : 0;
  if (sections != height_.sections()) {
    return absl::InvalidArgumentError(
        absl::StrCat("chunk ", pos, " has ", sections,
                     " sections, but the world has ", height_.sections()));
  }
  int slot = slots_.Find(pos);
  if (slot == ChunkSlots::kNone) {
    AdjustCapacity(slots_.size() + 1);
    slot = slots_.Add(pos);
    chunks_.emplace_back();
  }
  chunks_[slot] = std::move(chunk);
  observers_.ForEach([pos](WorldObserver& each) { each.ChunkLoaded(pos); });
  SetTicking(slot, chunks_[slot]->lit() && area_.Contains(pos));
  return absl::OkStatus();
}

absl::Status World::Unload(ChunkPos pos) {
  const int slot = slots_.Find(pos);
  if (slot == ChunkSlots::kNone)
    return ToStatus(internal::MakeNotLoadedError(pos).error());
  // Freeing a section touches both its ends, which are seldom in the cache.
  for (const Section& section : chunks_[slot]->sections())
    section.Prefetch(kSectionCells - 1);
  AdjustCapacity(slots_.size());
  slots_.Remove(SetTicking(slot, false),
                [&](int a, int b) { std::swap(chunks_[a], chunks_[b]); });
  observers_.ForEach([pos](WorldObserver& each) { each.ChunkUnloaded(pos); });
  chunks_.pop_back();
  return absl::OkStatus();
}

Arc<Chunk> World::Snapshot(ChunkPos pos) const {
  const int slot = slots_.Find(pos);
  return slot == ChunkSlots::kNone ? Arc<Chunk>() : chunks_[slot];
}

absl::Status World::NoSuchBlock(BlockPos pos) const {
  if (Find(ChunkOf(pos)) == nullptr)
    return ToStatus(internal::MakeNotLoadedError(ChunkOf(pos)).error());
  return absl::OutOfRangeError(absl::StrCat(
      "block ", pos, " is outside the world, which spans y = ", height_.min_y(),
      " to ", height_.min_y() + 16 * height_.sections() - 1));
}

absl::StatusOr<StateId> World::GetBlock(BlockPos pos) const {
  const int slot = SlotOf(pos);
  if (slot == ChunkSlots::kNone) return NoSuchBlock(pos);
  return chunks_[slot]->sections()[height_.SectionAt(pos.y)].Get(CellOf(pos));
}

void World::WriteShared(int slot, BlockPos pos, StateId state) {
  // A write that changes nothing must not copy the chunk.
  if (*GetBlock(pos) == state) return;
  chunks_[slot].Mutate();
  Write(slot, pos, state);
}

absl::Status World::SetBlocks(std::span<const BlockWrite> writes) {
  // A write whose chunk has been found. The chunk is null if it is shared.
  struct Found {
    Chunk* chunk;
    int section;
    int cell;
  };
  constexpr size_t kBatch = 1024;
  constexpr size_t kAhead = 12;
  for (const BlockWrite& write :
       writes.subspan(std::min(kBatch, writes.size()))) {
    if (SlotOf(write.pos) == ChunkSlots::kNone) return NoSuchBlock(write.pos);
  }
  std::array<Found, kBatch> found;
  while (!writes.empty()) {
    const size_t count = std::min(kBatch, writes.size());
    for (size_t i = 0; i < count; ++i) {
      const BlockPos& pos = writes[i].pos;
      const int slot = SlotOf(pos);
      if (slot == ChunkSlots::kNone) [[unlikely]]
        return NoSuchBlock(pos);
      const int section = height_.SectionAt(pos.y);
      found[i] = {chunks_[slot].MutableIfUnique(), section, CellOf(pos)};
      internal::Prefetch(&chunks_[slot]->sections()[section]);
    }
    const auto prefetch = [](const Found& later) {
      if (later.chunk != nullptr)
        later.chunk->sections()[later.section].PrefetchForSet(later.cell);
    };
    for (size_t i = 0; i < std::min(kAhead, count); ++i) prefetch(found[i]);
    for (size_t i = 0; i < count; ++i) {
      if (i + kAhead < count) prefetch(found[i + kAhead]);
      const auto& [chunk, section, cell] = found[i];
      const auto& [pos, state] = writes[i];
      if (chunk == nullptr) [[unlikely]] {
        WriteShared(SlotOf(pos), pos, state);
      } else {
        observers_.BlockChanged(pos, chunk->Set(section, cell, state), state);
      }
    }
    writes = writes.subspan(count);
  }
  return absl::OkStatus();
}

absl::Status World::ReplaceSection(ChunkPos pos, int section, Section blocks) {
  const int slot = slots_.Find(pos);
  if (slot == ChunkSlots::kNone)
    return ToStatus(internal::MakeNotLoadedError(pos).error());
  ABSL_RETURN_IF_ERROR(ToStatus(height_.CheckSection(section)));
  chunks_[slot].Mutate().ReplaceSection(section, std::move(blocks));
  observers_.ForEach(
      [&](WorldObserver& each) { each.SectionReplaced(pos, section); });
  return absl::OkStatus();
}

absl::Status World::UpdateLight(ChunkPos pos, bool lit) {
  const int slot = slots_.Find(pos);
  if (slot == ChunkSlots::kNone)
    return ToStatus(internal::MakeNotLoadedError(pos).error());
  Chunk& chunk = chunks_[slot].Mutate();
  const bool was_lit = chunk.lit();
  chunk.set_lit(lit);
  if (lit != was_lit) SetTicking(slot, lit && area_.Contains(pos));
  return absl::OkStatus();
}

absl::Status World::SetPlayer(TickingArea::PlayerId player,
                              ChunkSquare square) {
  return area_.SetPlayer(player, square,
                         std::bind_front(&World::AreaChanged, this));
}

void World::RemovePlayer(TickingArea::PlayerId player) {
  area_.RemovePlayer(player, std::bind_front(&World::AreaChanged, this));
}

void World::SetForced(ChunkPos pos, bool forced) {
  area_.SetForced(pos, forced, std::bind_front(&World::AreaChanged, this));
}

// Returns the chunk's new slot.
int World::SetTicking(int slot, bool ticking) {
  if (ticking == slots_.IsTicking(slot)) return slot;
  const ChunkPos pos = slots_.position(slot);
  slot = slots_.SetTicking(
      slot, ticking, [&](int a, int b) { std::swap(chunks_[a], chunks_[b]); });
  observers_.ForEach(
      [&](WorldObserver& each) { each.TickingChanged(pos, ticking); });
  return slot;
}

void World::AreaChanged(ChunkPos pos, bool inside) {
  const int slot = slots_.Find(pos);
  if (slot != ChunkSlots::kNone)
    SetTicking(slot, inside && chunks_[slot]->lit());
}

}  // namespace randomtick
