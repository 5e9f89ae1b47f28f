#ifndef RANDOMTICK_BENCH_SERVER_SERVER_LIBRARY_H_
#define RANDOMTICK_BENCH_SERVER_SERVER_LIBRARY_H_

#include <span>

#include "randomtick/bench/design.h"

namespace randomtick::bench {

// The library's pickers in a running server, over the server's own storage.
std::span<const Design> ServerLibraryDesigns();

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SERVER_SERVER_LIBRARY_H_
