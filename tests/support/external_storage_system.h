#ifndef RANDOMTICK_TESTS_SUPPORT_EXTERNAL_STORAGE_SYSTEM_H_
#define RANDOMTICK_TESTS_SUPPORT_EXTERNAL_STORAGE_SYSTEM_H_

#include <memory>

#include "randomtick/tests/support/external_storage.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/tests/support/system_under_test.h"

namespace randomtick::test {

// A bare Tracker over a store of the given shape, which moves a section's
// memory on every write. Its notifications come on time, twice or late, and
// directly or through the queue.
std::unique_ptr<SystemUnderTest> MakeExternalStorageSystem(const Model& model,
                                                           Shape shape,
                                                           bool with_pickers);

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_EXTERNAL_STORAGE_SYSTEM_H_
