#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/log/absl_check.h"
#include "randomtick/tests/support/external_storage.h"
#include "randomtick/tests/support/history.h"

namespace randomtick::test {
namespace {

void Fuzz(std::string_view input) {
  constexpr size_t kMaxSteps = 24;
  if (input.size() < 2) return;
  const auto byte = [input](size_t at) {
    return static_cast<uint8_t>(input[at]);
  };
  std::vector<Step> steps;
  for (size_t at = 2; at + 4 <= input.size() && steps.size() < kMaxSteps;
       at += 4) {
    steps.emplace_back(byte(at), byte(at + 1),
                       byte(at + 2) << 8 | byte(at + 3));
  }
  const std::vector<Shape> shapes = AllShapes();
  ABSL_CHECK_OK(PlayHistory(byte(0), shapes[byte(1) % shapes.size()], steps));
}

}  // namespace

}  // namespace randomtick::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  randomtick::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
