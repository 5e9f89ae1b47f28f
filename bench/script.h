#ifndef RANDOMTICK_BENCH_SCRIPT_H_
#define RANDOMTICK_BENCH_SCRIPT_H_

#include <array>
#include <cstdint>
#include <vector>

#include "randomtick/bench/scenes/scene.h"
#include "randomtick/resources/facts.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"
#include "randomtick/world/world.h"

namespace randomtick::bench {

// What a design is asked to do on each tick.
enum class Job : uint8_t {
  kSelect,  // Select, and count the eligible sections.
  kPick,    // Run a pass, and count the hits.
  kIndex,   // Index one chunk afresh, as when it loads.
  kServe,   // Keep up with a running server, and run a pass for its handlers.
};

// When a selector must forget what it knows, inside the timed sample.
enum class Reset : uint8_t {
  kNever,
  kOnce,
  kRecreateEachTick,
  kReloadEachTick
};

struct PlayerMove {
  int player;
  ChunkSquare square;
};

// What happens in one tick besides writes, in this order.
struct Events {
  std::vector<ChunkPos> snapshots;  // These replace the ones held.
  std::vector<ChunkPos> relit;
  std::vector<ChunkPos> unloaded;
  std::vector<Placement> loaded;
  std::vector<PlayerMove> moves;
};

// The load on a running server, which makes up its own moves and writes.
struct ServerLoad {
  int players = 0;
  // If false, the tick thread also prepares the chunks that arrive.
  bool has_loader = true;
  int random_writes = 0;              // In each tick, besides the digging.
  std::vector<StateId> written = {};  // What those writes draw from.
};

// One workload on one scene, prepared in full before any timing. Every design
// replays the same one.
struct Script {
  const Scene* scene;
  int ticks;
  Job job;
  Reset reset;
  // The scene's facts, and an equal copy elsewhere in memory. `reload`
  // alternates between them.
  std::array<Facts, 2> facts;
  std::vector<Placement> chunks;
  std::vector<ChunkSquare> players;

  int speed = 3;
  bool handlers_edit = false;
  // Writes that are made before the selector, and not timed.
  std::vector<BlockWrite> earlier_writes = {};
  // Each tick's writes. The list starts over if there are more ticks.
  std::vector<std::vector<BlockWrite>> writes = {};
  bool batches_writes = false;      // A tick's writes go in one call.
  std::vector<Events> events = {};  // By tick, or empty.
  ServerLoad server = {};

  // True if a design needs a fresh copy of the scene for each sample.
  bool changes_scene() const {
    return handlers_edit || !writes.empty() || !events.empty();
  }
};

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SCRIPT_H_
