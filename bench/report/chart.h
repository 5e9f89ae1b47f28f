#ifndef RANDOMTICK_BENCH_REPORT_CHART_H_
#define RANDOMTICK_BENCH_REPORT_CHART_H_

#include <string>

#include "randomtick/bench/results.h"

namespace randomtick::bench {

// An SVG with a row for each workload and design, and a dot for each sample, on
// a logarithmic scale of time.
std::string DrawChart(const SceneResults& scene);

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_REPORT_CHART_H_
