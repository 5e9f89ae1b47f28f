#ifndef RANDOMTICK_TESTS_SUPPORT_AWAKE_H_
#define RANDOMTICK_TESTS_SUPPORT_AWAKE_H_

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {

// The state of a block within the world's height, or nothing if its chunk is
// not loaded.
using BlockAt = absl::FunctionRef<std::optional<StateId>(BlockPos)>;

// The definition of being awake, by brute force.
bool IsAwake(const std::vector<RestRule>& rules, WorldHeight height,
             BlockAt block_at, BlockPos pos);

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_AWAKE_H_
