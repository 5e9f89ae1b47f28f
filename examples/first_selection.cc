#include "absl/log/absl_check.h"
#include "absl/strings/str_format.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/world/world.h"

using namespace randomtick;

int main() {
  const StateCatalog catalog = StateCatalog::Load().value();  // 26.1, built in.
  const StateId air = catalog.registry().Parse("air").value();
  const StateId wheat = catalog.registry().Parse("wheat[age=0]").value();

  World world;
  TrackedSelector selector(world, catalog.MakeFacts());
  ABSL_CHECK_OK(world.Load({0, 0}, Chunk(world.height(), air)));
  ABSL_CHECK_OK(world.SetPlayer(1, {.center = {0, 0}, .distance = 8}));
  ABSL_CHECK_OK(world.SetBlock({5, 64, 5}, wheat));

  const Selection selection = selector.Select().value();
  for (const auto [chunk, sections] : selection) {
    for (const int section : sections) {
      absl::PrintF("chunk %v, section %d\n", chunk, section);
    }
  }
}
