#include "randomtick/bench/report/scene_table.h"

#include "absl/strings/str_cat.h"
#include "randomtick/base/table.h"
#include "randomtick/base/text.h"
#include "randomtick/bench/allocations.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"

namespace randomtick::bench {

Table SceneTable(const Scene& scene, double build_seconds) {
  double game_bytes = 0;
  double our_bytes = 0;
  for (const Chunk& column : scene.columns) {
    game_bytes += static_cast<double>(GameLayoutBytes(column));
    const AllocationCounter counter;
    const Arc<Chunk> copy(DeepCopy(column));
    our_bytes += static_cast<double>(counter.held_bytes());
  }
  const SceneCounts counts = scene.Count();
  return {
      absl::StrCat(scene.name, ": the scene"),
      {"what", "measured"},
      {{"source", scene.description},
       {"chunks", absl::StrCat(scene.chunks.size(), ", of ",
                               scene.height.sections(), " sections")},
       {"sections of one state", Figure(100 * counts.uniform_share) + "%"},
       {"in a chunk",
        absl::StrCat(Figure(counts.eligible_sections), " eligible sections, ",
                     Figure(counts.ticking_blocks), " ticking blocks")},
       {"time to build or load", Figure(build_seconds * 1e3) + " ms"},
       {"all that a chunk owns",
        absl::StrCat(
            Figure(our_bytes / static_cast<double>(scene.columns.size())),
            " bytes, ", Figure(our_bytes / game_bytes),
            " times the game's packed layout")}},
      2};
}

}  // namespace randomtick::bench
