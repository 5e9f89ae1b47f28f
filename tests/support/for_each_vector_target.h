#ifndef RANDOMTICK_TESTS_SUPPORT_FOR_EACH_VECTOR_TARGET_H_
#define RANDOMTICK_TESTS_SUPPORT_FOR_EACH_VECTOR_TARGET_H_

#include <cstdint>

#include "gtest/gtest.h"
#include "randomtick/base/vector_targets.h"
// Must follow vector_targets.h.
#include "hwy/targets.h"

namespace randomtick {

// Runs `test` once for each instruction set that was built and that this CPU
// has.
template <class Test>
void ForEachVectorTarget(Test test) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace randomtick

#endif  // RANDOMTICK_TESTS_SUPPORT_FOR_EACH_VECTOR_TARGET_H_
