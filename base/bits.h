#ifndef RANDOMTICK_BASE_BITS_H_
#define RANDOMTICK_BASE_BITS_H_

#include <bit>
#include <cstdint>

namespace randomtick::internal {

// Calls `visit` with the index of each set bit, in ascending order.
template <class Visit>
void ForEachBit(uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

}  // namespace randomtick::internal

#endif  // RANDOMTICK_BASE_BITS_H_
