#ifndef RANDOMTICK_WORLD_INTERNAL_CHUNK_SLOTS_H_
#define RANDOMTICK_WORLD_INTERNAL_CHUNK_SLOTS_H_

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "randomtick/base/capacity.h"
#include "randomtick/base/error.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

// A numbering of chunk positions from 0 to size() - 1. A chunk's number is its
// "slot", and the owner keeps its data in flat arrays by slot. The slots of
// ticking chunks come first.
//
// Every operation is O(1) on average. Slots change only by swaps, which are
// reported to `swap(a, b)` so that the owner can swap its own arrays. The
// order depends on the calls alone, never on addresses or a hash seed.
//
// This is not a general hash map because a look-up is on the path of every
// block write, and because it must survive a failed allocation.
class ChunkSlots {
 public:
  static constexpr int kNone = -1;

  // A look-up that collides costs a mispredicted branch. kFast doubles the
  // table, so that the square around one player has no collisions.
  enum class Table : uint8_t { kSmall = 1, kFast = 2 };

  explicit ChunkSlots(Table table = Table::kFast) : table_(table) {}

  int size() const { return static_cast<int>(positions_.size()); }
  int ticking_count() const { return ticking_count_; }
  // False for kNone, too.
  bool IsTicking(int slot) const {
    return static_cast<unsigned>(slot) < static_cast<unsigned>(ticking_count_);
  }
  ChunkPos position(int slot) const { return positions_[slot]; }
  std::span<const ChunkPos> loaded() const { return positions_; }
  std::span<const ChunkPos> ticking() const {
    return std::span(positions_).first(ticking_count_);
  }

  // The slot of `pos`, or kNone.
  int Find(ChunkPos pos) const {
    const int slot = buckets_[Home(pos)];
    if (slot == kNone || Holds(slot, pos)) [[likely]]
      return slot;
    return FindPastHome(pos);
  }
  void PrefetchFind(ChunkPos pos) const { Prefetch(&buckets_[Home(pos)]); }
  // Find() for `pos` and the eight chunks around it, at [3 (dz + 1) + dx + 1].
  // The cache misses of the nine overlap.
  std::array<int, 9> FindNeighbourhood(ChunkPos pos) const;

  // The number of slots that fit before Add() allocates.
  size_t capacity() const { return positions_.capacity(); }

  // Grows the capacity to `chunk_count`, which is at least size(), or releases
  // unused capacity. `set_capacity(capacity)` must do the same for the owner's
  // arrays. If anything throws, their capacity is still at least capacity().
  template <class SetOwnerCapacity>
  void AdjustCapacity(size_t chunk_count, SetOwnerCapacity set_capacity) {
    if (chunk_count <= capacity() && !IsOversized(capacity(), chunk_count))
        [[likely]]
      return;
    const size_t target =
        chunk_count + chunk_count / (chunk_count < 1024 ? 8 : 4) + 8;
    if (target < capacity()) SetSlotCapacity(target);
    set_capacity(target);
    if (target > capacity()) SetSlotCapacity(target);
  }

  // Gives `pos`, which must be absent, the last slot. It does not tick yet.
  int Add(ChunkPos pos);

  // Returns the chunk's new slot.
  template <class Swap>
  int SetTicking(int slot, bool ticking, Swap swap) {
    if (ticking == IsTicking(slot)) return slot;
    const int border = ticking ? ticking_count_++ : --ticking_count_;
    if (slot != border) SwapSlots(slot, border);
    swap(slot, border);
    return border;
  }

  // Moves a chunk that does not tick to the last slot, and drops that. The
  // owner then drops its own last.
  template <class Swap>
  void Remove(int slot, Swap swap) {
    assert(!IsTicking(slot));
    SwapSlots(slot, size() - 1);
    swap(slot, size() - 1);
    RemoveLast();
  }

 private:
  static constexpr size_t kMinBuckets = 8;

  // Multiples of the plastic number's inverse powers spread a square of chunks
  // almost without collisions.
  size_t Home(ChunkPos pos) const {
    return (static_cast<uint32_t>(pos.x) * 0xC13FA9A9U +
            static_cast<uint32_t>(pos.z) * 0x91E10DA5U) >>
           shift_;
  }
  size_t Next(size_t bucket) const {
    return (bucket + 1) & (buckets_.size() - 1);
  }

  bool Holds(int slot, ChunkPos pos) const {
    return std::bit_cast<uint64_t>(positions_[slot]) ==
           std::bit_cast<uint64_t>(pos);
  }

  // The bucket that holds `pos`, or the empty one where it would go.
  size_t Probe(ChunkPos pos) const {
    size_t bucket = Home(pos);
    while (buckets_[bucket] != kNone && !Holds(buckets_[bucket], pos)) {
      bucket = Next(bucket);
    }
    return bucket;
  }

  [[gnu::pure]] int FindPastHome(ChunkPos pos) const;
  void SwapSlots(int a, int b);
  void RemoveLast();
  void SetSlotCapacity(size_t slot_count);
  void ResizeBuckets(size_t slot_count);

  std::vector<ChunkPos> positions_;
  std::vector<int> buckets_ = std::vector<int>(kMinBuckets, kNone);
  int shift_ = 32 - std::countr_zero(kMinBuckets);
  int ticking_count_ = 0;
  Table table_;
};

Failure MakeNotLoadedError(ChunkPos pos);
Failure MakeChunkRangeError(ChunkPos pos);

// Rejects a position beyond kMaxChunkCoordinate.
inline Result<> CheckChunkPos(ChunkPos pos) {
  const auto is_in_range = [](int32_t coordinate) {
    return coordinate >= -kMaxChunkCoordinate &&
           coordinate <= kMaxChunkCoordinate;
  };
  if (is_in_range(pos.x) && is_in_range(pos.z)) return {};
  return MakeChunkRangeError(pos);
}

}  // namespace randomtick::internal

#endif  // RANDOMTICK_WORLD_INTERNAL_CHUNK_SLOTS_H_
