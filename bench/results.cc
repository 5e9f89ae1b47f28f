#include "randomtick/bench/results.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <string_view>
#include <vector>

#include "randomtick/bench/design.h"
#include "randomtick/bench/workloads.h"

namespace randomtick::bench {
namespace {

// A model competes with a design that makes the same promise. In the server,
// any that gives up the game's sequence competes with any other that does.
bool Competes(const Design& model, const Design& ours) {
  return model.promise == ours.promise ||
         (ours.serves && model.promise != Promise::kSequence &&
          ours.promise != Promise::kSequence);
}

}  // namespace

double Median(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  return (sorted[sorted.size() / 2] + sorted[(sorted.size() - 1) / 2]) / 2;
}

double Mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) /
         static_cast<double>(values.size());
}

const Result* SceneResults::Find(const Workload* workload,
                                 std::string_view design) const {
  for (const Result& result : results) {
    if (result.workload == workload && result.design->name == design)
      return &result;
  }
  return nullptr;
}

const Result* SceneResults::Rival(const Result& result) const {
  if (result.design->is_baseline || result.design->is_audit) return nullptr;
  const Result* rival = nullptr;
  for (const Result& other : results) {
    if (other.workload != result.workload || !other.design->is_baseline ||
        !Competes(*other.design, *result.design))
      continue;
    if (rival == nullptr || other.median() < rival->median()) rival = &other;
  }
  return rival;
}

}  // namespace randomtick::bench
