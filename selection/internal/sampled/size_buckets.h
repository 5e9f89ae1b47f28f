#ifndef RANDOMTICK_SELECTION_INTERNAL_SAMPLED_SIZE_BUCKETS_H_
#define RANDOMTICK_SELECTION_INTERNAL_SAMPLED_SIZE_BUCKETS_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "randomtick/selection/internal/sampled/cell_list.h"

namespace randomtick::internal {

// The cell lists that a pass draws from, by length: bucket b holds those with
// 2^(b-1) < count <= 2^b.
class SizeBuckets {
 public:
  static constexpr int kCount = 13;

  // A pass draws from the first `count` cells, of which those from
  // `awake_count` on are resting. The counts differ only in an audit.
  struct Member {
    const uint16_t* cells;
    SampledChunkIndex* chunk;
    uint16_t count;
    uint16_t awake_count;
    uint8_t section;
  };

  std::span<const Member> operator[](int bucket) const {
    return buckets_[bucket];
  }

  // Whether resting cells are drawn too. It applies to a chunk from its next
  // Add().
  bool audit() const { return audit_; }
  void set_audit(bool audit) { audit_ = audit; }

  // Inserts or moves all of a ticking chunk's lists, or only the edited ones.
  // If either throws, it may be repeated.
  void Add(SampledChunkIndex& chunk);
  void Update(SampledChunkIndex& chunk);
  void Remove(SampledChunkIndex& chunk) noexcept;

  // Releases the capacity that has been unused since the last call.
  void Shrink();

  // True if the list's member is up to date.
  bool Contains(const SampledChunkIndex& chunk, const CellList& list) const;

 private:
  static int GetBucket(int count) {
    return count == 0 ? -1 : std::bit_width(static_cast<unsigned>(count - 1));
  }
  int GetDrawnCount(const CellList& list) const {
    return audit_ ? list.size() : list.awake_count();
  }
  void UpdateMember(SampledChunkIndex& chunk, CellList& list);
  void RemoveMember(CellList& list) noexcept;

  std::array<std::vector<Member>, kCount> buckets_;
  std::array<size_t, kCount> peak_sizes_ = {};
  bool audit_ = false;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_SAMPLED_SIZE_BUCKETS_H_
