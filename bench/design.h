// A "design" is one way to do a job: one of the library's, or a model of
// another engine's. A "contestant" is a design at work on one script.

#ifndef RANDOMTICK_BENCH_DESIGN_H_
#define RANDOMTICK_BENCH_DESIGN_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/stopwatch.h"
#include "randomtick/bench/workloads.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {

// What a design found in one sample, over all its ticks.
struct Outcome {
  uint64_t found = 0;    // Eligible sections, or hits.
  uint64_t effects = 0;  // The hits on which a handler had something to do.
  uint64_t digest = 0;   // Tells apart selections or hits of equal number.

  // The digest depends on the order of the hits, and on each axis.
  void AddHit(BlockPos pos, StateId state) {
    ++found;
    digest = 5 * digest + pos.x + (static_cast<uint64_t>(pos.y) << 16) +
             (static_cast<uint64_t>(pos.z) << 28) + (uint64_t{state} << 44);
  }

  Outcome& operator+=(const Outcome& other) {
    found += other.found;
    effects += other.effects;
    digest += other.digest;
    return *this;
  }
  friend bool operator==(const Outcome&, const Outcome&) = default;
};

// The time that a sample takes on each thread. Only a server has a loader.
struct Stopwatches {
  Stopwatch tick_thread;
  Stopwatch loader = Stopwatch();
};

// One design with its own copy of a script's chunks.
class Contestant {
 public:
  virtual ~Contestant() = default;

  // Makes the selector or index, and fills it. This is not timed.
  virtual void Start() = 0;
  // Runs one sample. `seed` starts any random numbers.
  virtual absl::StatusOr<Outcome> Play(uint64_t seed, Stopwatches& watches) = 0;
  // Memory is usually measured as it is allocated: chunks when a contestant is
  // made, and the index in Start(). A server allocates both as it goes, so its
  // last call frees its index, and gives the bytes that it had come to take.
  virtual std::optional<int64_t> FreeIndex() { return std::nullopt; }
};

// What a design promises, and so whom it must agree with.
enum class Promise : uint8_t {
  kSelection,  // The eligible sections.
  kSequence,   // The game's own hits, in its order.
  kLaw,        // The game's distribution of hits.
  kMean,       // The game's mean number of hits.
  kEffects,    // The game's distribution of the hits that can do something.
};

struct Design {
  std::string_view name;
  Promise promise;
  bool is_baseline = false;  // It is a model of another engine's design.
  std::unique_ptr<Contestant> (*make)(const Script&) = nullptr;
  // Null if the design runs every workload whose job suits it.
  bool (*can_run)(const Workload&, const Scene&) = nullptr;
  // The default run leaves out some designs, to stay short.
  bool in_default_run = true;
  bool is_audit = false;  // It is run as a check, and has no rival.
  bool serves = false;    // It runs in the server, and nowhere else.

  bool Runs(const Workload& workload, const Scene& scene) const {
    return serves == (workload.job == Job::kServe) &&
           (promise == Promise::kSelection) == (workload.job == Job::kSelect) &&
           workload.RunsOn(scene) &&
           (can_run == nullptr || can_run(workload, scene));
  }
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_DESIGN_H_
