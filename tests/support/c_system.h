#ifndef RANDOMTICK_TESTS_SUPPORT_C_SYSTEM_H_
#define RANDOMTICK_TESTS_SUPPORT_C_SYSTEM_H_

#include <memory>

#include "randomtick/tests/support/external_storage.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/tests/support/system_under_test.h"

namespace randomtick::test {

// A tracker and both pickers, used only through the C interface, over a store
// of the given shape. It takes one hit at a time, as an exact engine must.
std::unique_ptr<SystemUnderTest> MakeCSystem(const Model& model, Shape shape);

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_C_SYSTEM_H_
