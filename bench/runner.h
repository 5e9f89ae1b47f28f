#ifndef RANDOMTICK_BENCH_RUNNER_H_
#define RANDOMTICK_BENCH_RUNNER_H_

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "randomtick/bench/race.h"

namespace randomtick::bench {

struct RunOptions {
  int samples = 7;
  // A race repeats its discarded round until about this much time has passed.
  double warm_up_seconds = 0;
  // The format of the log: json, csv or console. Empty for no log.
  std::string log_format = {};
};

// Registers every sample of every race with Google Benchmark, round by round
// with the designs in rotating order, and runs those that its flags select.
// Progress goes to standard error. Stops at the first sample that fails.
// Returns Google Benchmark's own log of the samples.
absl::StatusOr<std::string> RunRaces(std::span<Race> races,
                                     const RunOptions& options);

// False if Google Benchmark's flags give standard output to JSON or CSV.
bool WantsTables();

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_RUNNER_H_
