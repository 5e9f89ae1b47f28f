#ifndef RANDOMTICK_BASE_PREFETCH_H_
#define RANDOMTICK_BASE_PREFETCH_H_

#include <cstddef>
#include <cstdint>

namespace randomtick::internal {

inline constexpr ptrdiff_t kCacheLine = 64;

// Prefetches the cache line `offset` bytes from `base`. Any address is safe,
// but an unmapped one costs a page-table walk every time.
[[gnu::always_inline]] inline void Prefetch(const void* base,
                                            ptrdiff_t offset = 0) {
  __builtin_prefetch(reinterpret_cast<const void*>(
      reinterpret_cast<uintptr_t>(base) + offset));
  // Without this, GCC removes calls to a function that only prefetches.
  __asm__ volatile("");
}

// Prefetches the first `size` bytes at `base`, unless `base` is null.
[[gnu::always_inline]] inline void PrefetchBytes(const void* base,
                                                 ptrdiff_t size) {
  if (base == nullptr) return;
  for (ptrdiff_t offset = 0; offset < size; offset += kCacheLine)
    Prefetch(base, offset);
  Prefetch(base, size - 1);
}

}  // namespace randomtick::internal

#endif  // RANDOMTICK_BASE_PREFETCH_H_
