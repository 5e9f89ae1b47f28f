#ifndef RANDOMTICK_SELECTION_INTERNAL_INDEX_SECTION_READER_H_
#define RANDOMTICK_SELECTION_INTERNAL_INDEX_SECTION_READER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "randomtick/base/error.h"
#include "randomtick/base/function_ref.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/section_mask.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {

// One chunk of a storage.
struct ChunkSource {
  // If there are many, prefetches the sections' palettes, so that their cache
  // misses overlap.
  void PrefetchPalettes(SectionMask sections) const;
  // The class of one cell, or kUnknown if the section's view is invalid.
  uint8_t ReadClass(const StateClasses& classes, int section, int cell) const;

  const SectionSource& source;
  ChunkPos pos;
  void* handle;
};

// Reads a whole section, and finds which cells have which classes. It holds one
// section at a time, in 5 KiB, and does not allocate.
class SectionReader {
 public:
  explicit SectionReader(const StateClasses& classes) : classes_(classes) {}

  // By default a section is unpacked only if its palette has a ticking state.
  // This adds the palettes with a state that passes a test of `wakers`, or all.
  void SetUnpackCondition(uint64_t wakers, bool unpack_all) {
    required_tests_ = wakers;
    unpack_all_ = unpack_all;
  }

  // Fails on an invalid layout, a state id that is out of range, or an index
  // with no palette entry. The error names the cell; from the second overload,
  // the section too.
  Result<> Read(const SectionLayout& layout);
  Result<> Read(const ChunkSource& chunk, int section);

  // The classes that cells may have, with repeats.
  std::span<const uint8_t> present_classes() const {
    return {entry_classes_.data(), entry_count_};
  }

  // If this is false, ticking() is empty.
  bool may_tick() const { return may_tick_; }
  const CellSet& ticking() const { return may_tick_ ? ticking_ : kNoCells; }
  int FindTickingCell() const {
    return may_tick_ ? ticking_.FindMiddle() : CellSet::kNone;
  }

  // The cells whose class's traits pass `test`. The section must have been
  // unpacked, unless `test` has one result for all present classes.
  template <class Test>
  CellSet FindCells(Test test) const {
    std::array<uint8_t, 256> values;
    size_t count = 0;
    for (size_t i = 0; i < entry_count_; ++i) {
      values[count] = cells_hold_classes_ ? entry_classes_[i] : i;
      count += size_t{test(classes_.traits(entry_classes_[i]))};
    }
    return FindValues({values.data(), count});
  }

 private:
  // These return false if a cell is invalid.
  bool ReadUniform(StateId state);
  bool ReadSmallPalette(const SectionLayout& layout);
  bool ReadStates(const SectionLayout& layout);

  template <class Id>
  void ClassifyCells(const Id* ids);
  bool NeedsUnpacking() const;
  void Reorder(AxisOrder order);
  void FindTickingCells();
  CellSet FindValues(std::span<const uint8_t> values) const;

  const StateClasses& classes_;
  uint64_t required_tests_ = 0;
  bool unpack_all_ = false;
  bool may_tick_ = false;
  // If false, `cells_` holds indices into `entry_classes_`.
  bool cells_hold_classes_ = false;
  size_t entry_count_ = 0;
  std::array<uint8_t, 256> entry_classes_;
  CellSet ticking_;
  alignas(64) CellBytes cells_;
};

// Makes a reader read one section of a chunk.
using SectionLoader = FunctionRef<Result<>(int section, SectionReader&)>;

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_INDEX_SECTION_READER_H_
