#ifndef RANDOMTICK_BENCH_REPORT_REPORT_H_
#define RANDOMTICK_BENCH_REPORT_REPORT_H_

#include <optional>
#include <string>
#include <vector>

#include "randomtick/base/table.h"
#include "randomtick/bench/results.h"
#include "randomtick/census/census.h"

namespace randomtick::bench {

// All that one run of the benchmark found.
struct Report {
  Table setup;  // The machine and the method.
  std::vector<SceneResults> scenes;
  std::optional<census::CensusResult>
      census;  // Of the real world, if there is one.

  // The summary; with `verbose`, all the other tables after it.
  std::string ToMarkdown(bool verbose) const;
  // One page that needs no other file.
  std::string ToHtml() const;
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_REPORT_REPORT_H_
