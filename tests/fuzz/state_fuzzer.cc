#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/log/absl_check.h"
#include "absl/status/statusor.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/internal/builtin.h"
#include "randomtick/resources/registry.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

void Fuzz(std::string_view input) {
  static const auto* const registry = new BlockRegistry(BuiltinBlocks());
  if (const absl::StatusOr<BlockState> state = BlockState::Parse(input);
      state.ok()) {
    ABSL_CHECK(BlockState::Parse(state->ToString()).value() == *state);
  }
  if (const absl::StatusOr<StateId> id = registry->Parse(input); id.ok())
    ABSL_CHECK_LT(*id, registry->state_count());
}

}  // namespace

}  // namespace randomtick::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  randomtick::test::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
