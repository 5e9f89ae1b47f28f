// Models of other engines' designs, written from descriptions of them. They are
// not those engines: they take no locks and leave out costs that those pay.
// They are built for this machine's instructions, which the library is not.

#ifndef RANDOMTICK_BENCH_SELECTORS_BASELINES_H_
#define RANDOMTICK_BENCH_SELECTORS_BASELINES_H_

#include <span>

#include "randomtick/bench/design.h"
#include "randomtick/bench/selectors/replay.h"
#include "randomtick/selection/selection.h"

namespace randomtick::bench {

std::span<const Design> BaselineDesigns();

// Reads one of the library's selections. This is an engine's code, and not the
// library's, so it is built as the models' own reading is.
SelectionReader ReadSelection(const Selection& selection);

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SELECTORS_BASELINES_H_
