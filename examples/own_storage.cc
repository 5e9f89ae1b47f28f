// An engine that keeps its own blocks, and uses only the tracker and a picker.

#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_format.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"

using namespace randomtick;

constexpr uint16_t kDirt = 0;
constexpr uint16_t kGrass = 1;

using Cube = std::array<uint16_t, kSectionCells>;  // 256 y + 16 z + x.

int main() {
  std::map<ChunkPos, std::vector<Cube>> chunks;

  // 1. Say which of your states tick, and how tall the world is.
  const Facts facts(2, [](StateId id) { return TickFlags{id == kGrass}; });
  const WorldHeight height =
      WorldHeight::Create(/*min_y=*/0, /*sections=*/16).value();
  Tracker tracker(height, facts);

  // 2. Say how to read a section: any callable from a cell to its state.
  const auto blocks = [&](ChunkPos pos, int section) {
    return
        [cube = &chunks.at(pos)[section]](int cell) { return (*cube)[cell]; };
  };

  // 3. Send a notification after each change.
  const auto load = [&](ChunkPos pos) {
    chunks[pos].resize(height.sections());
    ABSL_CHECK_OK(tracker.ChunkLoaded(pos, /*ticking=*/true));
  };
  const auto set_block = [&](BlockPos pos, uint16_t state) {
    Cube& cube = chunks.at(ChunkOf(pos))[height.SectionAt(pos.y)];
    const uint16_t before = std::exchange(cube[CellOf(pos)], state);
    tracker.BlockChanged(pos, before, state);
  };

  // 4. Tick. Here, grass spreads east to the edge of the chunk.
  SampledPicker picker(tracker, /*seed=*/1);
  const auto spread = [&](TickedBlock grass) {
    const auto [x, y, z] = grass.pos;
    if (x < 15) set_block({x + 1, y, z}, kGrass);
  };
  load({0, 0});
  set_block({0, 70, 0}, kGrass);
  while (blocks({0, 0}, 4)(CellOf({15, 70, 0})) == kDirt) {
    ABSL_CHECK_OK(picker.Tick(blocks, /*speed=*/3, spread));
  }

  // 5. In tests, look for missed notifications.
  const std::vector<ChunkPos> ticking = {{0, 0}};
  ABSL_CHECK_OK(CheckTracker(tracker, blocks, ticking));

  // A view of the array itself may stand in for the callable.
  const auto arrays = [&](ChunkPos pos, int section) {
    return ArrayView<uint16_t>{chunks.at(pos)[section]};
  };
  const Selection selection = tracker.Select(arrays).value();
  absl::PrintF("grass crossed the chunk; %d section ticks\n",
               selection[0].sections.size());
}
