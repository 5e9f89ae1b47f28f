#ifndef RANDOMTICK_BENCH_SCENES_SAVED_TERRAIN_H_
#define RANDOMTICK_BENCH_SCENES_SAVED_TERRAIN_H_

#include <optional>

#include "absl/status/statusor.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"

namespace randomtick::bench {

// The center of the square that holds the most finished chunks; of equals, the
// nearest to `spawn`. Reads outwards from there, and stops at a full square.
absl::StatusOr<ChunkPos> FindFullestSquare(const anvil::WorldFolder& folder,
                                           ChunkPos spawn, int distance);

// The scene "world". With no `center`, it is the fullest square.
absl::StatusOr<Scene> LoadTerrain(const anvil::WorldFolder& folder,
                                  StateCatalog& catalog,
                                  std::optional<ChunkPos> center, int distance);

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SCENES_SAVED_TERRAIN_H_
