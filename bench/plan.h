#ifndef RANDOMTICK_BENCH_PLAN_H_
#define RANDOMTICK_BENCH_PLAN_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/bench/design.h"
#include "randomtick/bench/race.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/workloads.h"
#include "randomtick/world/position.h"

namespace randomtick::bench {

// What the user asked the benchmark for, as typed. What is empty was left out.
struct Request {
  std::vector<std::string> scenes = {};
  std::vector<std::string> workloads = {};
  std::vector<std::string> designs = {};
  bool has_world = false;
  std::string center = {};
  int distance = 8;
  int copies = 1;
  int samples = 7;
  std::optional<int> ticks = {};
  std::optional<int> players = {};
};

// The request checked, with its defaults filled in.
struct Plan {
  // A design's copy of a scene takes up to 200 KB a chunk.
  static constexpr int kMaxChunks = 40000;
  // A server's chunks are in the game's layout, at some 20 KB each.
  static constexpr int kMaxServerChunks = 100000;
  static constexpr int kMaxTicks = 10000;
  static constexpr int kMaxSamples = 1000;

  // An unknown name gets a message that lists the known ones.
  static absl::StatusOr<Plan> Make(const Request& request);

  // A race for each workload on each of `built`, which must outlive them. Fails
  // if there is none.
  absl::StatusOr<std::vector<Race>> MakeRaces(
      std::span<const Scene> built) const;

  std::vector<std::string_view> scenes;
  std::vector<const Workload*> workloads;
  std::vector<const Design*> designs;
  std::optional<ChunkPos> center;
  std::optional<int> ticks;
  int players = 0;
  // True if the scenes or the workloads were left out. Then servers run only on
  // generated scenes, and the other workloads only on fixtures.
  bool keeps_to_usual_scenes = false;
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_PLAN_H_
