#include "randomtick/world/section.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <numeric>
#include <span>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/base/status.h"
#include "randomtick/world/internal/bit_streams.h"
#include "randomtick/world/internal/byte_kernels.h"
#include "randomtick/world/internal/state_numbers.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

using internal::StateNumbers;

// Index() reads four bytes wherever the last index starts.
constexpr size_t kStreamSlack = 8;

using CellShorts = std::array<uint16_t, kSectionCells>;

size_t StreamBytes(int bits) { return size_t{kSectionCells} / 8 * bits; }

absl::Status MissingEntry(int cell, uint32_t index, size_t entries) {
  return absl::InvalidArgumentError(
      absl::StrCat("cell ", cell, " has index ", index,
                   ", but the palette has ", entries, " entries"));
}

bool HasRepeats(std::span<const StateId> states) {
  // A 256-bit filter clears most small palettes without a search.
  std::array<uint64_t, 4> seen = {};
  for (size_t i = 0; i < states.size(); ++i) {
    const uint32_t hash = states[i] * 0x9E3779B9U >> 24;
    if ((seen[hash / 64] >> hash % 64 & 1) != 0 &&
        FindValue(states.first(i), states[i]) != i)
      return true;
    seen[hash / 64] |= uint64_t{1} << hash % 64;
  }
  return false;
}

void CountUses(const CellBytes& indices, std::span<uint16_t> uses) {
  CountBytes(indices.data(), uses);
}

void CountUses(const CellShorts& indices, std::span<uint16_t> uses) {
  for (const uint16_t index : indices) ++uses[index];
}

void WriteStream(const CellBytes& indices, int bits, uint8_t* stream) {
  GatherBits(indices.data(), bits, stream);
}

void WriteStream(const CellShorts& indices, int bits, uint8_t* stream) {
  // Four indices of 12 bits and the part of a byte before them fit a word.
  uint64_t pending = 0;
  int pending_bits = 0;
  for (size_t cell = 0; cell < indices.size(); cell += 4) {
    for (size_t i = 0; i < 4; ++i, pending_bits += bits)
      pending |= uint64_t{indices[cell + i]} << pending_bits;
    std::memcpy(stream, &pending, sizeof pending);
    stream += pending_bits / 8;
    pending >>= pending_bits / 8 * 8;
    pending_bits %= 8;
  }
}

}  // namespace

size_t Section::Body::Bytes(int bits) {
  return StreamOffset(bits) + StreamBytes(bits) + kStreamSlack;
}

// An empty palette with room for `entries`; the indices are not initialized.
Section Section::Allocate(int entries) {
  const int bits = std::countr_zero(
      std::bit_ceil(static_cast<unsigned>(std::max(entries, kMinCapacity))));
  static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ >= 16);
  Body* body = new (::operator new(Body::Bytes(bits))) Body{
      1, 0, static_cast<uint16_t>(1 << bits), 0, 0, static_cast<uint8_t>(bits)};
  std::fill_n(body->states(), kMinCapacity, 0);  // For FindAmongFirst().
  std::memset(body->stream() + StreamBytes(bits), 0, kStreamSlack);
  Section section;
  section.handle_ = reinterpret_cast<uint64_t>(body) |
                    (std::min(bits, kMaxBitsHint) - 4) << 1;
  return section;
}

void Section::Release() {
  // The last owner, which is the usual case, needs no atomic write.
  if (body().shares.load(std::memory_order_acquire) == 1 ||
      body().shares.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    ::operator delete(&body());
  }
}

Section Section::Clone() const {
  const Body& from = body();
  Section copy = Allocate(from.capacity);
  Body& to = copy.body();
  to.bound = from.bound;
  to.size = from.size;
  to.live = from.live;
  std::memcpy(to.states(), from.states(),
              Body::Bytes(from.bits) - sizeof(Body));
  return copy;
}

// Drops unused entries and merges repeated ones. May overwrite `indices`. Short
// indices must be known to have entries.
template <class Index>
absl::StatusOr<Section> Section::FromIndices(
    std::span<const StateId> palette,
    std::array<Index, kSectionCells>& indices) {
  palette = palette.first(
      std::min<size_t>(palette.size(), size_t{1} << (8 * sizeof(Index))));
  absl::InlinedVector<uint16_t, 64> uses(palette.size());
  CountUses(indices, {uses.data(), uses.size()});
  if (std::accumulate(uses.begin(), uses.end(), 0) != kSectionCells) {
    const auto bad = std::ranges::find_if(
        indices, [&](size_t index) { return index >= palette.size(); });
    return MissingEntry(static_cast<int>(bad - indices.begin()), *bad,
                        palette.size());
  }

  StateNumbers numbers(std::min<size_t>(palette.size(), kSectionCells));
  absl::InlinedVector<uint16_t, 64> renumbered(palette.size());
  bool moved = false;
  for (size_t i = 0; i < palette.size(); ++i) {
    if (uses[i] == 0) continue;
    renumbered[i] = numbers.Number(palette[i]);
    moved |= renumbered[i] != i;
  }
  const std::span<const StateId> states = numbers.states();
  if (states.size() == 1) return Section(states[0]);
  if (moved) {
    const uint16_t* number_of = renumbered.data();
    for (Index& index : indices) index = number_of[index];
  }

  Section section = Allocate(static_cast<int>(states.size()));
  Body& body = section.body();
  body.size = body.live = states.size();
  body.bound = std::ranges::max(states);
  std::ranges::copy(states, body.states());
  std::fill_n(body.uses(), body.size, 0);
  for (size_t i = 0; i < palette.size(); ++i)
    body.uses()[renumbered[i]] += uses[i];
  WriteStream(indices, body.bits, body.stream());
  return section;
}

Section Section::FromCells(std::span<const StateId, kSectionCells> cells) {
  StateNumbers numbers(kSectionCells);
  CellShorts indices;
  uint16_t number = 0;
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    // Terrain comes in runs.
    if (cell == 0 || cells[cell] != cells[cell - 1])
      number = numbers.Number(cells[cell]);
    indices[cell] = number;
  }
  if (numbers.states().size() > 256)
    return *FromIndices(numbers.states(), indices);
  CellBytes bytes;
  std::ranges::copy(indices, bytes.begin());
  return *FromIndices(numbers.states(), bytes);
}

// Nearly every saved section has distinct entries, all used, and indices in our
// own layout, which need only be counted. Gives a uniform section otherwise.
Section Section::FromCleanNibbles(std::span<const StateId> palette,
                                  std::span<const uint64_t> words) {
  if (palette.size() < 2 || palette.size() > kMinCapacity ||
      HasRepeats(palette))
    return Section();
  Section section = Allocate(kMinCapacity);
  Body& body = section.body();
  const std::span<uint16_t> uses(body.uses(), palette.size());
  CountNibbles(reinterpret_cast<const uint8_t*>(words.data()), uses);
  if (std::ranges::min(uses) == 0 ||
      std::accumulate(uses.begin(), uses.end(), 0) != kSectionCells)
    return Section();
  body.size = body.live = palette.size();
  body.bound = std::ranges::max(palette);
  std::ranges::copy(palette, body.states());
  std::memcpy(body.stream(), words.data(), words.size_bytes());
  return section;
}

absl::StatusOr<Section> Section::FromPacked(std::span<const StateId> palette,
                                            std::span<const uint64_t> words,
                                            Packing packing) {
  ABSL_RETURN_IF_ERROR(internal::ToStatus(CheckPacking(words, packing)));
  if (packing.bits == 0 && !palette.empty()) return Section(palette[0]);
  if (packing.bits == 4 && packing.order == BitOrder::kLowFirst) {
    if (Section section = FromCleanNibbles(palette, words); !section.uniform())
      return section;
  }
  if (packing.bits <= 8) {
    alignas(64) CellBytes indices;
    UnpackBytes(words, packing, indices);
    return FromIndices(palette, indices);
  }
  std::array<StateId, kSectionCells> cells;
  for (int cell = 0; cell < kSectionCells; ++cell) {
    const uint32_t index = ReadPacked(words.data(), packing, cell);
    if (index >= palette.size())
      return MissingEntry(cell, index, palette.size());
    cells[cell] = palette[index];
  }
  return FromCells(cells);
}

Section::Packed Section::packed() const {
  const Body& from = body();
  return {{from.states(), from.size},
          {reinterpret_cast<const uint64_t*>(from.stream()),
           StreamBytes(from.bits) / 8},
          {from.bits, Padding::kTight}};
}

Section::Write Section::SetAnyCell(int cell, StateId state) {
  if (!writable()) {
    if (Get(cell) == state) return {state, false};
    MakeWritable();
  }
  // Narrowing comes before the write, since it can throw.
  if (body().capacity > kMinCapacity && body().live <= body().capacity / 4) {
    const Packed wide = packed();
    *this = *FromPacked(wide.palette, wide.words, wide.packing);
  }
  // These misses can overlap the one for the cell.
  internal::Prefetch(body().states() + kMinCapacity);
  internal::Prefetch(body().uses());
  internal::Prefetch(body().uses() + body().size);
  const uint32_t from = body().Index(cell);
  const StateId before = body().states()[from];
  if (before == state) return {before, false};
  uint32_t to = body().FindAmongFirst(state);
  if (to == kMinCapacity) to = FindValue({body().states(), body().size}, state);
  if (to >= body().size) {
    if (body().live == body().capacity && body().uses()[from] == 1) {
      body().bound = std::max(body().bound, state);
      body().states()[from] = state;
      return {before, true};
    }
    to = AddEntry(state);
  }

  Body& blocks = body();
  const bool appeared = blocks.uses()[to]++ == 0;
  const bool vanished = --blocks.uses()[from] == 0;
  blocks.live += int{appeared} - int{vanished};
  const uint32_t bit = cell * blocks.bits;
  uint8_t* at = blocks.stream() + bit / 8;
  uint32_t window;
  std::memcpy(&window, at, sizeof window);
  window ^= (from ^ to) << bit % 8;
  std::memcpy(at, &window, sizeof window);

  if (blocks.live == 1) Fill(state);
  return {before, appeared || vanished};
}

// Gives the section an array that no other shares.
void Section::MakeWritable() {
  if (uniform()) {
    const StateId fill = uniform_state();
    *this = Allocate(2);
    Body& blocks = body();
    blocks.size = blocks.live = 1;
    blocks.bound = blocks.states()[0] = fill;
    blocks.uses()[0] = kSectionCells;
    std::memset(blocks.stream(), 0, StreamBytes(blocks.bits));
  } else if (!writable()) {
    *this = Clone();
  }
}

// The entry has no uses yet.
uint32_t Section::AddEntry(StateId state) {
  if (body().live == body().capacity) Widen();
  Body& blocks = body();
  const uint32_t entry = blocks.size < blocks.capacity
                             ? blocks.size++
                             : FindValue({blocks.uses(), blocks.size}, 0);
  blocks.bound = std::max(blocks.bound, state);
  blocks.states()[entry] = state;
  blocks.uses()[entry] = 0;
  return entry;
}

void Section::Widen() {
  const Body& from = body();
  Section wider = Allocate(2 * from.capacity);
  Body& to = wider.body();
  to.bound = from.bound;
  to.size = to.live = from.size;
  std::copy_n(from.states(), from.size, to.states());
  std::copy_n(from.uses(), from.size, to.uses());
  if (to.bits <= 8) {
    alignas(64) CellBytes indices;
    SpreadBits(from.stream(), from.bits, indices.data());
    WriteStream(indices, to.bits, to.stream());
  } else {
    CellShorts indices;
    for (int cell = 0; cell < kSectionCells; ++cell)
      indices[cell] = from.Index(cell);
    WriteStream(indices, to.bits, to.stream());
  }
  *this = std::move(wider);
}

void Section::MapStates(absl::FunctionRef<StateId(StateId)> map) {
  if (uniform()) return Fill(map(uniform_state()));
  const Packed from = packed();
  absl::InlinedVector<StateId, 128> states(from.palette.begin(),
                                           from.palette.end());
  for (size_t i = 0; i < states.size(); ++i) {
    if (body().uses()[i] != 0) states[i] = map(states[i]);
  }
  // Rebuilding is linear, and so the cheaper way to check a large palette.
  if (states.size() > 256 || HasRepeats(states)) {
    *this = *FromPacked(states, from.words, from.packing);
    return;
  }
  MakeWritable();
  std::ranges::copy(states, body().states());
  body().bound = std::ranges::max(states);
}

}  // namespace randomtick
