// Validates a SectionLayout and reads single cells through it. These are inline
// because the C library calls them for each hit.

#ifndef RANDOMTICK_SELECTION_INTERNAL_LAYOUT_ACCESS_H_
#define RANDOMTICK_SELECTION_INTERNAL_LAYOUT_ACCESS_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "randomtick/base/error.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

// The first field of a layout that is invalid.
enum class LayoutDefect : uint8_t {
  kNone,
  kKind,
  kElementSize,
  kBits,
  kPacking,
  kAxes,
  kElementCount,
  kData,
  kEntrySize,
  kEntryCount,
  kPalette,
};

Failure MakeLayoutError(const SectionLayout& layout, LayoutDefect defect);

// `alignment` is a power of two.
inline bool IsAligned(const void* pointer, size_t alignment) {
  return (reinterpret_cast<uintptr_t>(pointer) & (alignment - 1)) == 0;
}

[[gnu::always_inline]] inline size_t GetExpectedElementCount(
    const SectionLayout& layout) {
  // By padding, bits and word size. The table saves each hit two divisions.
  static constexpr auto kWordCounts = [] {
    std::array<std::array<std::array<uint16_t, 2>, 33>, 2> counts = {};
    for (const Padding padding : {Padding::kPadded, Padding::kTight}) {
      for (int bits = 0; bits <= 32; ++bits) {
        counts[static_cast<int>(padding)][bits] = {
            static_cast<uint16_t>(WordCount<uint32_t>({bits, padding})),
            static_cast<uint16_t>(WordCount<uint64_t>({bits, padding}))};
      }
    }
    return counts;
  }();
  if (layout.kind != SectionLayout::Kind::kPacked) return kSectionCells;
  return kWordCounts[static_cast<int>(layout.packing.padding)]
                    [layout.packing.bits][layout.element_size / 8];
}

[[gnu::always_inline]] inline LayoutDefect FindDefect(
    const SectionLayout& layout) {
  using enum LayoutDefect;
  using Kind = SectionLayout::Kind;
  const auto is_id_size = [](size_t size) {
    return size == 1 || size == 2 || size == 4;
  };
  const size_t size = layout.element_size;
  if (layout.kind == Kind::kPacked) {
    if (size != 4 && size != 8) return kElementSize;
    if (static_cast<unsigned>(layout.packing.bits) > 32) return kBits;
    if (layout.packing.order > BitOrder::kHighFirst) return kPacking;
  } else if (layout.kind == Kind::kArray) {
    if (!is_id_size(size)) return kElementSize;
  } else if (layout.kind == Kind::kTypeAndMeta) {
    if (size != 1) return kElementSize;
  } else {
    return layout.kind == Kind::kUniform ? kNone : kKind;
  }
  if (layout.order > AxisOrder::kZyx) return kAxes;
  if (layout.element_count != GetExpectedElementCount(layout))
    return kElementCount;
  if ((layout.data == nullptr && layout.element_count != 0) ||
      !IsAligned(layout.data, size))
    return kData;
  if (!is_id_size(layout.entry_size)) {
    return layout.entry_size == 0 && layout.palette == nullptr &&
                   layout.entry_count == 0
               ? kNone
               : kEntrySize;
  }
  if (layout.entry_count - 1 >= INT32_MAX) return kEntryCount;
  if (layout.palette == nullptr ||
      !IsAligned(layout.palette, layout.entry_size))
    return kPalette;
  return kNone;
}

inline Result<> ValidateLayout(const SectionLayout& layout) {
  const LayoutDefect defect = FindDefect(layout);
  if (defect == LayoutDefect::kNone) return {};
  return MakeLayoutError(layout, defect);
}

[[gnu::always_inline]] inline uint32_t ReadElement(const void* array,
                                                   size_t element_size,
                                                   size_t index) {
  if (element_size == 4) return static_cast<const uint32_t*>(array)[index];
  if (element_size == 2) return static_cast<const uint16_t*>(array)[index];
  return static_cast<const uint8_t*>(array)[index];
}

// The stored value at `index` of a valid layout that is not uniform.
[[gnu::always_inline]] inline uint32_t ReadStoredValue(
    const SectionLayout& layout, int index) {
  if (layout.kind == SectionLayout::Kind::kPacked) {
    return layout.element_size == 8
               ? ReadPacked(static_cast<const uint64_t*>(layout.data),
                            layout.packing, index)
               : ReadPacked(static_cast<const uint32_t*>(layout.data),
                            layout.packing, index);
  }
  const uint32_t element = ReadElement(layout.data, layout.element_size, index);
  if (layout.kind == SectionLayout::Kind::kArray) return element;
  const uint32_t metas = layout.metas == nullptr ? 0 : layout.metas[index / 2];
  return element << 4 | (metas >> (index % 2 * 4) & 15);
}

[[gnu::always_inline]] inline StateId LookUpState(const SectionLayout& layout,
                                                  uint32_t stored_value) {
  if (layout.entry_size == 0) return stored_value;
  if (stored_value >= layout.entry_count) return kMissingState;
  return ReadElement(layout.palette, layout.entry_size, stored_value);
}

// `layout` must be valid.
[[gnu::always_inline]] inline StateId ReadCell(const SectionLayout& layout,
                                               int cell) {
  if (layout.kind == SectionLayout::Kind::kUniform) return layout.state;
  return LookUpState(layout,
                     ReadStoredValue(layout, StoredIndex(cell, layout.order)));
}

// As SectionSource::PrefetchCells(). `layout` may be invalid, because a
// prefetch is safe at any address.
[[gnu::always_inline]] inline void PrefetchCell(const SectionLayout& layout,
                                                int cell, bool nearby_layers) {
  if (layout.element_count == 0) return;
  const size_t size = layout.element_count * layout.element_size;
  const auto prefetch_layer = [&](int dy) __attribute__((always_inline)) {
    const size_t index =
        StoredIndex((cell + 256 * dy) & (kSectionCells - 1), layout.order);
    Prefetch(layout.data, index * size / kSectionCells);
    if (layout.metas != nullptr) Prefetch(layout.metas, index / 2);
  };
  if (layout.palette != nullptr) Prefetch(layout.palette);
  if (!nearby_layers) return prefetch_layer(0);
#pragma GCC unroll 8
  for (const int dy : kNearbyLayers) prefetch_layer(dy);
}

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_LAYOUT_ACCESS_H_
