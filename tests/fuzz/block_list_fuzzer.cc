#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/log/absl_check.h"
#include "absl/status/statusor.h"
#include "randomtick/resources/internal/block_list.h"
#include "randomtick/resources/registry.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

void Fuzz(std::string_view input) {
  absl::StatusOr<BlockRegistry> registry = ParseBlockList(input);
  if (!registry.ok()) return;
  for (StateId id = 0; id < std::min<size_t>(registry->state_count(), 100);
       ++id) {
    ABSL_CHECK_EQ(registry->FindOrAdd(registry->StateOf(id)), id);
  }
}

}  // namespace

}  // namespace randomtick::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  randomtick::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
