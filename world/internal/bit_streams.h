// Packs and unpacks a section's values with vector code. `cells` is always
// 4,096 bytes. A `stream` holds 4,096 values of 1 to 8 bits without gaps, low
// bits first: 512 x `bits` bytes.

#ifndef RANDOMTICK_WORLD_INTERNAL_BIT_STREAMS_H_
#define RANDOMTICK_WORLD_INTERNAL_BIT_STREAMS_H_

#include <cstdint>
#include <span>

namespace randomtick {

void SpreadBits(const uint8_t* stream, int bits, uint8_t* cells);
void GatherBits(const uint8_t* cells, int bits, uint8_t* stream);

// Spreads values that never straddle two words. False if this CPU has no quick
// way for that width.
bool SpreadPadded(std::span<const uint64_t> words, int bits, uint8_t* cells);

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_INTERNAL_BIT_STREAMS_H_
