// A model of a server's random-tick phase, with all that a design must do to
// keep up. Players move and dig, chunks come and go, and the rest of the tick
// leaves the caches cold. Only the design's calls are timed, and not the
// server's own work on its storage.
//
// To add a design, derive from ServerDesign, describe it with InServer(), and
// add it to the list in harness/plan.cc. designs/server_library.cc shows how.

#ifndef RANDOMTICK_BENCH_SERVER_SERVER_H_
#define RANDOMTICK_BENCH_SERVER_SERVER_H_

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "randomtick/bench/design.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/server/handlers.h"
#include "randomtick/bench/server/level.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {

// A write that the server has made.
struct BlockChange {
  Level::Chunk* chunk;
  BlockPos pos;
  StateId before;
  StateId after;
};

// What the server asks of a design. Calls come in batches, so that their being
// virtual costs nothing that matters.
class ServerDesign {
 public:
  using Chunks = std::span<Level::Chunk* const>;

  virtual ~ServerDesign() = default;

  // The chunks are built, but not yet in the level. This is the loader thread's
  // work, if the server has one. All other calls are the tick thread's.
  virtual void Prepare(Chunks chunks) = 0;
  // The chunks of the last Prepare() are now in the level, and do not tick.
  virtual void Loaded(Chunks /*chunks*/) {}
  // Each chunk now ticks if its `ticking_slot` is not negative.
  virtual void TickingChanged(Chunks /*chunks*/) {}
  // The chunks are about to be freed.
  virtual void Unloading(Chunks /*chunks*/) {}
  virtual void BlocksChanged(std::span<const BlockChange> changes) = 0;
  // Runs a pass, and calls `handlers` for each hit.
  virtual void Tick(int speed, Handlers& handlers) = 0;

  // Each design gets the layout that suits it. Block arrays lie beside their
  // sections, unless it visits every section and so wants those close together.
  virtual bool VisitsEverySection() const { return false; }
  // The size of the fields that the design uses in a chunk and its sections.
  virtual size_t BytesInsideChunk() const { return 0; }
};

using MakeServerDesign = std::unique_ptr<ServerDesign> (*)(const Script&,
                                                           Level&);

std::unique_ptr<Contestant> MakeServer(const Script& script,
                                       MakeServerDesign make_design);

// Enters a ServerDesign, made from `(const Script&, Level&, kOptions...)`, in
// the server workloads. `design` gives its name and promise.
template <class Derived, auto... kOptions>
constexpr Design InServer(Design design) {
  design.serves = true;
  design.make = [](const Script& script) {
    return MakeServer(script, [](const Script& same, Level& level) {
      return std::unique_ptr<ServerDesign>(
          std::make_unique<Derived>(same, level, kOptions...));
    });
  };
  return design;
}

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SERVER_SERVER_H_
