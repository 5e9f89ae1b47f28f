// Selects and picks on the built-in facts, from another workspace.

#include <cstdio>

#include "randomtick/resources/state_catalog.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/world.h"
#include "world/chunk.h"

namespace rt = randomtick;

int main() {
  const Chunk own = {3, -4};
  const rt::StateCatalog catalog = rt::StateCatalog::Load().value();
  const rt::StateId grass = catalog.registry().Parse("grass_block").value();
  rt::World world;
  world.SetForced({own.x, own.z}, true);
  absl::Status status =
      world.Load({own.x, own.z}, rt::Chunk(world.height(), grass));

  rt::TrackedSelector selector(world, catalog.MakeFacts());
  rt::WorldPicker<rt::SampledPicker> sampled(selector, 1);
  rt::WorldPicker<rt::SequencePicker> sequence(selector, 1);
  const int sections = selector.Select().value()[0].sections.size();
  int hits = 0;
  const auto count = [&](rt::TickedBlock) { ++hits; };
  status.Update(sampled.Tick(3, count));
  status.Update(sequence.Tick(3, count));
  status.Update(
      sequence.Tick(3, count, [](rt::ChunkPos, rt::PositionGenerator&) {}));
  status.Update(world.SetBlock({own.x * 16, 0, own.z * 16}, 0));
  status.Update(rt::CheckTracker(selector.tracker(), selector.blocks(),
                                 world.ticking_positions()));
  std::printf("%d sections, %d hits\n", sections, hits);
  return status.ok() && sections == 24 && hits == 3 * 3 * 24 ? 0 : 1;
}
