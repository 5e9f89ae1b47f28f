#ifndef RANDOMTICK_WORLD_ANVIL_LOAD_OPTIONS_H_
#define RANDOMTICK_WORLD_ANVIL_LOAD_OPTIONS_H_

#include <functional>
#include <optional>

#include "absl/status/status.h"
#include "randomtick/world/position.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::anvil {

// How to read a saved world. The callbacks run on the calling thread.
struct LoadOptions {
  // Only these chunks are read. The distance may be of any size.
  std::optional<ChunkSquare> area = {};
  // Zero for one a core. Ids and order do not depend on it.
  int threads = 0;
  // Gets an error that names the file, the chunk and the cause, and returns OK
  // to go on without that chunk or file. If unset, the first one ends the load.
  // A format that we do not read comes here too, as kUnimplemented.
  std::function<absl::Status(const absl::Status&)> on_damage = {};
  // Gets the fraction done.
  std::function<void(double)> on_progress = {};
  // Gets each chunk that is left out because the game had not finished it.
  std::function<void(ChunkPos)> on_unfinished = {};
};

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_LOAD_OPTIONS_H_
