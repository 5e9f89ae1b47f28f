#include "randomtick/tests/support/failing_allocator.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

namespace randomtick::test {
namespace {

std::atomic<int64_t> countdown = 0;
std::atomic<int64_t> live_blocks = 0;

void* Allocate(size_t size) {
  if (countdown.fetch_sub(1) == 1) return nullptr;
  ++live_blocks;
  return std::malloc(size);
}

void Free(void* block) {
  if (block != nullptr) --live_blocks;
  std::free(block);
}

}  // namespace

void FailAllocation(int64_t nth) { countdown = nth; }
bool FailureIsPending() { return countdown > 0; }
int64_t LiveBlocks() { return live_blocks; }

}  // namespace randomtick::test

// A sanitizer has its own of each form, so none can be left to its default.
void* operator new(size_t size) {
  void* block = randomtick::test::Allocate(size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
void* operator new[](size_t size) { return operator new(size); }
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return randomtick::test::Allocate(size);
}
void* operator new[](size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return randomtick::test::Allocate(size);
}
void operator delete(void* block) noexcept { randomtick::test::Free(block); }
void operator delete[](void* block) noexcept { randomtick::test::Free(block); }
void operator delete(void* block, size_t /*size*/) noexcept {
  randomtick::test::Free(block);
}
void operator delete[](void* block, size_t /*size*/) noexcept {
  randomtick::test::Free(block);
}
