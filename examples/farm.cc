// A field of wheat that grows under the sampled picker.

#include "absl/log/absl_check.h"
#include "absl/strings/str_format.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/world/world.h"

using namespace randomtick;

int main() {
  const StateCatalog catalog = StateCatalog::Load().value();
  const StateId air = catalog.registry().Parse("air").value();
  const StateId seedling = catalog.registry().Parse("wheat[age=0]").value();
  const StateId ripe = catalog.registry().Parse("wheat[age=7]").value();

  World world;
  ABSL_CHECK_OK(world.Load({0, 0}, Chunk(world.height(), air)));
  world.SetForced({0, 0}, true);
  int growing = 0;
  for (; growing < 256; ++growing) {
    ABSL_CHECK_OK(world.SetBlock({growing % 16, 64, growing / 16}, seedling));
  }

  TrackedSelector selector(world, catalog.MakeFacts());
  WorldPicker<SampledPicker> picker(selector, /*seed=*/1);
  int ticks = 0;
  for (; growing > 0; ++ticks) {
    ABSL_CHECK_OK(picker.Tick(/*speed=*/3, [&](TickedBlock wheat) {
      // Wheat's ids count up with its age, and ripe wheat does not tick.
      ABSL_CHECK_OK(world.SetBlock(wheat.pos, wheat.state + 1));
      if (wheat.state + 1 == ripe) --growing;
    }));
  }
  absl::PrintF("256 plants were ripe after %d ticks\n", ticks);
}
