#ifndef RANDOMTICK_BENCH_RACE_H_
#define RANDOMTICK_BENCH_RACE_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/bench/design.h"
#include "randomtick/bench/results.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/workloads.h"

namespace randomtick::bench {

// Some designs in one workload on one scene. In each "round", every design runs
// one sample. Round 0 is the discarded one.
class Race {
 public:
  // The means of one sample's ticks.
  struct Sample {
    double micros;
    double loader_micros;
    double found;
    double effects;
  };

  Race(const Scene& scene, const Workload& workload,
       const std::vector<const Design*>& designs, int ticks, int players);

  const Scene& scene() const { return *scene_; }
  const Workload& workload() const { return *workload_; }
  int ticks() const { return ticks_; }
  size_t size() const { return lanes_.size(); }
  // A server's memory is known only after Release().
  const Result& result(size_t design) const { return lanes_[design].result; }

  // Runs a sample and adds it to the design's result. Fails if the design
  // disagrees with another: in this round where both are exact, and otherwise
  // by more than chance over all the rounds that both have run.
  absl::StatusOr<Sample> Run(size_t design, int round);

  // Frees the script and the designs' chunks until they are next needed.
  void Release();

 private:
  // All that belongs to one design.
  struct Lane {
    Result result;
    // It is kept between rounds unless the script changes the scene.
    std::unique_ptr<Contestant> contestant = nullptr;
    size_t samples_played = 0;                          // By that contestant.
    std::vector<std::optional<Outcome>> outcomes = {};  // By round.
  };

  void Build(Lane& lane) const;
  absl::Status Compare(const Lane& ours, const Lane& theirs,
                       size_t round) const;

  const Scene* scene_;
  const Workload* workload_;
  int ticks_;
  int players_;
  int most_ticking_blocks_;  // In one chunk of the scene.
  std::unique_ptr<Script> script_;
  std::vector<Lane> lanes_;
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_RACE_H_
