#include "randomtick/selection/internal/sampled/rest_audit.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "randomtick/resources/rest_rule.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/layout_access.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {
namespace {

// Evaluates one waker for one block. Coordinates are relative to the block's
// chunk and the world's floor.
class WakerEvaluator {
 public:
  WakerEvaluator(const StateClasses& classes, int waker, BlockPos block)
      : classes_(classes), waker_(waker) {
    const OffsetBox& offsets = classes.rules()->tables->boxes[waker];
    const int extra_layers = classes.rules()->test_above >> waker & 1;
    last_tested_y_ = block.y + offsets.y.max;
    box_ = {{block.x + offsets.x.min, block.x + offsets.x.max},
            {block.y + offsets.y.min, last_tested_y_ + extra_layers},
            {block.z + offsets.z.min, block.z + offsets.z.max}};
    column_count_ = GetLength(box_.x) * GetLength(box_.z);
    std::fill_n(columns_.begin(), column_count_, 0);
  }

  // The cells that must be read.
  const OffsetBox& box() const { return box_; }

  // Reads the part of the box that is in the valid section at `corner`.
  void ReadSection(const SectionLayout& layout, BlockPos corner) {
    const auto clip = [](OffsetBox::Range range, int start) {
      return OffsetBox::Range{std::max(range.min, start),
                              std::min(range.max, start + 15)};
    };
    const OffsetBox part = {clip(box_.x, corner.x), clip(box_.y, corner.y),
                            clip(box_.z, corner.z)};
    const size_t cell_count =
        GetLength(part.x) * GetLength(part.y) * GetLength(part.z);
    if (layout.kind == SectionLayout::Kind::kUniform &&
        GetResults(layout.state) == 0)
      return;
    if (layout.kind == SectionLayout::Kind::kUniform ||
        layout.entry_size == 0 ||
        layout.entry_count >= std::min(cell_count, kMaxTabulatedEntries))
      return ReadCells(
          part, [&](int cell) { return GetResults(ReadCell(layout, cell)); });

    // The palette is shorter than the part, and often has no state that
    // matters.
    std::array<uint32_t, kMaxTabulatedEntries> results;
    const uint32_t entry_count = layout.entry_count;
    uint32_t any_results = 0;
    for (uint32_t entry = 0; entry < entry_count; ++entry)
      any_results |= results[entry] = GetResults(LookUpState(layout, entry));
    if (any_results == 0) return;
    results[entry_count] = GetResults(kMissingState);
    const auto get_results = [&](uint32_t entry) {
      return results[std::min(entry, entry_count)];
    };
    // The game's own layout has a loop with no branches.
    if (layout.element_size == 8 && layout.order == AxisOrder::kYzx &&
        layout.packing.padding == Padding::kPadded &&
        layout.packing.order == BitOrder::kLowFirst) {
      return ReadCells(part,
                       [&, words = static_cast<const uint64_t*>(layout.data),
                        bits = layout.packing.bits](int cell) {
                         return get_results(ReadPacked(words, {bits}, cell));
                       });
    }
    ReadCells(part, [&](int cell) {
      return get_results(
          ReadStoredValue(layout, StoredIndex(cell, layout.order)));
    });
  }

  bool HasMatch() const {
    uint32_t matches = 0;
    for (const uint32_t column : std::span(columns_).first(column_count_))
      matches |= column & ~(column >> (kFailsAboveBit + 1));
    return (matches & ((2U << (last_tested_y_ - box_.y.min)) - 1)) != 0;
  }

 private:
  static constexpr int kSide = 2 * RestRuleLimits::kMaxOffset + 1;
  static constexpr int kFailsAboveBit = 16;
  static constexpr size_t kMaxTabulatedEntries = 64;

  static int GetLength(OffsetBox::Range range) {
    return range.max - range.min + 1;
  }

  void ReadCells(const OffsetBox& part, auto get_cell_results) {
    for (int z = part.z.min; z <= part.z.max; ++z) {
      for (int x = part.x.min; x <= part.x.max; ++x) {
        uint32_t column = 0;
        for (int y = part.y.max, cell = CellOf({x, y, z}); y >= part.y.min;
             --y, cell -= 256)
          column = column << 1 | get_cell_results(cell);
        columns_[(z - box_.z.min) * GetLength(box_.x) + x - box_.x.min] |=
            column << (part.y.min - box_.y.min);
      }
    }
  }

  // Bit 0 is set if `state` passes the waker's test, and kFailsAboveBit if it
  // fails the test of the state above.
  uint32_t GetResults(StateId state) const {
    const uint8_t state_class = classes_.GetClass(state);
    if (state_class == StateClasses::kUnknown) return 1;
    const StateClasses::Traits& traits = classes_.traits(state_class);
    return (traits.passes_test >> waker_ & 1) |
           (~traits.passes_above >> waker_ & 1) << kFailsAboveBit;
  }

  const StateClasses& classes_;
  int waker_;
  int last_tested_y_;
  OffsetBox box_;
  int column_count_;
  // For each column, the results of each layer, shifted by its height.
  std::array<uint32_t, kSide * kSide> columns_;
};

// Returns false if a chunk is not loaded or a view is invalid.
bool ReadBox(const TrackerState& state, const SectionSource& source,
             const Candidate& candidate, WakerEvaluator& evaluator) {
  const OffsetBox& box = evaluator.box();
  const int first_section = std::max(box.y.min >> 4, 0);
  const int last_section =
      std::min(box.y.max >> 4, state.height.sections() - 1);
  bool is_valid = true;
  for (int dz = box.z.min >> 4; dz <= box.z.max >> 4; ++dz) {
    for (int dx = box.x.min >> 4; dx <= box.x.max >> 4; ++dx) {
      const ChunkPos pos = {candidate.chunk.x + dx, candidate.chunk.z + dz};
      void* handle = candidate.handle;
      if (pos != candidate.chunk) {
        const int slot = state.slots.Find(pos);
        if (slot == ChunkSlots::kNone) return false;
        handle = state.GetHandle(slot);
      }
      for (int section = first_section; section <= last_section; ++section) {
        source.Describe(pos, handle, section, [&](const SectionLayout& layout) {
          is_valid &= FindDefect(layout) == LayoutDefect::kNone;
          if (is_valid)
            evaluator.ReadSection(layout, {16 * dx, 16 * section, 16 * dz});
        });
      }
    }
  }
  return is_valid;
}

}  // namespace

bool IsResting(const TrackerState& state, const SectionSource& source,
               const Candidate& candidate) {
  const StateClasses& classes = state.classes;
  if (classes.rules() == nullptr) return false;
  const ChunkSource chunk = {source, candidate.chunk, candidate.handle};
  const uint8_t waker_set =
      classes
          .traits(chunk.ReadClass(classes, candidate.section, candidate.cell))
          .waker_set;
  if (waker_set == StateClasses::kNeverRests) return false;

  const BlockPos block = {candidate.cell & 15,
                          16 * candidate.section + (candidate.cell >> 8),
                          candidate.cell >> 4 & 15};
  for (uint64_t wakers = classes.rules()->waker_sets[waker_set]; wakers != 0;
       wakers &= wakers - 1) {
    WakerEvaluator evaluator(classes, std::countr_zero(wakers), block);
    if (!ReadBox(state, source, candidate, evaluator) || evaluator.HasMatch())
      return false;
  }
  return true;
}

}  // namespace randomtick::internal
