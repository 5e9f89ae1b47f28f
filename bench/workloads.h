#ifndef RANDOMTICK_BENCH_WORKLOADS_H_
#define RANDOMTICK_BENCH_WORKLOADS_H_

#include <span>
#include <string_view>

#include "randomtick/base/random.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {

// A named recipe for a script.
struct Workload {
  std::string_view name;
  std::string_view description;  // One line, for the report.
  void (*fill)(Script&) = nullptr;
  Job job = Job::kSelect;
  Reset reset = Reset::kNever;
  int usual_ticks = 300;  // In a sample, unless the user says otherwise.

  // Workloads with thousands of chunks leave out the fixtures with large
  // palettes, where they would take too much memory.
  bool RunsOn(const Scene& scene) const;

  // `scene` must outlive the script. Only a server has `players`.
  Script Prepare(const Scene& scene, int ticks, int players) const;
};

std::span<const Workload> AllWorkloads();

// A write of one of `states` to a random cell of `chunk`.
BlockWrite RandomWrite(ChunkPos chunk, WorldHeight height,
                       std::span<const StateId> states,
                       internal::Random& random);

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_WORKLOADS_H_
