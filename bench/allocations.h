#ifndef RANDOMTICK_BENCH_ALLOCATIONS_H_
#define RANDOMTICK_BENCH_ALLOCATIONS_H_

#include <cstdint>

namespace randomtick::bench {

// Counts this thread's use of operator new while it exists. Sizes are those
// that the allocator really gives. Linking this replaces operator new; outside
// a counter's life that costs one test of a thread-local pointer.
class AllocationCounter {
 public:
  AllocationCounter();
  AllocationCounter(const AllocationCounter&) = delete;
  AllocationCounter& operator=(const AllocationCounter&) = delete;
  ~AllocationCounter();

  int64_t allocations() const { return counts_.allocations; }
  int64_t allocated_bytes() const { return counts_.allocated; }
  // Allocated less freed.
  int64_t held_bytes() const { return counts_.allocated - counts_.freed; }

  struct Counts {
    int64_t allocations = 0;
    int64_t allocated = 0;
    int64_t freed = 0;
  };

 private:
  Counts counts_;
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_ALLOCATIONS_H_
