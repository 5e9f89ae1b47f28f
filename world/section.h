#ifndef RANDOMTICK_WORLD_SECTION_H_
#define RANDOMTICK_WORLD_SECTION_H_

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "absl/base/attributes.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace randomtick {
namespace internal {
struct SectionAccess;
}  // namespace internal

// The 4,096 cells of one section, as a palette of states and packed indices.
//
// A section of one state has no array and allocates nothing. Otherwise indices
// take 4 to 12 bits: they widen when the palette is full and narrow when three
// quarters of it have fallen out of use. Uses are counted, and only states that
// some cell holds are shown, so a palette scan is exact.
//
// Get() is O(1); Set() is O(palette), plus O(cells) when the width changes.
// Copies are O(1) and share storage until one of them is written. Different
// copies may be used on different threads.
class Section {
 public:
  // The storage itself, valid until the next write. The palette may list
  // states that no cell holds.
  struct Packed {
    std::span<const StateId> palette;
    std::span<const uint64_t> words;
    Packing packing;
  };

  explicit Section(StateId state = 0) : handle_(UniformHandle(state)) {}

  static Section FromCells(std::span<const StateId, kSectionCells> cells);

  // The palette may repeat states and list unused ones. An index without an
  // entry is an error.
  static absl::StatusOr<Section> FromPacked(std::span<const StateId> palette,
                                            std::span<const uint64_t> words,
                                            Packing packing);

  Section(const Section& other) : handle_(other.handle_) {
    if (!uniform()) body().shares.fetch_add(1, std::memory_order_relaxed);
  }
  Section(Section&& other) noexcept
      : handle_(std::exchange(other.handle_, UniformHandle(0))) {}
  Section& operator=(Section other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Section() {
    if (!uniform()) Release();
  }

  // `cell` is 0 to 4,095.
  StateId Get(int cell) const {
    if (uniform()) return uniform_state();
    // Taking the width from the handle spares the cell a wait for the header.
    int bits = bits_hint();
    if (bits == kMaxBitsHint) [[unlikely]]
      bits = body().bits;
    return body().states()[body().Index(cell, bits)];
  }
  // Returns the state that was there. If this throws, nothing has changed.
  StateId Set(int cell, StateId state) {
    return Set(cell, state, [] {});
  }
  // Also calls `states_changed()` if a state appeared in the section or
  // vanished.
  template <class OnChange>
  StateId Set(int cell, StateId state, OnChange states_changed);
  void Fill(StateId state) { *this = Section(state); }

  // Replaces each state s by `map(s)`, in O(palette) for a small palette whose
  // states stay distinct.
  void MapStates(absl::FunctionRef<StateId(StateId)> map);

  bool uniform() const { return (handle_ & 1) != 0; }
  int state_count() const { return uniform() ? 1 : body().live; }

  // Calls `visit(state, cells that hold it)` once for each state.
  template <class Visit>
  void ForEachState(Visit visit) const {
    if (uniform()) return visit(uniform_state(), kSectionCells);
    const Body& from = body();
    for (int i = 0; i < from.size; ++i) {
      if (from.uses()[i] != 0) visit(from.states()[i], int{from.uses()[i]});
    }
  }

  // These start loading what Get(cell), or Set(cell), will read into the cache.
  void Prefetch(int cell) const {
    if (uniform()) return;
    const int bits = bits_hint();
    internal::Prefetch(&body());
    internal::Prefetch(&body(), internal::kCacheLine);
    internal::Prefetch(&body(), Body::StreamOffset(bits) + (cell * bits >> 3));
  }
  void PrefetchForSet(int cell) const {
    Prefetch(cell);
    if (uniform() || bits_hint() == 4) return;
    const ptrdiff_t end = Body::StreamOffset(std::min(bits_hint(), 6));
    for (ptrdiff_t at = 2 * internal::kCacheLine;
         at < end + internal::kCacheLine; at += internal::kCacheLine)
      internal::Prefetch(&body(), at);
  }

  // Only for a section that is not uniform().
  Packed packed() const;

 private:
  friend struct internal::SectionAccess;

  static constexpr int kMinCapacity = 16;
  static constexpr int kMaxBitsHint = 11;

  struct Write {
    StateId before;
    bool states_changed;
  };

  // One allocation: this header, `capacity` states, their use counts, then the
  // indices without gaps. An entry whose count falls to zero keeps its place
  // and its state, so a block that flips back and forth moves nothing.
  struct Body {
    static constexpr ptrdiff_t StreamOffset(int bits) {
      return sizeof(Body) + ((sizeof(StateId) + sizeof(uint16_t)) << bits);
    }
    static size_t Bytes(int bits);

    const StateId* states() const {
      return reinterpret_cast<const StateId*>(this + 1);
    }
    const uint16_t* uses() const {
      return reinterpret_cast<const uint16_t*>(states() + capacity);
    }
    const uint8_t* stream() const {
      return reinterpret_cast<const uint8_t*>(uses() + capacity);
    }
    StateId* states() {
      return const_cast<StateId*>(std::as_const(*this).states());
    }
    uint16_t* uses() {
      return const_cast<uint16_t*>(std::as_const(*this).uses());
    }
    uint8_t* stream() {
      return const_cast<uint8_t*>(std::as_const(*this).stream());
    }

    // `width` must be `bits`.
    uint32_t Index(uint32_t cell, int width) const {
      assert(cell < kSectionCells);
      const uint32_t bit = cell * width;
      uint32_t window;
      std::memcpy(
          &window,
          reinterpret_cast<const char*>(this) + StreamOffset(width) + bit / 8,
          sizeof window);
      return window >> bit % 8 & ((1U << width) - 1);
    }
    uint32_t Index(uint32_t cell) const { return Index(cell, bits); }
    // The place of `state` among the first kMinCapacity entries, or that
    // number. A place from `size` up is not an entry.
    uint32_t FindAmongFirst(StateId state) const;

    std::atomic<uint32_t> shares;
    StateId bound;      // No state is greater. After writes it may be too high.
    uint16_t capacity;  // 2^bits.
    uint16_t size;      // Entries, unused ones included.
    uint16_t live;      // Entries in use.
    uint8_t bits;
  };

  static uint64_t UniformHandle(StateId state) {
    return uint64_t{state} << 32 | 1;
  }
  static Section Allocate(int entries);
  static Section FromCleanNibbles(std::span<const StateId> palette,
                                  std::span<const uint64_t> words);
  template <class Index>
  static absl::StatusOr<Section> FromIndices(
      std::span<const StateId> palette,
      std::array<Index, kSectionCells>& indices);

  StateId uniform_state() const { return static_cast<StateId>(handle_ >> 32); }
  Body& body() const {
    return *reinterpret_cast<Body*>(handle_ & ~uint64_t{15});
  }
  // The width of an index, up to kMaxBitsHint, without waiting for the body.
  int bits_hint() const { return 4 + static_cast<int>(handle_ >> 1 & 7); }

  // True if the section has an array that no other shares.
  bool writable() const {
    return !uniform() && body().shares.load(std::memory_order_acquire) == 1;
  }

  Section Clone() const;
  void Release();
  Write SetAnyCell(int cell, StateId state);
  void MakeWritable();
  uint32_t AddEntry(StateId state);
  void Widen();

  // A state shifted left with the low bit set, or the address of a Body plus
  // twice its width over 4.
  uint64_t handle_;
};

// Access for section_search.h.
struct internal::SectionAccess {
  static const auto& body(const Section& section) { return section.body(); }
  static int bits_hint(const Section& section) { return section.bits_hint(); }
};

inline uint32_t Section::Body::FindAmongFirst(StateId state) const {
#ifdef __SSE2__
  const auto equal = [&](int quarter) {
    return _mm_cmpeq_epi32(
        _mm_loadu_si128(reinterpret_cast<const __m128i*>(states()) + quarter),
        _mm_set1_epi32(static_cast<int>(state)));
  };
  const __m128i matches = _mm_packs_epi16(_mm_packs_epi32(equal(0), equal(1)),
                                          _mm_packs_epi32(equal(2), equal(3)));
  return std::countr_zero(static_cast<uint32_t>(_mm_movemask_epi8(matches)) |
                          1U << kMinCapacity);
#else
  return std::find(states(), states() + kMinCapacity, state) - states();
#endif
}

// The usual write: to a small palette that has the state and stays as wide.
template <class OnChange>
ABSL_ATTRIBUTE_ALWAYS_INLINE inline StateId Section::Set(
    int cell, StateId state, OnChange states_changed) {
  assert(cell >= 0 && cell < kSectionCells);
  if ((handle_ & 15) == 0 && writable()) [[likely]] {
    Body& blocks = body();
    const StateId* states = blocks.states();
    auto* uses = reinterpret_cast<uint16_t*>(blocks.states() + kMinCapacity);
    uint8_t& pair = reinterpret_cast<uint8_t*>(uses + kMinCapacity)[cell >> 1];
    const int shift = (cell & 1) * 4;
    const size_t to = blocks.FindAmongFirst(state);
    const size_t from = pair >> shift & 15;
    if (to == from) return state;
    if (to < blocks.size && uses[to] != kSectionCells - 1) [[likely]] {
      const StateId before = states[from];
      pair ^= (from ^ to) << shift;
      const bool appeared = uses[to]++ == 0;
      const bool vanished = --uses[from] == 0;
      if (appeared || vanished) {
        blocks.live += int{appeared} - int{vanished};
        states_changed();
      }
      return before;
    }
  }
  const Write write = SetAnyCell(cell, state);
  if (write.states_changed) states_changed();
  return write.before;
}

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_SECTION_H_
