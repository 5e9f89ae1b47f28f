// Linking this replaces operator new with one that can be told to fail.

#ifndef RANDOMTICK_TESTS_SUPPORT_FAILING_ALLOCATOR_H_
#define RANDOMTICK_TESTS_SUPPORT_FAILING_ALLOCATOR_H_

#include <cstdint>

namespace randomtick::test {

// Makes the `nth` allocation from now fail, on whichever thread. Zero is never.
void FailAllocation(int64_t nth);

// True until that allocation has come.
bool FailureIsPending();

// The blocks that have been allocated and not freed.
int64_t LiveBlocks();

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_FAILING_ALLOCATOR_H_
