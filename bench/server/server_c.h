#ifndef RANDOMTICK_BENCH_SERVER_SERVER_C_H_
#define RANDOMTICK_BENCH_SERVER_SERVER_C_H_

#include <span>

#include "randomtick/bench/design.h"

namespace randomtick::bench {

// The server's `sampled` and `resting`, through the C interface.
std::span<const Design> ServerCDesigns();

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SERVER_SERVER_C_H_
