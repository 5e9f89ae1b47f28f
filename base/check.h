// ABSL_CHECK is not used: with a shared Abseil, its logging makes every engine
// load about twenty more libraries.

#ifndef RANDOMTICK_BASE_CHECK_H_
#define RANDOMTICK_BASE_CHECK_H_

#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace randomtick::internal {

inline void CheckOrAbort(bool condition, std::string_view message) {
  if (condition) return;
  std::fprintf(stderr, "randomtick: %.*s\n", static_cast<int>(message.size()),
               message.data());
  std::abort();
}

}  // namespace randomtick::internal

#endif  // RANDOMTICK_BASE_CHECK_H_
