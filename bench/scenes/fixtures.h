#ifndef RANDOMTICK_BENCH_SCENES_FIXTURES_H_
#define RANDOMTICK_BENCH_SCENES_FIXTURES_H_

#include <array>
#include <string_view>

#include "absl/status/statusor.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/resources/state_catalog.h"

namespace randomtick::bench {

inline constexpr std::array<std::string_view, 3> kFixtures = {"sparse", "dense",
                                                              "scattered"};

// One of kFixtures, within `distance` chunks of the origin. docs/benchmark.md
// describes them.
absl::StatusOr<Scene> MakeFixture(std::string_view name,
                                  const StateCatalog& catalog, int distance);

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SCENES_FIXTURES_H_
