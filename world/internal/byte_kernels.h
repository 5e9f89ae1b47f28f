// Vector loops over a section's cells, with the instruction set chosen at run
// time. `cells` is always 4,096 bytes.

#ifndef RANDOMTICK_WORLD_INTERNAL_BYTE_KERNELS_H_
#define RANDOMTICK_WORLD_INTERNAL_BYTE_KERNELS_H_

#include <cstddef>
#include <cstdint>
#include <span>

namespace randomtick {

// Sets `counts[v]` to the number of cells equal to v.
void CountBytes(const uint8_t* cells, std::span<uint16_t> counts);

// The same for a stream of 4-bit values (bit_streams.h); `counts` has at most
// 16 elements.
void CountNibbles(const uint8_t* stream, std::span<uint16_t> counts);

uint8_t MaxByte(const uint8_t* cells);

// Sets bit i of the 512-byte `bitmap` if cell i is in `values`, else clears it.
void MarkBytes(const uint8_t* cells, std::span<const uint8_t> values,
               uint8_t* bitmap);

// Fills `words` from big-endian bytes.
void SwapWords(const uint8_t* bytes, std::span<uint64_t> words);

// The index of `value` in `values`, or their number if it is absent.
size_t FindValue(std::span<const uint16_t> values, uint16_t value);
size_t FindValue(std::span<const uint32_t> values, uint32_t value);

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_INTERNAL_BYTE_KERNELS_H_
