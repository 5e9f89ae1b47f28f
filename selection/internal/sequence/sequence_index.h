#ifndef RANDOMTICK_SELECTION_INTERNAL_SEQUENCE_SEQUENCE_INDEX_H_
#define RANDOMTICK_SELECTION_INTERNAL_SEQUENCE_SEQUENCE_INDEX_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "randomtick/base/error.h"
#include "randomtick/base/small_vector.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/picker_index.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

// One chunk's eligible sections from the bottom up, each with a bitmap of its
// ticking cells and their outline (draw_filter.h).
struct SequenceChunkIndex final : ChunkIndex {
  struct SectionHeader {
    uint32_t outline;
    int section;
  };

  // The number of eligible sections below `section`.
  size_t GetRank(int section) const {
    return std::ranges::lower_bound(headers, section, {},
                                    &SectionHeader::section) -
           headers.begin();
  }
  bool HasSection(size_t rank, int section) const {
    return rank < headers.size() && headers[rank].section == section;
  }

  // The usual headers are inside the object, which saves a cache miss.
  SmallVector<SectionHeader, 4> headers;
  std::vector<CellSet> cells;
  // The only ChunkBatch that may be valid and contain this chunk.
  size_t batch_index = std::numeric_limits<size_t>::max();
};

// The eligible sections of consecutive chunks of a pass, as flat arrays for
// vector code.
struct ChunkBatch {
  static constexpr size_t kChunkCount = 128;

  struct SectionRef {
    uint8_t chunk;  // Counted from the batch's first.
    uint8_t section;
  };

  bool is_valid = false;
  // If one of its chunks does not tick, the order version when it was built.
  std::optional<uint64_t> required_order_version = std::nullopt;
  // By eligible section.
  std::vector<SectionRef> sections = {};
  std::vector<uint32_t> outlines = {};  // With kFilterSlack more.
  std::vector<const CellSet*> cells = {};
  // By chunk.
  std::array<uint16_t, kChunkCount + 1> first_sections = {};
  std::array<bool, kChunkCount> is_ticking = {};
  std::array<void*, kChunkCount> handles = {};
};

// The sequence picker's index: the chunks' bitmaps, and the order of a pass in
// batches. Most changes to a cell are O(1); any other rebuilds one batch.
class SequenceIndex final : public PickerIndex {
 public:
  explicit SequenceIndex(TrackerState& state);

  // Copies the order, because handlers may change the original. Without
  // `order` it is that of the ticking chunks.
  void SetOrder(std::optional<std::span<const ChunkPos>> order);
  std::span<const ChunkPos> order() const { return order_; }

  // The index must be refreshed. The result is valid until the next call; its
  // `cells` only until the next notification.
  const ChunkBatch& GetChunkBatch(size_t batch_index) {
    const ChunkBatch& chunks = batches_[batch_index];
    if (!IsValid(chunks)) BuildBatch(batch_index);
    return chunks;
  }

  Result<> CheckSection(int slot, int section,
                        const CellSet& actual) const override;

 private:
  SequenceChunkIndex& GetSequenceChunk(int slot) const {
    return static_cast<SequenceChunkIndex&>(*GetChunk(slot));
  }
  bool IsValid(const ChunkBatch& chunks) const {
    return chunks.is_valid && chunks.required_order_version.value_or(
                                  state_.order_version) == state_.order_version;
  }

  std::unique_ptr<ChunkIndex> CreateChunk() const override;
  void SetSection(ChunkIndex& chunk, int section,
                  const CellSet& ticking) override;
  int GetTickingCell(const ChunkIndex& chunk, int section) const override;
  void ApplyEdits(std::span<const Edit> edits) override;
  Result<> RefreshChunk(int slot, const SectionSource& source) override;
  void ReleaseChunk(std::unique_ptr<ChunkIndex> chunk) override {
    InvalidateBatch(*chunk);
  }
  void ShrinkChunk(int slot, bool idle) override;

  void InvalidateBatch(const ChunkIndex& chunk);
  void BuildBatch(size_t batch_index);

  std::vector<ChunkPos> order_;
  // The tracker's order version, if `order_` is that of its ticking chunks.
  std::optional<uint64_t> default_order_version_;
  std::vector<ChunkBatch> batches_;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_SEQUENCE_SEQUENCE_INDEX_H_
