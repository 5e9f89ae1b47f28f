// Reads the finished chunks of a saved world. Nothing is ever written to it.

#ifndef RANDOMTICK_WORLD_ANVIL_LOADER_H_
#define RANDOMTICK_WORLD_ANVIL_LOADER_H_

#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/world/anvil/load_options.h"
#include "randomtick/world/anvil/saved_chunk.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/world.h"

namespace randomtick::anvil {

// Streams chunks to `on_chunk`, file by file and row by row, until it fails.
// All callbacks run on the calling thread, and an exception from any thread is
// thrown there. Memory does not grow with the world. Without an area, a
// dimension whose chunks are all unfinished is an error.
absl::Status ReadChunks(const WorldFolder& folder, StateResolver resolve,
                        absl::FunctionRef<absl::Status(SavedChunk)> on_chunk,
                        const LoadOptions& options = {});

// A world tall enough for all the chunks, with an empty ticking area.
absl::StatusOr<std::unique_ptr<World>> LoadWorld(
    const WorldFolder& folder, StateResolver resolve,
    const LoadOptions& options = {});

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_LOADER_H_
