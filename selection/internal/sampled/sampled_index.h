#ifndef RANDOMTICK_SELECTION_INTERNAL_SAMPLED_SAMPLED_INDEX_H_
#define RANDOMTICK_SELECTION_INTERNAL_SAMPLED_SAMPLED_INDEX_H_

#include <memory>
#include <span>

#include "randomtick/base/error.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/picker_index.h"
#include "randomtick/selection/internal/sampled/cell_list.h"
#include "randomtick/selection/internal/sampled/size_buckets.h"
#include "randomtick/selection/internal/sampled/waker_map.h"
#include "randomtick/selection/internal/section_source.h"

namespace randomtick::internal {

// The sampled picker's index: a list of ticking cells for each section, and the
// buckets that a pass draws from. With rest rules, those hold only awake cells.
class SampledIndex final : public PickerIndex {
 public:
  explicit SampledIndex(TrackerState& state);
  ~SampledIndex() override;

  const SizeBuckets& buckets() const { return buckets_; }

  // Between these, the buckets and all that they point to do not change.
  void Freeze() { is_frozen_ = true; }
  void Unfreeze() noexcept;
  bool is_frozen() const override { return is_frozen_; }

  // From the next refresh on, the buckets hold resting cells too.
  void SetAudit(bool audit);

  Result<> CheckSection(int slot, int section,
                        const CellSet& actual) const override;
  Result<> CheckRestingCells(const SectionSource& source) const override;

 private:
  SampledChunkIndex& GetSampledChunk(int slot) const {
    return static_cast<SampledChunkIndex&>(*GetChunk(slot));
  }

  bool uses_rules() const override { return state_.classes.rules() != nullptr; }
  std::unique_ptr<ChunkIndex> CreateChunk() const override;
  void SetSection(ChunkIndex& chunk, int section,
                  const CellSet& ticking) override;
  int GetTickingCell(const ChunkIndex& chunk, int section) const override;
  void ApplyEdits(std::span<const Edit> edits) override;
  Result<> RefreshChunk(int slot, const SectionSource& source) override;
  void ReleaseChunk(std::unique_ptr<ChunkIndex> chunk) override;
  void ShrinkChunk(int slot, bool idle) override;
  void ShrinkIndex() override { buckets_.Shrink(); }

  void UpdateBuckets(int slot);
  void WakeAround(const Edit& edit);
  Result<> ReadWithRules(int slot, const SectionSource& source);
  void WakeBorders(int slot, const SectionSource& source);

  SizeBuckets buckets_;
  bool is_frozen_ = false;
  std::unique_ptr<SampledChunkIndex> released_chunks_;  // While frozen.
  WakerMap scratch_map_;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_SAMPLED_SAMPLED_INDEX_H_
