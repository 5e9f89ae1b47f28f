#ifndef RANDOMTICK_SELECTION_INTERNAL_SAMPLED_CELL_LIST_H_
#define RANDOMTICK_SELECTION_INTERNAL_SAMPLED_CELL_LIST_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "randomtick/base/prefetch.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

// A box of one chunk's cells, both ends included. Its x and z are relative to
// the chunk's corner and its y to the world's floor; it may extend past both.
struct CellBox {
  int16_t low_y, high_y;
  int8_t low_x, high_x, low_z, high_z;
};

// The ticking cells of one section, as a list that a pass can index by rank.
//
//     0        local_count_     awake_count()          size()
//     | awake       | awake for an    | resting          |
//     |             | adjacent chunk  |                  |
//
// Without rest rules there is only the first part. In the others, the top four
// bits of an entry are its tag (StateClasses). A cell is listed at most once.
// Edits search the list with vector code. An edit that throws changes nothing.
class CellList {
 public:
  static constexpr uint16_t kCellBits = kSectionCells - 1;

  struct Resting {
    int tag;
    CellSet cells;
  };

  explicit CellList(int section) : section_(section) {}

  int section() const { return section_; }
  int size() const { return size_; }
  size_t capacity() const { return cells_.capacity(); }
  int awake_count() const { return awake_count_; }
  // Valid until the next edit.
  const uint16_t* data() const;

  // The sets must not overlap.
  void Assign(const CellSet& awake, std::span<const Resting> resting = {});
  // A cell that is set to tick is awake.
  void Set(int cell, bool ticks);
  // Wakes the cells in `box` that have one of `tags`: into the first part if
  // the waker is in this chunk, and else into the second. The box must
  // intersect the section.
  void Wake(CellBox box, uint16_t tags, bool is_local);
  // Moves the second part into the third.
  void ResetBorderCells();
  void Shrink();

  void Prefetch() const;

 private:
  friend class SizeBuckets;

  // A list of all 4,096 cells, such as a lava sea's, uses a shared array.
  bool uses_shared_array() const {
    return size_ == kSectionCells && cells_.empty();
  }
  void Materialize();
  void Promote(size_t rank, bool is_local);

  std::vector<uint16_t> cells_;
  uint16_t size_ = 0;
  uint16_t local_count_ = 0;
  uint16_t awake_count_ = 0;
  uint16_t tags_ = 0;  // A superset of the tags past the first part.
  uint8_t section_;
  // Whether the SizeBuckets have yet to see an edit, and its position in them.
  bool is_edited_ = false;
  int8_t bucket_ = -1;
  uint32_t position_ = 0;
};

// The bounding box of the matches of one waker, in one section, that affect the
// adjacent chunk on one side.
struct WakeZone {
  CellBox matches;
  uint8_t waker;
  uint8_t side;
};

struct SampledChunkIndex final : ChunkIndex {
  // Null if the section has no list.
  auto* FindList(this auto& self, int section) {
    const auto list =
        std::ranges::find(self.lists, section, &CellList::section);
    return list == self.lists.end() ? nullptr : &*list;
  }
  CellList& GetOrAddList(int section) {
    const auto list =
        std::ranges::lower_bound(lists, section, {}, &CellList::section);
    return list != lists.end() && list->section() == section
               ? *list
               : *lists.emplace(list, section);
  }

  void PrefetchZones() const {
    if (!zones.empty())
      PrefetchBytes(zones.data(), zones.size() * sizeof(WakeZone));
  }

  // These two are valid while the chunk is in the SizeBuckets.
  ChunkPos pos;
  void* handle = nullptr;
  // From the bottom up. An empty list is kept until the chunk is shrunk.
  std::vector<CellList> lists;

  // With rest rules only. Each mask may have extra bits set.
  uint16_t tags = 0;          // Of its covered cells.
  uint16_t zone_tags = 0;     // Those that its zones wake.
  uint64_t passed_tests = 0;  // The wakers whose test some cell passes.
  std::vector<WakeZone> zones;

  // Links the chunks that were released while a pass may still point to them.
  std::unique_ptr<SampledChunkIndex> next_released;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_SAMPLED_CELL_LIST_H_
