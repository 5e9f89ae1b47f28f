#include <cstddef>
#include <cstdint>

#include "randomtick/tests/support/c_calls.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  randomtick::test::PlayCCalls({data, size});
  return 0;
}
