#ifndef RANDOMTICK_BENCH_REPORT_RESULT_TABLES_H_
#define RANDOMTICK_BENCH_REPORT_RESULT_TABLES_H_

#include <span>
#include <string>
#include <vector>

#include "randomtick/base/table.h"
#include "randomtick/bench/results.h"

namespace randomtick::bench {

// One sentence on the first server that was run, or nothing.
std::string Headline(std::span<const SceneResults> scenes);

// The medians in few lines: a table for each server workload, then one for the
// selectors and one for the pickers.
std::vector<Table> SummaryTables(const SceneResults& scene);

// Medians with their spread, and speed-ups with theirs.
Table TimeTable(const SceneResults& scene);
Table SampleTable(const SceneResults& scene);
Table MemoryTable(const SceneResults& scene);

// What each workload that was run is.
Table WorkloadTable(std::span<const SceneResults> scenes);

// Every field is one of the benchmark's own names or figures, so none is
// quoted.
std::string ToCsv(std::span<const SceneResults> scenes);

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_REPORT_RESULT_TABLES_H_
