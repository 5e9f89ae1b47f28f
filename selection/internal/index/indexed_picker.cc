#include "randomtick/selection/internal/index/indexed_picker.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "randomtick/base/error.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/internal/hit_batch.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/picker_index.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

namespace {

// Appends to the first `count` cells their adjacent cells in other sections and
// chunks, at most two each. Returns the new count.
size_t AppendBorderCells(const TrackerState& state, Candidate* cells,
                         size_t count) {
  // Each cell is stored and then kept or overwritten, because a branch would be
  // mispredicted too often.
  size_t end = count;
  for (size_t i = 0; i < count; ++i) {
    Candidate origin = cells[i];
    const int x = origin.cell & 15;
    const int y = origin.cell >> 8;
    const int z = origin.cell >> 4 & 15;
    const int dy = int{y == 15} - int{y < 2};
    const bool crosses_section =
        (dy != 0) & state.height.Contains(origin.section + dy);
    Candidate vertical = origin;
    vertical.section += dy;
    vertical.cell = dy > 0 ? origin.cell & 0xFF : origin.cell | 0xF00;
    cells[end] = vertical;
    end += size_t{crosses_section};
    // From the top layer, most reads are in the section above.
    if (crosses_section & (dy > 0)) origin = vertical;
    const int dx = int{x == 15} - int{x == 0};
    const int dz = dx != 0 ? 0 : int{z == 15} - int{z == 0};
    origin.chunk = {origin.chunk.x + dx, origin.chunk.z + dz};
    origin.cell ^= dx != 0 ? 0x0F : 0xF0;
    cells[end] = origin;
    end += size_t{(dx | dz) != 0};
  }
  const std::span appended(cells + count, cells + end);
  for (const Candidate& cell : appended) state.slots.PrefetchFind(cell.chunk);
  for (Candidate cell : appended) {
    const int slot = state.slots.Find(cell.chunk);
    if (!state.slots.IsTicking(slot)) continue;
    cell.handle = state.GetHandle(slot);
    PrefetchBytes(cell.handle, 1);
    cells[count++] = cell;
  }
  return count;
}

// Prefetches the candidates' cells and the blocks that handlers usually read: a
// few layers above and below, and the adjacent cell across a section border.
// Reaching a block takes several dependent cache misses. All cells of a group
// take one step at a time, so that the misses of different cells overlap.
void PrefetchSurroundings(const TrackerState& state,
                          const SectionSource& source,
                          std::span<const Candidate> candidates) {
  constexpr size_t kGroupSize = 128;
  std::array<Candidate, 3 * kGroupSize> cells;
  for (size_t next = 0; next < candidates.size();) {
    size_t count = 0;
    for (; next < candidates.size() && count < kGroupSize; ++next) {
      if (candidates[next].kind == Candidate::Kind::kTurn) continue;
      cells[count++] = candidates[next];
      PrefetchBytes(candidates[next].handle, kCacheLine);
    }
    const std::span group(cells.data(),
                          AppendBorderCells(state, cells.data(), count));
    source.PrefetchCells(group, /*nearby_layers=*/false);
    source.PrefetchCells(group, /*nearby_layers=*/true);
  }
}

}  // namespace

Result<> IndexedPicker::CheckCanBegin(int speed) const {
  if (speed < 0)
    return MakeError(ErrorCode::kInvalidArgument, "speed is ", speed,
                     ", expected 0 or more");
  if (state_.in_pass) {
    return MakeError(
        ErrorCode::kFailedPrecondition,
        "a pass cannot start inside another pass over the same tracker");
  }
  return {};
}

Result<> IndexedPicker::PrepareIndex(PickerIndex& index,
                                     const SectionSource& source, int speed) {
  if (state_.queue == nullptr) tracker_.GetQueue();
  HitBatch& batch = index.batch();
  batch.has_queued_notifications = &state_.queue->has_notifications();
  batch.next = batch.end = nullptr;
  Synchronize(batch);
  if (speed == 0) return {};
  index.RunMaintenanceStep();
  return index.Refresh(source);
}

void IndexedPicker::Synchronize(HitBatch& batch) {
  if (batch.has_queued_notifications->load(std::memory_order_relaxed))
    tracker_.ApplyQueuedNotifications();
  batch.flags = state_.classes.facts().table();
  batch.state_count = state_.classes.facts().size();
}

void IndexedPicker::PrefetchCandidates(const SectionSource& source,
                                       std::span<const Candidate> candidates,
                                       uint32_t speed) const {
  // At a high speed most hits find their section already cached, at least in a
  // small world.
  const bool is_high_speed = speed > 32;
  if (prefetch_mode_ == PrefetchMode::kNone ||
      (is_high_speed && state_.slots.ticking_count() <= 1000))
    return;
  if (prefetch_mode_ == PrefetchMode::kCells || is_high_speed) {
    source.PrefetchCells(candidates, /*nearby_layers=*/false);
  } else {
    PrefetchSurroundings(state_, source, candidates);
  }
}

}  // namespace randomtick::internal
