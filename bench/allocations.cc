#include "randomtick/bench/allocations.h"

#include <malloc.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace randomtick::bench {
namespace {

constinit thread_local AllocationCounter::Counts* counts = nullptr;

void* Allocated(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  if (counts != nullptr) [[unlikely]] {
    ++counts->allocations;
    counts->allocated += static_cast<int64_t>(malloc_usable_size(memory));
  }
  return memory;
}

void Free(void* memory) {
  if (counts != nullptr) [[unlikely]]
    counts->freed += static_cast<int64_t>(malloc_usable_size(memory));
  std::free(memory);
}

}  // namespace

AllocationCounter::AllocationCounter() { counts = &counts_; }
AllocationCounter::~AllocationCounter() { counts = nullptr; }

}  // namespace randomtick::bench

// The array and nothrow forms call these.
void* operator new(size_t size) {
  return randomtick::bench::Allocated(std::malloc(size));
}
void* operator new(size_t size, std::align_val_t alignment) {
  return randomtick::bench::Allocated(
      memalign(static_cast<size_t>(alignment), size));
}
void operator delete(void* memory) noexcept { randomtick::bench::Free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept {
  randomtick::bench::Free(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  randomtick::bench::Free(memory);
}
void operator delete(void* memory, size_t /*size*/,
                     std::align_val_t /*alignment*/) noexcept {
  randomtick::bench::Free(memory);
}
