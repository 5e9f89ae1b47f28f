// Errors for code that must not depend on Abseil. status.h converts them.

#ifndef RANDOMTICK_BASE_ERROR_H_
#define RANDOMTICK_BASE_ERROR_H_

#include <concepts>
#include <cstdint>
#include <expected>
#include <string>
#include <utility>

namespace randomtick::internal {

enum class ErrorCode : uint8_t {
  kInvalidArgument,
  kFailedPrecondition,
  kNotFound,
  kOutOfRange,
  kMismatch,  // An index differs from the engine's blocks.
  kInternal,
};

struct Error {
  ErrorCode code;
  std::string message;
};

template <class T = void>
using Result = std::expected<T, Error>;
using Failure = std::unexpected<Error>;

// The message is the concatenation of `parts`, which are strings and integers.
// <format> would add a second to the compile time of each file of the core.
template <class... Parts>
[[gnu::cold, gnu::noinline]] Failure MakeError(ErrorCode code,
                                               const Parts&... parts) {
  Error error = {code, {}};
  const auto append = [&error]<class Part>(const Part& part) {
    if constexpr (std::integral<Part>) {
      error.message += std::to_string(part);
    } else {
      error.message += part;
    }
  };
  (append(parts), ...);
  return Failure(std::move(error));
}

}  // namespace randomtick::internal

#define RANDOMTICK_RETURN_IF_ERROR(...)                                    \
  do {                                                                     \
    if (auto checked_result = (__VA_ARGS__); !checked_result) [[unlikely]] \
      return std::unexpected(std::move(checked_result).error());           \
  } while (false)

#endif  // RANDOMTICK_BASE_ERROR_H_
