// Selects with a bare tracker, which is the least that an engine can link.

#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"

namespace rt = randomtick;

int main() {
  const rt::Facts facts(1, [](rt::StateId) { return rt::TickFlags{true}; });
  rt::Tracker tracker(rt::WorldHeight::Overworld(), facts);
  if (!tracker.ChunkLoaded({0, 0}, true).ok()) return 1;
  const auto blocks = [](rt::ChunkPos, int) { return rt::UniformView{0}; };
  return tracker.Select(blocks).value()[0].sections.size() == 24 ? 0 : 1;
}
