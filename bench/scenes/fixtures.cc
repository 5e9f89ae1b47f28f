#include "randomtick/bench/scenes/fixtures.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "randomtick/base/random.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::bench {

absl::StatusOr<Scene> MakeFixture(std::string_view name,
                                  const StateCatalog& catalog, int distance) {
  const size_t variety = name == "sparse" ? 1 : 128;
  const bool scattered = name == "scattered";
  const ChunkSquare square = {{0, 0}, distance};
  ABSL_ASSIGN_OR_RETURN(Scene scene,
                        Scene::Create(std::string(name), "a fixture", catalog,
                                      WorldHeight::Overworld(), square));
  const KnownStates& states = scene.states;

  // Two arrays of palette indices. In `plain` the states take turns. `grassy`
  // is the same but for its last cell, which holds the palette's last entry:
  // grass.
  constexpr Packing kBytes = {8};
  std::array<uint32_t, kSectionCells> indices;
  for (size_t cell = 0; cell < indices.size(); ++cell)
    indices[cell] = cell % variety;
  const std::vector<uint64_t> plain = Pack<uint64_t>(indices, kBytes);
  indices.back() = variety;
  const std::vector<uint64_t> grassy = Pack<uint64_t>(indices, kBytes);

  internal::Random random(1);
  std::vector<StateId> pool = states.inert;
  const auto make_column = [&] {
    std::vector<Section> sections;
    for (int section = 0; section < scene.height.sections(); ++section) {
      for (size_t i = 0; scattered && i < variety; ++i)
        std::swap(pool[i], pool[i + random.Below(pool.size() - i)]);
      std::vector<StateId> palette(pool.data(), pool.data() + variety);
      palette.push_back(states.grass);
      sections.push_back(*Section::FromPacked(
          palette, section % 3 == 0 ? grassy : plain, kBytes));
    }
    return Chunk(std::move(sections));
  };
  ForEachChunk(square, std::nullopt, [&](ChunkPos pos) {
    if (scattered || scene.columns.empty())
      scene.columns.push_back(make_column());
    scene.chunks.push_back({pos, static_cast<int>(scene.columns.size()) - 1});
  });
  return scene;
}

}  // namespace randomtick::bench
