// Converts the core's errors for the C++ interface.

#ifndef RANDOMTICK_BASE_STATUS_H_
#define RANDOMTICK_BASE_STATUS_H_

#include "absl/status/status.h"
#include "randomtick/base/error.h"

namespace randomtick::internal {

absl::Status ToStatus(const Error& error);

inline absl::Status ToStatus(const Result<>& result) {
  return result ? absl::OkStatus() : ToStatus(result.error());
}

}  // namespace randomtick::internal

#endif  // RANDOMTICK_BASE_STATUS_H_
