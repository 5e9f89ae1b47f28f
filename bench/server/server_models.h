#ifndef RANDOMTICK_BENCH_SERVER_SERVER_MODELS_H_
#define RANDOMTICK_BENCH_SERVER_SERVER_MODELS_H_

#include <span>

#include "randomtick/bench/design.h"

namespace randomtick::bench {

// The models of model_pickers.h, kept up to date in a running server.
std::span<const Design> ServerModelDesigns();

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SERVER_SERVER_MODELS_H_
