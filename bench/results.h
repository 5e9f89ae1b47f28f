#ifndef RANDOMTICK_BENCH_RESULTS_H_
#define RANDOMTICK_BENCH_RESULTS_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "randomtick/base/table.h"
#include "randomtick/bench/design.h"
#include "randomtick/bench/workloads.h"

namespace randomtick::bench {

double Median(std::span<const double> values);
double Mean(std::span<const double> values);

// One design in one workload on one scene.
struct Result {
  const Workload* workload = nullptr;
  const Design* design = nullptr;

  // For each kept sample in turn, its mean over the ticks.
  std::vector<double> micros = {};
  std::vector<double> loader_micros = {};
  std::vector<double> found = {};
  std::vector<double> effects = {};

  // A server's is from the kept samples. Other ticks are too short to read the
  // clock after each, so theirs is from the discarded round.
  double worst_tick_micros = 0;
  // False if a filter left out the discarded round, which counts allocations.
  bool inspected = false;
  double allocations_per_tick = 0;
  double bytes_per_tick = 0;
  int64_t storage_bytes = 0;  // The design's chunks.
  int64_t index_bytes = 0;    // Its selector or picker, filled.

  double median() const { return Median(micros); }
  double fastest() const { return std::ranges::min(micros); }
  double slowest() const { return std::ranges::max(micros); }
};

struct SceneResults {
  std::string name;
  Table about;
  std::vector<Result> results;  // By workload, then design.

  int players = 0;  // In its servers.

  // Null if it was not run.
  const Result* Find(const Workload* workload, std::string_view design) const;
  // The fastest model that an engine could use in place of `result`'s design.
  // Null if none was run, or if that design is a model or an audit.
  const Result* Rival(const Result& result) const;
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_RESULTS_H_
