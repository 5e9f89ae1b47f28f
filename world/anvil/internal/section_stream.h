// The loader's engine: region files in, each chunk's sections out.
//
// Worker threads each take a row of 32 chunks, inflate and decode it, and
// number the states as they meet them. The calling thread takes the rows in
// order, and has the resolver turn each worker's numbers into ids.

#ifndef RANDOMTICK_WORLD_ANVIL_INTERNAL_SECTION_STREAM_H_
#define RANDOMTICK_WORLD_ANVIL_INTERNAL_SECTION_STREAM_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "randomtick/world/anvil/load_options.h"
#include "randomtick/world/anvil/saved_chunk.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"

namespace randomtick::anvil {

// A finished chunk, without the tables that a Chunk would build.
struct ChunkSections {
  ChunkPos pos;
  int min_y;  // In blocks.
  std::vector<Section> sections;
};

// As ReadChunks(). Chunks come in the order of their files, then of their
// slots.
absl::Status StreamSections(
    const WorldFolder& folder, StateResolver resolve,
    absl::FunctionRef<absl::Status(ChunkSections)> on_chunk,
    const LoadOptions& options);

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_INTERNAL_SECTION_STREAM_H_
