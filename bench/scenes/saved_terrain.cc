#include "randomtick/bench/scenes/saved_terrain.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/census/catalog_resolver.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/loader.h"
#include "randomtick/world/anvil/saved_chunk.h"
#include "randomtick/world/anvil/spawn.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"
#include "randomtick/world/world.h"

namespace randomtick::bench {
namespace {

using ChunkCounts = absl::flat_hash_map<ChunkPos, int>;

// Adds each count to the places within `distance` of it, along one axis.
ChunkCounts Smear(const ChunkCounts& counts, int distance, ChunkPos axis) {
  ChunkCounts sums;
  for (const auto& [pos, count] : counts) {
    for (int step = -distance; step <= distance; ++step)
      sums[{pos.x + step * axis.x, pos.z + step * axis.z}] += count;
  }
  return sums;
}

int64_t SquaredDistance(ChunkPos a, ChunkPos b) {
  const int64_t x = int64_t{a.x} - b.x;
  const int64_t z = int64_t{a.z} - b.z;
  return x * x + z * z;
}

}  // namespace

absl::StatusOr<ChunkPos> FindFullestSquare(const anvil::WorldFolder& folder,
                                           ChunkPos spawn, int distance) {
  const int full = (2 * distance + 1) * (2 * distance + 1);
  // Two bounded looks, then the whole world.
  for (const int reach : {16, 96, 0}) {
    ChunkCounts finished;
    absl::Status first_damage;
    anvil::LoadOptions options;
    if (reach != 0) options.area = ChunkSquare{spawn, reach + distance};
    options.on_damage = [&](const absl::Status& damage) {
      first_damage.Update(damage);
      return absl::OkStatus();
    };
    const auto note = [&](const anvil::SavedChunk& chunk) {
      finished[chunk.pos] = 1;
      return absl::OkStatus();
    };
    ABSL_RETURN_IF_ERROR(anvil::ReadChunks(
        folder, [](const anvil::SavedState&) { return StateId{0}; }, note,
        options));
    if (finished.empty() && reach == 0) {
      ABSL_RETURN_IF_ERROR(first_damage);
    }

    std::tuple<int, int64_t, ChunkPos>
        best;  // Minus the count, then the distance.
    for (const auto& [center, count] :
         Smear(Smear(finished, distance, {1, 0}), distance, {0, 1})) {
      best = std::min(best, {-count, SquaredDistance(center, spawn), center});
    }
    const auto [minus_count, squared_distance, center] = best;
    if (reach == 0 ? minus_count != 0
                   : -minus_count == full &&
                         squared_distance <= int64_t{reach} * reach)
      return center;
  }
  return absl::NotFoundError(
      absl::StrCat(folder.dimension, " has no finished chunk"));
}

absl::StatusOr<Scene> LoadTerrain(const anvil::WorldFolder& folder,
                                  StateCatalog& catalog,
                                  std::optional<ChunkPos> center,
                                  int distance) {
  ChunkSquare square = {center.value_or(ChunkPos()), distance};
  if (!center.has_value()) {
    const absl::StatusOr<ChunkPos> spawn = anvil::ReadSpawn(folder);
    if (!spawn.ok())
      return absl::DataLossError(absl::StrCat(
          spawn.status().message(), ". Pass --center=X,Z to do without it"));
    ABSL_ASSIGN_OR_RETURN(square.center,
                          FindFullestSquare(folder, *spawn, distance));
  }
  ABSL_RETURN_IF_ERROR(square.Check());
  anvil::LoadOptions options;
  options.area = square;
  ABSL_ASSIGN_OR_RETURN(
      const std::unique_ptr<World> world,
      anvil::LoadWorld(folder, census::CatalogResolver{&catalog}, options));
  ABSL_RETURN_IF_ERROR(catalog.CheckSavedStates());
  if (world->chunk_count() == 0) {
    return absl::NotFoundError(
        absl::StrCat(folder.dimension, " has no finished chunk within ",
                     distance, " of chunk ", square.center,
                     "; --center is in chunks, and may be left out"));
  }

  const std::string description = absl::StrCat(
      folder.dimension, " around chunk ", square.center,
      center.has_value() ? "" : ", the fullest square nearest to spawn");
  ABSL_ASSIGN_OR_RETURN(
      Scene scene,
      Scene::Create("world", description, catalog, world->height(), square));
  ForEachChunk(square, std::nullopt, [&](ChunkPos pos) {
    if (const Chunk* chunk = world->Find(pos)) {
      scene.chunks.push_back({pos, static_cast<int>(scene.columns.size())});
      scene.columns.push_back(*chunk);
    }
  });
  return scene;
}

}  // namespace randomtick::bench
