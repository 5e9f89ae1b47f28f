// How the modelled engines store a section's blocks.

#ifndef RANDOMTICK_BENCH_MODELS_BLOCKS_H_
#define RANDOMTICK_BENCH_MODELS_BLOCKS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <variant>
#include <vector>

#include "randomtick/base/prefetch.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {

// The memory for block arrays. Keeping them apart from the palettes makes the
// models' scans of palettes much faster. A freed array is kept for the next
// request of its size, so freeing is cheap and memory stays bounded.
class ArrayMemory final : public std::pmr::memory_resource {
 private:
  void* do_allocate(size_t bytes, size_t alignment) override;
  void do_deallocate(void* array, size_t bytes, size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  // Arrays come in a few sizes, and each size has one of these.
  struct Pool {
    size_t bytes;
    size_t made = 0;
    std::vector<void*> free = {};  // It has room for all that were made.
  };

  Pool& PoolOf(size_t bytes);

  std::pmr::monotonic_buffer_resource fresh_;
  std::vector<Pool> pools_;
};

// The game's layout: a palette that only grows, and indices packed into words.
class PackedBlocks {
 public:
  PackedBlocks(const Section& from, std::pmr::memory_resource& memory);

  StateId Get(uint32_t cell) const { return palette_[Index(cell)]; }

  // Returns the state that was there.
  StateId Set(uint32_t cell, StateId state) {
    const StateId before = Get(cell);
    const size_t index = std::ranges::find(palette_, state) - palette_.begin();
    if (index == palette_.size()) Append(state);
    if (bits_ != 0) Store(cell, index);
    return before;
  }

  // Starts loading what Set(cell) reads into the cache.
  void Prefetch(uint32_t cell) const {
    internal::Prefetch(palette_.data());
    internal::Prefetch(words_.data() + Word(cell));
  }

  bool MayTick(const uint8_t* flags) const {
    return std::ranges::any_of(
        palette_, [flags](StateId state) { return flags[state] != 0; });
  }

  // Calls `visit(cell, ticks)` for every cell.
  template <class Visit>
  void ForEachCell(const uint8_t* flags, Visit visit) const {
    uint32_t cell = 0;
    for (uint64_t word : words_) {
      for (const uint32_t end =
               std::min<uint32_t>(cell + per_word_, kSectionCells);
           cell < end; word >>= bits_)
        visit(cell++, flags[palette_[word & Mask()]] != 0);
    }
    while (cell < kSectionCells) visit(cell++, flags[palette_[0]] != 0);
  }

  int CountTicking(const uint8_t* flags) const {
    int count = 0;
    if (MayTick(flags))
      ForEachCell(flags,
                  [&](uint32_t /*cell*/, bool ticks) { count += int{ticks}; });
    return count;
  }

  PaletteView<uint64_t> view() const {
    return {palette_, words_, {static_cast<int>(bits_)}};
  }

 private:
  uint64_t Mask() const { return (uint64_t{1} << bits_) - 1; }
  uint32_t Word(uint32_t cell) const { return cell * reciprocal_ >> 20; }
  uint32_t Shift(uint32_t cell) const {
    return (cell - Word(cell) * per_word_) * bits_;
  }
  uint32_t Index(uint32_t cell) const {
    return bits_ == 0 ? 0 : words_[Word(cell)] >> Shift(cell) & Mask();
  }
  void Store(uint32_t cell, uint64_t index) {
    uint64_t& word = words_[Word(cell)];
    word = (word & ~(Mask() << Shift(cell))) | index << Shift(cell);
  }
  void Append(StateId state);
  void FitWidthToPalette();
  void Repack(std::span<const uint16_t> indices);

  uint16_t bits_ = 0;
  uint16_t per_word_ = 0;
  uint32_t reciprocal_ = 0;  // Multiplying by it divides a cell by per_word_.
  std::vector<StateId> palette_;
  std::pmr::vector<uint64_t> words_;
};

// SteelMC's layout: a plain cube of 16-bit states, and a palette that counts
// their uses.
class CubeBlocks {
 public:
  static constexpr size_t kMaxStates = 65536;

  CubeBlocks(const Section& from, std::pmr::memory_resource& memory);

  StateId Get(uint32_t cell) const {
    return cube_.empty() ? palette_[0].state : cube_[cell];
  }

  StateId Set(uint32_t cell, StateId state) {
    const StateId before = Get(cell);
    if (before == state) return before;
    if (cube_.empty()) MakeCube(before);
    cube_[cell] = state;
    if (const auto entry = Find(state); entry != palette_.end()) {
      ++entry->uses;
    } else {
      palette_.push_back({static_cast<uint16_t>(state), 1});
    }
    if (const auto entry = Find(before); --entry->uses == 0) {
      *entry = palette_.back();
      palette_.pop_back();
    }
    return before;
  }

  void Prefetch(uint32_t cell) const {
    internal::Prefetch(palette_.data());
    if (!cube_.empty()) internal::Prefetch(&cube_[cell]);
  }

  int CountTicking(const uint8_t* flags) const {
    int count = 0;
    for (const auto [state, uses] : palette_)
      count += int{flags[state] != 0} * uses;
    return count;
  }

  std::variant<ArrayView<uint16_t>, UniformView> view() const {
    if (cube_.empty()) return UniformView{palette_[0].state};
    return ArrayView<uint16_t>{std::span(cube_).first<kSectionCells>()};
  }

 private:
  struct Entry {
    uint16_t state;
    uint16_t uses;
  };

  std::vector<Entry>::iterator Find(StateId state) {
    return std::ranges::find(palette_, state, &Entry::state);
  }
  void MakeCube(StateId fill);

  std::vector<Entry> palette_;
  std::pmr::vector<uint16_t> cube_;
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_MODELS_BLOCKS_H_
