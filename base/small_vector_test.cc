#include "randomtick/base/small_vector.h"

#include <algorithm>
#include <vector>

#include "gtest/gtest.h"
#include "randomtick/base/random.h"

namespace randomtick::internal {
namespace {

TEST(SmallVector, EqualsAVectorAcrossTheInlineCapacity) {
  Random random(1);
  SmallVector<int, 4> actual;
  std::vector<int> expected;
  for (int step = 0; step < 2000; ++step) {
    // The size rises and falls in turn.
    if (expected.empty() || random.Below(4) < (step / 50 % 2 == 0 ? 3 : 1)) {
      const int index = random.Below(expected.size() + 1);
      actual.insert(actual.begin() + index, step);
      expected.insert(expected.begin() + index, step);
    } else {
      const int index = random.Below(expected.size());
      actual.erase(actual.begin() + index);
      expected.erase(expected.begin() + index);
    }
    if (step % 3 == 0) actual.shrink_to_fit();
    ASSERT_TRUE(std::ranges::equal(actual, expected)) << "step " << step;
  }
}

}  // namespace
}  // namespace randomtick::internal
