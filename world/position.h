// Positions of chunks, blocks and cells.

#ifndef RANDOMTICK_WORLD_POSITION_H_
#define RANDOMTICK_WORLD_POSITION_H_

#include <bit>
#include <compare>
#include <cstdint>
#include <string>
#include <utility>

namespace randomtick {

// A section is 16 x 16 x 16 cells, numbered 256 y + 16 z + x.
inline constexpr int kSectionCells = 4096;

// Beyond this, a chunk's block coordinates would not fit 32 bits. The game's
// own border is at chunk 1,875,000.
inline constexpr int32_t kMaxChunkCoordinate = (1 << 27) - 1;

struct ChunkPos {
  int32_t x = 0;
  int32_t z = 0;

  friend constexpr auto operator<=>(ChunkPos, ChunkPos) = default;

  // "x,z".
  std::string ToString() const {
    return std::to_string(x) + "," + std::to_string(z);
  }

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, ChunkPos pos) {
    return Hash::combine(std::move(hash), std::bit_cast<uint64_t>(pos));
  }
  template <class Sink>
  friend void AbslStringify(Sink& sink, ChunkPos pos) {
    sink.Append(pos.ToString());
  }
};

struct BlockPos {
  int32_t x = 0;
  int32_t y = 0;
  int32_t z = 0;

  friend constexpr auto operator<=>(BlockPos, BlockPos) = default;

  // "x,y,z".
  std::string ToString() const {
    return std::to_string(x) + "," + std::to_string(y) + "," +
           std::to_string(z);
  }

  template <class Sink>
  friend void AbslStringify(Sink& sink, BlockPos pos) {
    sink.Append(pos.ToString());
  }
};

constexpr ChunkPos ChunkOf(BlockPos pos) { return {pos.x >> 4, pos.z >> 4}; }

constexpr int CellOf(BlockPos pos) {
  return (pos.y & 15) << 8 | (pos.z & 15) << 4 | (pos.x & 15);
}

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_POSITION_H_
