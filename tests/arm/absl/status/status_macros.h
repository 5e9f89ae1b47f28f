// For tools/check_arm only. The newest Abseil to be had for Arm predates this
// header, so these stand in for the two macros that the library uses.

#ifndef RANDOMTICK_TESTS_ARM_ABSL_STATUS_STATUS_MACROS_H_
#define RANDOMTICK_TESTS_ARM_ABSL_STATUS_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"

#define ABSL_RETURN_IF_ERROR(expression) \
  if (absl::Status failure = (expression); !failure.ok()) return failure

#define RANDOMTICK_ASSIGN(result, target, expression) \
  auto result = (expression);                         \
  if (!result.ok()) return result.status();           \
  target = *std::move(result)
#define RANDOMTICK_JOIN(name, line) name##line
#define RANDOMTICK_NAME(line) RANDOMTICK_JOIN(result_, line)
#define ABSL_ASSIGN_OR_RETURN(target, expression) \
  RANDOMTICK_ASSIGN(RANDOMTICK_NAME(__LINE__), target, expression)

#endif  // RANDOMTICK_TESTS_ARM_ABSL_STATUS_STATUS_MACROS_H_
