#include "randomtick/tests/support/awake.h"

#include <vector>

#include "randomtick/resources/rest_rules.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

bool Wakes(const Waker& waker, WorldHeight height, BlockAt block_at,
           BlockPos pos) {
  const auto in_world = [height](int y) {
    return height.Contains(height.SectionAt(y));
  };
  const OffsetBox& box = waker.box;
  for (int x = pos.x + box.x.min; x <= pos.x + box.x.max; ++x) {
    for (int z = pos.z + box.z.min; z <= pos.z + box.z.max; ++z) {
      if (!block_at({x, pos.y, z}).has_value()) return true;
      for (int y = pos.y + box.y.min; y <= pos.y + box.y.max; ++y) {
        if (in_world(y) && waker.test(block_at({x, y, z}).value_or(0)) &&
            (!waker.above || !in_world(y + 1) ||
             waker.above(block_at({x, y + 1, z}).value_or(0))))
          return true;
      }
    }
  }
  return false;
}

}  // namespace

bool IsAwake(const std::vector<RestRule>& rules, WorldHeight height,
             BlockAt block_at, BlockPos pos) {
  bool covered = false;
  for (const RestRule& rule : rules) {
    if (!rule.covers(block_at(pos).value_or(0))) continue;
    covered = true;
    for (const Waker& waker : rule.wakers) {
      if (Wakes(waker, height, block_at, pos)) return true;
    }
  }
  return !covered;
}

}  // namespace randomtick::test
