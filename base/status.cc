#include "randomtick/base/status.h"

#include "absl/status/status.h"
#include "randomtick/base/error.h"

namespace randomtick::internal {

absl::Status ToStatus(const Error& error) {
  switch (error.code) {
    case ErrorCode::kInvalidArgument:
      return absl::InvalidArgumentError(error.message);
    case ErrorCode::kFailedPrecondition:
    case ErrorCode::kMismatch:
      return absl::FailedPreconditionError(error.message);
    case ErrorCode::kNotFound:
      return absl::NotFoundError(error.message);
    case ErrorCode::kOutOfRange:
      return absl::OutOfRangeError(error.message);
    case ErrorCode::kInternal:
      break;
  }
  return absl::InternalError(error.message);
}

}  // namespace randomtick::internal
