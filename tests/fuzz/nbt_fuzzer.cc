#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/log/absl_check.h"
#include "randomtick/world/anvil/internal/nbt.h"

namespace randomtick::test {
namespace {

void Fuzz(std::string_view input) {
  anvil::NbtReader nbt(input);
  nbt.EnterRoot();
  ABSL_CHECK_LE(nbt.Skip(anvil::Tag::kCompound).size(), input.size());
}

}  // namespace

}  // namespace randomtick::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  randomtick::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
