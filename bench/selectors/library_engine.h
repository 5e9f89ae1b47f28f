// What the engines built on this library share.

#ifndef RANDOMTICK_BENCH_SELECTORS_LIBRARY_ENGINE_H_
#define RANDOMTICK_BENCH_SELECTORS_LIBRARY_ENGINE_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/log/absl_log.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/bench/selectors/replay.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/selection.h"
#include "randomtick/world/position.h"

namespace randomtick::bench {

[[noreturn, gnu::noinline]] inline void Die(const absl::Status& status) {
  ABSL_LOG(FATAL) << status;
}

// Scripts are valid, so no call fails.
inline void Check(const absl::Status& status) {
  if (!status.ok()) [[unlikely]]
    Die(status);
}

inline uint64_t DigestOf(const absl::StatusOr<Selection>& selection) {
  uint64_t digest = 0;
  for (const auto [pos, mask] : selection.value()) {
    std::vector<int> sections;
    for (const int section : mask) sections.push_back(section);
    digest += DigestOf(pos, sections);
  }
  return digest;
}

// Gives a picker's hits to one of the benchmark's handlers.
template <class Handler>
auto Forward(Handler& handler) {
  return [&handler](const TickedBlock& hit) { handler(hit.pos, hit.state); };
}

template <class Picker>
void SeedPicker(Picker& picker, uint64_t seed) {
  picker.Seed(seed);
  // These workloads run in a hot loop, where the surroundings are cached.
  picker.SetPrefetchMode(PrefetchMode::kCells);
  if constexpr (requires { picker.generator(); })
    picker.generator().value = static_cast<uint32_t>(seed);
}

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SELECTORS_LIBRARY_ENGINE_H_
