#ifndef RANDOMTICK_TESTS_SUPPORT_WORLD_SYSTEM_H_
#define RANDOMTICK_TESTS_SUPPORT_WORLD_SYSTEM_H_

#include <memory>

#include "randomtick/tests/support/model.h"
#include "randomtick/tests/support/system_under_test.h"

namespace randomtick::test {

// Our World, with Scan(), a CachedSelector and two TrackedSelectors.
std::unique_ptr<SystemUnderTest> MakeWorldSystem(const Model& model,
                                                 bool with_pickers);

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_WORLD_SYSTEM_H_
