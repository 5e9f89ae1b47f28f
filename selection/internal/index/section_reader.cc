#include "randomtick/selection/internal/index/section_reader.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "randomtick/base/error.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/selection/internal/errors.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/layout_access.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/section_mask.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/internal/byte_kernels.h"
#include "randomtick/world/internal/height_range.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {
namespace {

using Kind = SectionLayout::Kind;

template <AxisOrder kOrder>
void Transpose(CellBytes& cells) {
  const CellBytes stored = cells;
  for (int row = 0; row < kSectionCells; row += 16) {
    const uint8_t* from = &stored[StoredIndex(row, kOrder)];
    for (size_t x = 0; x < 16; ++x)
      cells[row + x] = from[x * StoredIndex(1, kOrder)];
  }
}

// Calls `visit` with `array` cast to its element type.
template <class Visit>
void VisitIds(const void* array, size_t element_size, Visit visit) {
  if (element_size == 4) return visit(static_cast<const uint32_t*>(array));
  if (element_size == 2) return visit(static_cast<const uint16_t*>(array));
  visit(static_cast<const uint8_t*>(array));
}

// Writes the states in stored order. The layout is copied so that the loops
// need not reload it.
void DecodeStates(const SectionLayout layout,
                  std::array<StateId, kSectionCells>& states) {
  const auto decode = [&](Kind kind,
                          uint8_t element_size) __attribute__((always_inline)) {
    SectionLayout specialized = layout;
    specialized.kind = kind;
    specialized.element_size = element_size;
    for (int index = 0; index < kSectionCells; ++index)
      states[index] = ReadStoredValue(specialized, index);
  };
  if (layout.kind == Kind::kTypeAndMeta) {
    decode(Kind::kTypeAndMeta, 1);
  } else if (layout.kind == Kind::kArray) {
    decode(Kind::kArray, layout.element_size);
  } else {
    layout.element_size == 8 ? decode(Kind::kPacked, 8)
                             : decode(Kind::kPacked, 4);
  }
  if (layout.entry_size == 0) return;
  for (StateId& state : states) state = LookUpState(layout, state);
}

}  // namespace

void ChunkSource::PrefetchPalettes(SectionMask sections) const {
  std::array<Candidate, HeightRange::kMaxSections> cells;
  size_t count = 0;
  for (const int section : sections)
    cells[count++] = {pos,
                      handle,
                      0,
                      0,
                      static_cast<uint8_t>(section),
                      Candidate::Kind::kHit};
  if (count >= 8)
    source.PrefetchCells({cells.data(), count}, /*nearby_layers=*/false);
}

uint8_t ChunkSource::ReadClass(const StateClasses& classes, int section,
                               int cell) const {
  uint8_t state_class = StateClasses::kUnknown;
  source.Describe(pos, handle, section, [&](const SectionLayout& layout) {
    if (FindDefect(layout) == LayoutDefect::kNone)
      state_class = classes.GetClass(ReadCell(layout, cell));
  });
  return state_class;
}

Result<> SectionReader::Read(const ChunkSource& chunk, int section) {
  Result<> result;
  chunk.source.Describe(chunk.pos, chunk.handle, section,
                        [&](const SectionLayout& layout) {
                          if (const Result<> read = Read(layout); !read)
                            result = AddSection(section, read.error());
                        });
  return result;
}

Result<> SectionReader::Read(const SectionLayout& layout) {
  RANDOMTICK_RETURN_IF_ERROR(ValidateLayout(layout));
  const int bits = layout.kind == Kind::kPacked ? layout.packing.bits
                                                : 8 * layout.element_size;
  if (layout.kind == Kind::kUniform || bits == 0) {
    if (ReadUniform(ReadCell(layout, 0))) return {};
  } else if (layout.entry_size != 0 && bits <= 8 &&
             layout.kind != Kind::kTypeAndMeta) {
    if (ReadSmallPalette(layout)) return {};
  } else if (ReadStates(layout)) {
    return {};
  }
  const size_t state_count = classes_.facts().size();
  int cell = 0;
  while (cell + 1 < kSectionCells && ReadCell(layout, cell) < state_count)
    ++cell;
  return MakeCellError(cell, ReadCell(layout, cell), state_count);
}

bool SectionReader::ReadUniform(StateId state) {
  cells_hold_classes_ = false;
  entry_count_ = 1;
  entry_classes_[0] = classes_.GetClass(state);
  may_tick_ = classes_.traits(entry_classes_[0]).ticks;
  if (may_tick_) ticking_ = kAllCells;
  return entry_classes_[0] != StateClasses::kUnknown;
}

bool SectionReader::ReadSmallPalette(const SectionLayout& layout) {
  cells_hold_classes_ = may_tick_ = false;
  entry_count_ = std::min(layout.entry_count, entry_classes_.size());
  uint8_t combined_classes = 0;
  VisitIds(layout.palette, layout.entry_size, [&](const auto* palette) {
    const uint8_t* table = classes_.table().data();
    const size_t state_count = classes_.facts().size();
    uint8_t* out = entry_classes_.data();
    for (const size_t state : std::span(palette, entry_count_))
      combined_classes |= * out++ = table[std::min(state, state_count)];
  });
  // Class zero is inert, and without rest rules most palettes have no other.
  if (!unpack_all_ && (combined_classes == 0 || !NeedsUnpacking())) return true;

  PrefetchBytes(layout.data, static_cast<ptrdiff_t>(layout.element_count *
                                                    layout.element_size));
  if (layout.kind == Kind::kArray) {
    std::memcpy(cells_.data(), layout.data, cells_.size());
  } else if (layout.element_size == 8) {
    UnpackBytes(std::span(static_cast<const uint64_t*>(layout.data),
                          layout.element_count),
                layout.packing, cells_);
  } else {
    UnpackBytes(std::span(static_cast<const uint32_t*>(layout.data),
                          layout.element_count),
                layout.packing, cells_);
  }
  if (MaxByte(cells_.data()) >= entry_count_) return false;
  Reorder(layout.order);
  const StateClasses::Traits* unknown =
      &classes_.traits(StateClasses::kUnknown);
  if (std::ranges::contains(present_classes(), StateClasses::kUnknown) &&
      !FindCells([unknown](const auto& traits) {
         return &traits == unknown;
       }).empty())
    return false;
  FindTickingCells();
  return true;
}

template <class Id>
void SectionReader::ClassifyCells(const Id* ids) {
  const uint8_t* table = classes_.table().data();
  const size_t state_count = classes_.facts().size();
  for (int row = 0; row < kSectionCells; row += 16) {
    // Most rows of real terrain equal the previous one.
    if (row != 0 &&
        std::memcmp(ids + row, ids + row - 16, 16 * sizeof(Id)) == 0) {
      std::memcpy(&cells_[row], &cells_[row - 16], 16);
      continue;
    }
#pragma GCC unroll 16
    for (int x = 0; x < 16; ++x)
      cells_[row + x] = table[std::min<size_t>(ids[row + x], state_count)];
  }
}

bool SectionReader::ReadStates(const SectionLayout& layout) {
  if (layout.kind == Kind::kArray && layout.entry_size == 0) {
    VisitIds(layout.data, layout.element_size,
             [this](const auto* ids) { ClassifyCells(ids); });
  } else {
    std::array<StateId, kSectionCells> states;
    DecodeStates(layout, states);
    ClassifyCells(states.data());
  }
  Reorder(layout.order);

  std::array<bool, 256> is_present = {};
  for (int row = 0; row < kSectionCells; row += 16) {
    if (row != 0 && std::memcmp(&cells_[row], &cells_[row - 16], 16) == 0)
      continue;
    for (int x = 0; x < 16; ++x) is_present[cells_[row + x]] = true;
  }
  cells_hold_classes_ = true;
  entry_count_ = 0;
  for (size_t state_class = 0; state_class < is_present.size(); ++state_class) {
    if (is_present[state_class]) entry_classes_[entry_count_++] = state_class;
  }
  FindTickingCells();
  return !is_present[StateClasses::kUnknown];
}

bool SectionReader::NeedsUnpacking() const {
  return std::ranges::any_of(present_classes(), [this](uint8_t state_class) {
    const StateClasses::Traits& traits = classes_.traits(state_class);
    return traits.ticks || state_class == StateClasses::kUnknown ||
           (traits.passes_test & required_tests_) != 0;
  });
}

void SectionReader::Reorder(AxisOrder order) {
  if (order == AxisOrder::kXzy) Transpose<AxisOrder::kXzy>(cells_);
  if (order == AxisOrder::kZyx) Transpose<AxisOrder::kZyx>(cells_);
}

void SectionReader::FindTickingCells() {
  may_tick_ =
      std::ranges::any_of(present_classes(), [this](uint8_t state_class) {
        return classes_.traits(state_class).ticks;
      });
  if (may_tick_)
    ticking_ = FindCells([](const auto& traits) { return traits.ticks; });
}

CellSet SectionReader::FindValues(std::span<const uint8_t> values) const {
  CellSet cells;
  if (values.size() == entry_count_) {
    cells = kAllCells;
  } else if (!values.empty()) {
    MarkBytes(cells_.data(), values,
              reinterpret_cast<uint8_t*>(cells.words.data()));
  }
  return cells;
}

}  // namespace randomtick::internal
