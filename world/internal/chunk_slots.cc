#include "randomtick/world/internal/chunk_slots.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <utility>
#include <vector>

#include "randomtick/base/capacity.h"
#include "randomtick/base/error.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

int ChunkSlots::FindPastHome(ChunkPos pos) const {
  return buckets_[Probe(pos)];
}

std::array<int, 9> ChunkSlots::FindNeighbourhood(ChunkPos pos) const {
  const auto get_position = [pos](int index) {
    return ChunkPos{pos.x + index % 3 - 1, pos.z + index / 3 - 1};
  };
  std::array<int, 9> slots;
  for (int i = 0; i < 9; ++i) slots[i] = buckets_[Home(get_position(i))];
  for (const int slot : slots)
    Prefetch(positions_.data(), std::max(slot, 0) * sizeof(ChunkPos));
  for (int i = 0; i < 9; ++i) slots[i] = Find(get_position(i));
  return slots;
}

int ChunkSlots::Add(ChunkPos pos) {
  assert(Find(pos) == kNone);
  const int slot = size();
  if (positions_.size() == capacity())
    AdjustCapacity(slot + 1, [](size_t /*capacity*/) {});
  buckets_[Probe(pos)] = slot;
  positions_.push_back(pos);
  return slot;
}

void ChunkSlots::SwapSlots(int a, int b) {
  if (a == b) return;
  std::swap(buckets_[Probe(positions_[a])], buckets_[Probe(positions_[b])]);
  std::swap(positions_[a], positions_[b]);
}

void ChunkSlots::RemoveLast() {
  // Later entries of the run move up, so that no tombstones collect.
  const size_t mask = buckets_.size() - 1;
  size_t hole = Probe(positions_.back());
  for (size_t at = Next(hole); buckets_[at] != kNone; at = Next(at)) {
    const size_t home = Home(positions_[buckets_[at]]);
    if (((at - home) & mask) >= ((at - hole) & mask)) {
      buckets_[hole] = buckets_[at];
      hole = at;
    }
  }
  buckets_[hole] = kNone;
  positions_.pop_back();
}

// The buckets must suit the capacity at every step that can throw.
void ChunkSlots::SetSlotCapacity(size_t slot_count) {
  if (slot_count < capacity()) SetCapacity(positions_, slot_count);
  ResizeBuckets(slot_count);
  positions_.reserve(slot_count);
}

// Keeps a small table at most five eighths full.
void ChunkSlots::ResizeBuckets(size_t slot_count) {
  const size_t count = std::bit_ceil(std::max(
      kMinBuckets, slot_count * std::to_underlying(table_) * 8 / 5 + 1));
  if (count == buckets_.size()) return;
  buckets_ = std::vector<int>(count, kNone);
  shift_ = 32 - std::countr_zero(count);
  for (int slot = 0, end = size(); slot < end; ++slot)
    buckets_[Probe(positions_[slot])] = slot;
}

Failure MakeNotLoadedError(ChunkPos pos) {
  return MakeError(ErrorCode::kNotFound, "chunk ", pos.ToString(),
                   " is not loaded");
}

Failure MakeChunkRangeError(ChunkPos pos) {
  return MakeError(ErrorCode::kOutOfRange, "chunk ", pos.ToString(),
                   " lies beyond the limit of ", kMaxChunkCoordinate,
                   " chunks from the origin");
}

}  // namespace randomtick::internal
