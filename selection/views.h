// Views of the common layouts of a section (storage.h says what a view is).
//
// They read the engine's memory in place. Unlike a plain callable, they are
// examined with vector code, and have Prefetch(cell), with which a picker
// starts loading a cell into the cache before its handler needs it.

#ifndef RANDOMTICK_SELECTION_VIEWS_H_
#define RANDOMTICK_SELECTION_VIEWS_H_

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "randomtick/base/prefetch.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

// The axes of a stored array, from the slowest to the fastest.
enum class AxisOrder : uint8_t {
  kYzx,  // 256 y + 16 z + x: Java Edition.
  kXzy,  // 256 x + 16 z + y: Bedrock Edition.
  kZyx,  // 256 z + 16 y + x.
};

// Where `cell` is stored. It is its own inverse.
constexpr int StoredIndex(int cell, AxisOrder order) {
  if (order == AxisOrder::kYzx) return cell;
  if (order == AxisOrder::kXzy)
    return (cell & 15) << 8 | (cell & 0xF0) | cell >> 8;
  return (cell & 0xF0) << 4 | (cell >> 4 & 0xF0) | (cell & 15);
}

namespace internal {

template <class Word>
void PrefetchPacked(std::span<const Word> words, uint32_t index) {
  if (!words.empty()) Prefetch(&words[index * words.size() / kSectionCells]);
}

}  // namespace internal

// What a view gives for an index that has no palette entry.
inline constexpr StateId kMissingState = ~StateId{0};

// One state in every cell.
struct UniformView {
  StateId state;

  StateId operator()(int /*cell*/) const { return state; }
};

// A plain array of 8, 16 or 32-bit state ids.
template <std::unsigned_integral Id>
struct ArrayView {
  std::span<const Id, kSectionCells> ids;
  AxisOrder order = AxisOrder::kYzx;

  StateId operator()(int cell) const { return ids[StoredIndex(cell, order)]; }
  void Prefetch(int cell) const {
    internal::Prefetch(&ids[StoredIndex(cell, order)]);
  }
};

// State ids packed into words, with no palette.
template <PackedWord Word>
struct DirectView {
  std::span<const Word> words;
  Packing packing;
  AxisOrder order = AxisOrder::kYzx;

  [[gnu::always_inline]] StateId operator()(int cell) const {
    return ReadPacked(words.data(), packing, StoredIndex(cell, order));
  }
  void Prefetch(int cell) const {
    internal::PrefetchPacked(words, StoredIndex(cell, order));
  }
};

// Palette indices packed into words. Entries may be unused or repeated.
template <PackedWord Word, std::unsigned_integral Id = StateId>
struct PaletteView {
  std::span<const Id> palette;
  std::span<const Word> words;
  Packing packing;
  AxisOrder order = AxisOrder::kYzx;

  [[gnu::always_inline]] StateId operator()(int cell) const {
    const uint32_t index =
        ReadPacked(words.data(), packing, StoredIndex(cell, order));
    return index < palette.size() ? palette[index] : kMissingState;
  }
  void Prefetch(int cell) const {
    internal::Prefetch(palette.data());
    internal::PrefetchPacked(words, StoredIndex(cell, order));
  }
};

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_VIEWS_H_
