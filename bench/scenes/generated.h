// Scenes that stand in for a saved world. They are the same on every machine.

#ifndef RANDOMTICK_BENCH_SCENES_GENERATED_H_
#define RANDOMTICK_BENCH_SCENES_GENERATED_H_

#include <array>
#include <string_view>

#include "absl/status/statusor.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/resources/state_catalog.h"

namespace randomtick::bench {

// `terrain` has hills, seas and caves, with about as many states, eligible
// sections and ticking blocks as a real overworld. `crops` is one great farm,
// where every ticking block can act, so that none can rest.
inline constexpr std::array<std::string_view, 2> kGeneratedScenes = {"terrain",
                                                                     "crops"};

// One of kGeneratedScenes, within `distance` chunks of the origin. The land
// repeats, without a seam, every 17 chunks.
absl::StatusOr<Scene> GenerateScene(std::string_view name,
                                    const StateCatalog& catalog, int distance);

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SCENES_GENERATED_H_
