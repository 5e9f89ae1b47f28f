#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/log/absl_check.h"
#include "absl/status/statusor.h"
#include "randomtick/world/anvil/internal/compression.h"

namespace randomtick::test {
namespace {

void Fuzz(std::string_view input) {
  static auto* const decompressor = new anvil::Decompressor;
  const absl::StatusOr<std::string_view> bytes =
      decompressor->Inflate(anvil::Compression::kLz4, input);
  if (bytes.ok()) ABSL_CHECK_LE(bytes->size(), anvil::kMaxChunkBytes);
}

}  // namespace

}  // namespace randomtick::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  randomtick::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
