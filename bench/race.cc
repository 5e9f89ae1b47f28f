#include "randomtick/bench/race.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "randomtick/base/random.h"
#include "randomtick/bench/allocations.h"
#include "randomtick/bench/design.h"
#include "randomtick/bench/results.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/stopwatch.h"
#include "randomtick/bench/workloads.h"
#include "randomtick/world/position.h"

namespace randomtick::bench {
namespace {

// Whether two counts of random events are within six standard deviations.
// `burst` bounds the events that come together, beyond the first.
bool WithinChance(uint64_t a, uint64_t b, double burst) {
  // The constant allows for the long tail of a small count.
  const double variance =
      (static_cast<double>(a + b) + 16 * (1 + burst)) * (1 + burst);
  return static_cast<double>(std::max(a, b) - std::min(a, b)) <=
         6 * std::sqrt(variance);
}

}  // namespace

Race::Race(const Scene& scene, const Workload& workload,
           const std::vector<const Design*>& designs, int ticks, int players)
    : scene_(&scene),
      workload_(&workload),
      ticks_(ticks),
      players_(players),
      most_ticking_blocks_(scene.Count().most_ticking_blocks) {
  for (const Design* design : designs) lanes_.push_back({{&workload, design}});
}

void Race::Build(Lane& lane) const {
  const AllocationCounter counter;
  lane.contestant = lane.result.design->make(*script_);
  lane.result.storage_bytes = counter.held_bytes();
  lane.contestant->Start();
  lane.result.index_bytes = counter.held_bytes() - lane.result.storage_bytes;
  lane.samples_played = 0;
}

absl::Status Race::Compare(const Lane& ours, const Lane& theirs,
                           size_t round) const {
  if (round >= theirs.outcomes.size() || !theirs.outcomes[round].has_value())
    return absl::OkStatus();
  Outcome a;
  Outcome b;
  double ticks = 0;
  for (size_t i = 0; i < std::min(ours.outcomes.size(), theirs.outcomes.size());
       ++i) {
    if (!ours.outcomes[i].has_value() || !theirs.outcomes[i].has_value())
      continue;
    a += ours.outcomes[i].value_or(Outcome());
    b += theirs.outcomes[i].value_or(Outcome());
    ticks += ticks_;
  }

  const Design& one = *ours.result.design;
  const Design& other = *theirs.result.design;
  const auto promising = [&](Promise promise) {
    return int{one.promise == promise} + int{other.promise == promise};
  };
  if (workload_->job == Job::kSelect || promising(Promise::kSequence) == 2) {
    if (a == b) return absl::OkStatus();
  } else {
    // A design that has only the mean right ticks each group of four chunks one
    // time in four, at four times the rate. That adds three times the group's
    // usual hits to the variance of each hit.
    double burst = 0;
    if (promising(Promise::kMean) > 0) {
      double chunk_hits =
          1.0 * script_->speed * most_ticking_blocks_ / kSectionCells;
      // Writes may have added ticking blocks to the scene.
      if (script_->handlers_edit)
        chunk_hits += static_cast<double>(a.found) / ticks /
                      static_cast<double>(script_->chunks.size());
      burst = 3 * 4 * chunk_hits;
    }
    if (WithinChance(a.effects, b.effects, burst) &&
        (promising(Promise::kEffects) > 0 ||
         WithinChance(a.found, b.found, burst)))
      return absl::OkStatus();
  }
  return absl::InternalError(absl::StrFormat(
      "%s (found %d, effects %d, digest %x) disagrees with %s (found %d, "
      "effects %d, digest %x); those samples are thrown out",
      one.name, a.found, a.effects, a.digest, other.name, b.found, b.effects,
      b.digest));
}

absl::StatusOr<Race::Sample> Race::Run(size_t design, int round) {
  if (script_ == nullptr)
    script_ =
        std::make_unique<Script>(workload_->Prepare(*scene_, ticks_, players_));
  Lane& lane = lanes_[design];
  if (lane.contestant == nullptr) Build(lane);

  // A server goes on from where it stopped, so its samples are compared by
  // their place in its life, whichever rounds Google Benchmark's flags chose.
  const bool serves = workload_->job == Job::kServe;
  const size_t place = serves ? lane.samples_played++ : round;
  Stopwatches watches = {Stopwatch(/*inspects=*/round == 0)};
  ABSL_ASSIGN_OR_RETURN(
      const Outcome outcome,
      lane.contestant->Play(internal::Random(place).Next(), watches));
  if (script_->changes_scene()) lane.contestant.reset();

  lane.outcomes.resize(std::max(lane.outcomes.size(), place + 1));
  lane.outcomes[place] = outcome;
  for (const Lane& other : lanes_) {
    ABSL_RETURN_IF_ERROR(Compare(lane, other, place));
  }

  const auto per_tick = [&](auto total) {
    return static_cast<double>(total) / ticks_;
  };
  const Stopwatch& watch = watches.tick_thread;
  const Sample sample = {per_tick(watch.micros()),
                         per_tick(watches.loader.micros()),
                         per_tick(outcome.found), per_tick(outcome.effects)};
  Result& result = lane.result;
  if (round == 0) {
    result.inspected = true;
    result.allocations_per_tick = per_tick(watch.allocations());
    result.bytes_per_tick = per_tick(watch.allocated_bytes());
    if (serves) return sample;
  } else {
    result.micros.push_back(sample.micros);
    result.loader_micros.push_back(sample.loader_micros);
    result.found.push_back(sample.found);
    result.effects.push_back(sample.effects);
  }
  result.worst_tick_micros =
      std::max(result.worst_tick_micros, watch.worst_tick_micros());
  return sample;
}

void Race::Release() {
  for (Lane& lane : lanes_) {
    if (lane.contestant == nullptr) continue;
    const std::optional<int64_t> index_bytes = lane.contestant->FreeIndex();
    const AllocationCounter counter;
    lane.contestant.reset();
    if (!index_bytes.has_value()) continue;
    lane.result.index_bytes = *index_bytes;
    lane.result.storage_bytes = -counter.held_bytes();
  }
  script_.reset();
}

}  // namespace randomtick::bench
