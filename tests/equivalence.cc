// Random histories over our World and an external storage of each shape.
//
// A failure is shrunk, and ends with an RC_PARAMS="reproduce=..." line. Pass it
// with --test_env to replay just that case. To explore further:
//   tools/bazel test //tests:equivalence --test_env=RC_PARAMS="seed=2
//   max_success=200"

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/status.h"
#include "gtest/gtest.h"
#include "randomtick/tests/support/external_storage.h"
#include "randomtick/tests/support/history.h"

// RapidCheck uses std::aligned_storage, which C++23 deprecates.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include "rapidcheck.h"
#pragma GCC diagnostic pop

namespace randomtick::test {
namespace {

// RapidCheck would otherwise keep numbers small in its early cases.
template <class T>
rc::Gen<T> Any() {
  return rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<T>());
}

rc::Gen<std::vector<Step>> AnySteps() {
  return rc::gen::resize(80,
                         rc::gen::container<std::vector<Step>>(Any<Step>()));
}

class Equivalence : public testing::TestWithParam<std::tuple<size_t>> {
 public:
  static void SetUpTestSuite() {
    setenv("RC_PARAMS", "seed=1 max_success=15", /*replace=*/0);
  }
};

TEST_P(Equivalence, EverythingEqualsTheOracle) {
  const size_t index = std::get<0>(GetParam());
  const Shape shape = AllShapes()[index];
  EXPECT_TRUE(rc::check(shape.ToString(), [&] {
    // All properties share RapidCheck's seed: the offsets give each its own
    // histories.
    const auto height = static_cast<uint8_t>(*Any<uint8_t>() + index);
    std::vector<Step> steps = *AnySteps();
    for (auto& [kind, position_index, seed] : steps) {
      kind += index;
      seed += 1000 * index;
    }
    const absl::Status status = PlayHistory(height, shape, steps);
    if (!status.ok()) RC_FAIL(std::string(status.message()));
  }));
}

INSTANTIATE_TEST_SUITE_P(
    , Equivalence,
    testing::Combine(testing::Range<size_t>(0, AllShapes().size())),
    [](const auto& each) {
      return AllShapes()[std::get<0>(each.param)].ToString();
    });

}  // namespace

}  // namespace randomtick::test
