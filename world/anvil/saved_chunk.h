#ifndef RANDOMTICK_WORLD_ANVIL_SAVED_CHUNK_H_
#define RANDOMTICK_WORLD_ANVIL_SAVED_CHUNK_H_

#include <map>
#include <string>

#include "absl/functional/function_ref.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::anvil {

// A palette entry as it was saved. Properties may be missing or out of date.
struct SavedState {
  std::string name;  // The namespace may be missing.
  std::map<std::string, std::string> properties;
  int data_version = 0;  // Of the chunk, or zero if it does not say.
};

// Gives a saved state its id. It may be asked about one state more than once,
// and must give the same answer.
using StateResolver = absl::FunctionRef<StateId(const SavedState&)>;

// A finished chunk. It is lit, and as tall as its own saved sections reach.
struct SavedChunk {
  ChunkPos pos;
  int min_y;  // In blocks.
  Chunk blocks;
};

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_SAVED_CHUNK_H_
