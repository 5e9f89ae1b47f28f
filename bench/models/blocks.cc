#include "randomtick/bench/models/blocks.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {
namespace {

std::array<uint16_t, kSectionCells> IndicesOf(const Section::Packed& packed) {
  std::array<uint16_t, kSectionCells> indices;
  if (packed.packing.bits <= 8) {
    CellBytes bytes;
    UnpackBytes(packed.words, packed.packing, bytes);
    std::ranges::copy(bytes, indices.begin());
  } else {
    for (int cell = 0; cell < kSectionCells; ++cell)
      indices[cell] = ReadPacked(packed.words.data(), packed.packing, cell);
  }
  return indices;
}

}  // namespace

ArrayMemory::Pool& ArrayMemory::PoolOf(size_t bytes) {
  for (Pool& pool : pools_) {
    if (pool.bytes == bytes) return pool;
  }
  return pools_.emplace_back(bytes);
}

void* ArrayMemory::do_allocate(size_t bytes, size_t /*alignment*/) {
  Pool& pool = PoolOf(bytes);
  if (pool.free.empty()) {
    pool.free.reserve(std::bit_ceil(++pool.made));
    return fresh_.allocate(bytes);
  }
  void* array = pool.free.back();
  pool.free.pop_back();
  return array;
}

void ArrayMemory::do_deallocate(void* array, size_t bytes,
                                size_t /*alignment*/) {
  PoolOf(bytes).free.push_back(array);
}

PackedBlocks::PackedBlocks(const Section& from,
                           std::pmr::memory_resource& memory)
    : words_(&memory) {
  if (from.uniform()) {
    palette_ = {from.Get(0)};
    return;
  }
  const Section::Packed packed = from.packed();
  palette_.assign(packed.palette.begin(), packed.palette.end());
  FitWidthToPalette();
  // Where indices fill their words exactly, the two layouts are the same.
  if (packed.packing.bits == bits_ && 64 % bits_ == 0) {
    words_.assign(packed.words.begin(), packed.words.end());
  } else {
    Repack(IndicesOf(packed));
  }
}

void PackedBlocks::Append(StateId state) {
  palette_.push_back(state);
  if (palette_.size() <= (size_t{1} << bits_)) return;
  std::array<uint16_t, kSectionCells> indices;
  for (int cell = 0; cell < kSectionCells; ++cell) indices[cell] = Index(cell);
  FitWidthToPalette();
  Repack(indices);
}

void PackedBlocks::FitWidthToPalette() {
  bits_ = std::max<uint32_t>(4, std::bit_width(palette_.size() - 1));
  per_word_ = 64 / bits_;
  reciprocal_ = ((1 << 20) + per_word_ - 1) / per_word_;
}

void PackedBlocks::Repack(std::span<const uint16_t> indices) {
  words_ = std::pmr::vector<uint64_t>(
      (kSectionCells + per_word_ - 1) / per_word_, words_.get_allocator());
  size_t cell = 0;
  for (uint64_t& word : words_) {
    word = 0;
    for (uint32_t i = 0; i < per_word_ && cell < indices.size(); ++i)
      word |= uint64_t{indices[cell++]} << i * bits_;
  }
}

CubeBlocks::CubeBlocks(const Section& from, std::pmr::memory_resource& memory)
    : cube_(&memory) {
  palette_.reserve(from.state_count());
  from.ForEachState([&](StateId state, int uses) {
    palette_.push_back(
        {static_cast<uint16_t>(state), static_cast<uint16_t>(uses)});
  });
  if (from.uniform()) return;
  MakeCube(0);
  const Section::Packed packed = from.packed();
  std::ranges::transform(IndicesOf(packed), cube_.begin(),
                         [&](uint16_t index) { return packed.palette[index]; });
}

void CubeBlocks::MakeCube(StateId fill) {
  // Off a power of two, so that cubes do not share cache sets.
  cube_.reserve(kSectionCells + 32);
  cube_.assign(kSectionCells, fill);
}

}  // namespace randomtick::bench
