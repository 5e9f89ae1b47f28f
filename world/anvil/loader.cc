#include "randomtick/world/anvil/loader.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "randomtick/world/anvil/internal/section_stream.h"
#include "randomtick/world/anvil/load_options.h"
#include "randomtick/world/anvil/saved_chunk.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/world.h"

namespace randomtick::anvil {
namespace {

Chunk PadWithAir(const SavedChunk& saved, WorldHeight height, StateId air) {
  std::vector<Section> sections(height.sections(), Section(air));
  std::ranges::copy(saved.blocks.sections(),
                    sections.begin() + height.SectionAt(saved.min_y));
  return Chunk(std::move(sections));
}

}  // namespace

absl::Status ReadChunks(const WorldFolder& folder, StateResolver resolve,
                        absl::FunctionRef<absl::Status(SavedChunk)> on_chunk,
                        const LoadOptions& options) {
  const auto build = [&](ChunkSections chunk) {
    return on_chunk({chunk.pos, chunk.min_y, Chunk(std::move(chunk.sections))});
  };
  return StreamSections(folder, resolve, build, options);
}

absl::StatusOr<std::unique_ptr<World>> LoadWorld(const WorldFolder& folder,
                                                 StateResolver resolve,
                                                 const LoadOptions& options) {
  std::vector<SavedChunk> chunks;
  int floor = std::numeric_limits<int>::max();
  int ceiling = std::numeric_limits<int>::min();
  const auto keep = [&](SavedChunk chunk) {
    floor = std::min(floor, chunk.min_y);
    ceiling = std::max(
        ceiling,
        chunk.min_y + 16 * static_cast<int>(chunk.blocks.sections().size()));
    chunks.push_back(std::move(chunk));
    return absl::OkStatus();
  };
  ABSL_RETURN_IF_ERROR(ReadChunks(folder, resolve, keep, options));
  if (chunks.empty()) return std::make_unique<World>();

  ABSL_ASSIGN_OR_RETURN(const WorldHeight height,
                        WorldHeight::Create(floor, (ceiling - floor) / 16));
  auto world = std::make_unique<World>(height);
  for (SavedChunk& chunk : chunks) {
    if (std::cmp_not_equal(chunk.blocks.sections().size(), height.sections())) {
      chunk.blocks = PadWithAir(chunk, height, resolve({"minecraft:air", {}}));
    }
    ABSL_RETURN_IF_ERROR(world->Load(chunk.pos, std::move(chunk.blocks)));
  }
  return world;
}

}  // namespace randomtick::anvil
