#include <algorithm>
#include <array>
#include <cstdint>

#include "absl/log/absl_check.h"
#include "absl/strings/str_format.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"

using namespace randomtick;

int main() {
  // Your ids, and your storage: here one section, with a layer of wheat.
  constexpr uint16_t kSeedling = 1, kRipe = 8;
  std::array<uint16_t, 4096> cells = {};
  std::fill_n(cells.begin(), 256, kSeedling);
  const auto blocks = [&](ChunkPos, int) { return ArrayView<uint16_t>{cells}; };

  const Facts facts(kRipe + 1, [](StateId id) {
    return TickFlags{.block = id >= kSeedling && id < kRipe};
  });
  Tracker tracker(WorldHeight::Create(0, /*sections=*/1).value(), facts);
  SampledPicker picker(tracker, /*seed=*/1);
  ABSL_CHECK_OK(tracker.ChunkLoaded({0, 0}, /*ticking=*/true));

  for (int tick = 0; tick < 10000; ++tick) {
    ABSL_CHECK_OK(picker.Tick(blocks, /*speed=*/3, [&](TickedBlock wheat) {
      cells[CellOf(wheat.pos)] = wheat.state + 1;
      tracker.BlockChanged(wheat.pos, wheat.state, wheat.state + 1);
    }));
  }
  absl::PrintF("%d of 256 are ripe\n", std::ranges::count(cells, kRipe));
}
