#ifndef RANDOMTICK_SELECTION_INTERNAL_INDEX_ELIGIBLE_SECTION_INDEX_H_
#define RANDOMTICK_SELECTION_INTERNAL_INDEX_ELIGIBLE_SECTION_INDEX_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "randomtick/base/error.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/section_bits.h"
#include "randomtick/selection/internal/index/slot_list.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/selection.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

// The index behind Select(): the eligible sections, and the last selection.
//
// A block that starts to tick makes its section eligible at once. Only a read
// can show whether a block that stops was the last. So each eligible section
// records the column of one representative ticking cell. A removal from that
// column makes the section dirty; a removal from any other changes nothing.
class EligibleSectionIndex final : public Index {
 public:
  // Without representatives, which a storage with a bulk read does not need,
  // every removal makes the section dirty.
  EligibleSectionIndex(TrackerState& state, bool has_representatives);

  void SetCapacity(size_t slot_count) override;
  void OnSlotsSwapped(int a, int b) override;
  void OnChunkLoaded(int slot, ChunkScan* scan) override;
  void OnChunkUnloaded(ChunkPos /*pos*/) override { Resize(); }
  void OnTickingChanged(int /*slot*/) override {}
  void OnSectionDirty(int slot, int section) override;
  void OnSectionExamined(int slot, int section,
                         const CellSet& ticking) override;
  void OnAllDirty() override;
  void OnClassChanged(ClassChange change) override;

  Result<> Refresh(const SectionSource& source) override {
    has_recent_scan_ = false;
    if (dirty_slots_.empty()) [[likely]]
      return {};
    return ReadDirtySections(source);
  }
  Result<> CheckSection(int slot, int section,
                        const CellSet& actual) const override;

  // Updates the selection to match the last Refresh().
  Selection Publish() {
    if (!unpublished_slots_.empty()) CopyChanges();
    return Selection(selected_positions_, selected_masks_.data(),
                     eligible_.band_count());
  }

 private:
  void Resize();
  // `ticking_cell` is one of the section's, or CellSet::kNone.
  void SetSection(int slot, int section, int ticking_cell);
  void CopyFrom(const Index& other);
  bool ReadInBulk(const SectionSource& source);
  Result<> ReadDirtySections(const SectionSource& source);
  void CopyChanges();
  uint8_t* GetColumns(int slot) {
    return representative_columns_.data() + slot * columns_per_slot_;
  }

  SectionBits eligible_{state_.height.sections()};
  size_t columns_per_slot_;
  std::vector<uint8_t>
      representative_columns_;  // 16 z + x, by slot and section.
  SlotList dirty_slots_;  // The ticking slots that may have dirty sections.
  SlotList
      unpublished_slots_;  // Those for which the selection may be outdated.
  // True if examined blocks have arrived since the last Refresh().
  bool has_recent_scan_ = false;
  std::vector<ChunkPos> selected_positions_;
  std::vector<uint32_t> selected_masks_;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_INDEX_ELIGIBLE_SECTION_INDEX_H_
