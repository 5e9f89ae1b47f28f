#ifndef RANDOMTICK_BENCH_SELECTORS_FOREIGN_DESIGNS_H_
#define RANDOMTICK_BENCH_SELECTORS_FOREIGN_DESIGNS_H_

#include <span>

#include "randomtick/bench/design.h"

namespace randomtick::bench {

// The library's tracker and pickers over other engines' storage: `_packed` is
// the game's layout, and `_plain` has arrays of 16-bit ids.
std::span<const Design> ForeignDesigns();

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SELECTORS_FOREIGN_DESIGNS_H_
