#ifndef RANDOMTICK_WORLD_ANVIL_SPAWN_H_
#define RANDOMTICK_WORLD_ANVIL_SPAWN_H_

#include "absl/status/statusor.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"

namespace randomtick::anvil {

// The chunk of the world's spawn, or 0,0 if level.dat is missing or has none.
absl::StatusOr<ChunkPos> ReadSpawn(const WorldFolder& world);

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_SPAWN_H_
