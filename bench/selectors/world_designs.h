#ifndef RANDOMTICK_BENCH_SELECTORS_WORLD_DESIGNS_H_
#define RANDOMTICK_BENCH_SELECTORS_WORLD_DESIGNS_H_

#include <span>

#include "randomtick/bench/design.h"

namespace randomtick::bench {

// The library's selectors and pickers over its own World.
std::span<const Design> WorldDesigns();

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SELECTORS_WORLD_DESIGNS_H_
