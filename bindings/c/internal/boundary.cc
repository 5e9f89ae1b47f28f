#include "bindings/c/internal/boundary.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <string>
#include <string_view>

#include "randomtick/base/error.h"
#include "randomtick/randomtick.h"

namespace randomtick::c {
namespace {

using internal::ErrorCode;

// Anything larger is a size that the caller forgot to set.
constexpr size_t kMaxStructSize = 1024;

struct CallFailure {
  randomtick_status code;
  std::string message;
};

// It has a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 512> last_error = {};

randomtick_status StoreError(randomtick_status code, std::string_view message) {
  last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
  return code;
}

randomtick_status ToStatusCode(ErrorCode code) {
  switch (code) {
    case ErrorCode::kFailedPrecondition:
      return RANDOMTICK_ERROR_ORDER;
    case ErrorCode::kMismatch:
    case ErrorCode::kInternal:
      return RANDOMTICK_ERROR_MISMATCH;
    case ErrorCode::kNotFound:
      return RANDOMTICK_ERROR_NOT_LOADED;
    case ErrorCode::kOutOfRange:
      return RANDOMTICK_ERROR_RANGE;
    default:
      return RANDOMTICK_ERROR_ARGUMENT;
  }
}

}  // namespace

void ThrowFailure(randomtick_status code, std::string_view message) {
  throw CallFailure{code, std::string(message)};
}

void ThrowError(const internal::Error& error) {
  ThrowFailure(ToStatusCode(error.code), error.message);
}

void ThrowInvalidArgument(std::string_view argument, std::string_view problem) {
  ThrowError(internal::MakeError(ErrorCode::kInvalidArgument, "`", argument,
                                 "` ", problem)
                 .error());
}

randomtick_status StoreCurrentException() noexcept {
  try {
    throw;
  } catch (const CallFailure& failure) {
    return StoreError(failure.code, failure.message);
  } catch (const std::bad_alloc&) {
    return StoreError(RANDOMTICK_ERROR_MEMORY, "out of memory");
  } catch (...) {
    return StoreError(RANDOMTICK_ERROR_CALLBACK,
                      "the callback threw an exception");
  }
}

void CheckStructSize(size_t size, size_t min_size, std::string_view name) {
  if (size >= min_size && size <= kMaxStructSize && size % alignof(void*) == 0)
    return;
  ThrowInvalidArgument(name, "has a struct size of " + std::to_string(size) +
                                 ", expected the struct's sizeof, " +
                                 std::to_string(min_size));
}

void CheckUnknownFields(std::span<const std::byte> fields,
                        std::string_view name) {
  if (std::ranges::any_of(fields, [](std::byte b) { return b != std::byte{}; }))
    ThrowInvalidArgument(name,
                         "sets a field that this version of the library lacks");
}

}  // namespace randomtick::c

uint32_t randomtick_version() { return RANDOMTICK_VERSION; }

const char* randomtick_last_error() { return randomtick::c::last_error.data(); }
