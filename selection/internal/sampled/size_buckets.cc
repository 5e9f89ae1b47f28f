#include "randomtick/selection/internal/sampled/size_buckets.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "randomtick/base/capacity.h"
#include "randomtick/selection/internal/sampled/cell_list.h"

namespace randomtick::internal {

void SizeBuckets::Add(SampledChunkIndex& chunk) {
  for (CellList& list : chunk.lists) UpdateMember(chunk, list);
}

void SizeBuckets::Update(SampledChunkIndex& chunk) {
  for (CellList& list : chunk.lists) {
    if (list.is_edited_) UpdateMember(chunk, list);
  }
}

void SizeBuckets::Remove(SampledChunkIndex& chunk) noexcept {
  for (CellList& list : chunk.lists) RemoveMember(list);
}

void SizeBuckets::UpdateMember(SampledChunkIndex& chunk, CellList& list) {
  const int count = GetDrawnCount(list);
  const int bucket = GetBucket(count);
  if (bucket != list.bucket_) {
    RemoveMember(list);
    if (count != 0) {
      std::vector<Member>& members = buckets_[bucket];
      if (members.size() == members.capacity())
        members.reserve(members.size() + members.size() / 2 + 8);
      list.bucket_ = static_cast<int8_t>(bucket);
      list.position_ = members.size();
      members.emplace_back();
      peak_sizes_[bucket] = std::max(peak_sizes_[bucket], members.size());
    }
  }
  if (count != 0) {
    buckets_[bucket][list.position_] = {list.data(), &chunk,
                                        static_cast<uint16_t>(count),
                                        list.awake_count_, list.section_};
  }
  list.is_edited_ = false;
}

void SizeBuckets::RemoveMember(CellList& list) noexcept {
  if (list.bucket_ < 0) return;
  std::vector<Member>& members = buckets_[std::exchange(list.bucket_, -1)];
  const Member last = members.back();
  last.chunk->FindList(last.section)->position_ = list.position_;
  members[list.position_] = last;
  members.pop_back();
}

void SizeBuckets::Shrink() {
  for (int bucket = 0; bucket < kCount; ++bucket) {
    internal::ReleaseUnusedCapacity(buckets_[bucket], peak_sizes_[bucket]);
    peak_sizes_[bucket] = buckets_[bucket].size();
  }
}

bool SizeBuckets::Contains(const SampledChunkIndex& chunk,
                           const CellList& list) const {
  if (list.bucket_ != GetBucket(GetDrawnCount(list))) return false;
  if (list.bucket_ < 0) return true;
  if (list.position_ >= buckets_[list.bucket_].size()) return false;
  const Member& member = buckets_[list.bucket_][list.position_];
  return member.cells == list.data() && member.chunk == &chunk &&
         member.count == GetDrawnCount(list) &&
         member.awake_count == list.awake_count() &&
         member.section == list.section();
}

}  // namespace randomtick::internal
