#ifndef RANDOMTICK_BENCH_SCENES_SCENE_H_
#define RANDOMTICK_BENCH_SCENES_SCENE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::bench {

// A chunk that holds the blocks of one of a scene's columns.
struct Placement {
  ChunkPos pos;
  int column;
};

// The states that workloads write.
struct KnownStates {
  std::vector<StateId> inert;  // All that do not tick, in order.
  StateId air = 0;
  StateId grass = 0;
  StateId dirt = 0;
  std::array<StateId, 8> wheat = {};  // By age.
};

// What a scene's columns hold, on average.
struct SceneCounts {
  double uniform_share = 0;      // Of the sections, those with one state.
  double eligible_sections = 0;  // In a chunk.
  double ticking_blocks = 0;     // In a chunk.
  int most_ticking_blocks = 0;   // In any one chunk.
};

// The blocks that every design starts from. Each design copies them.
//
// A "column" is one chunk's blocks without a position. Many chunks may hold the
// same column, which keeps a large scene small until a design copies it.
struct Scene {
  // A scene with one player at `square`, and no blocks yet.
  static absl::StatusOr<Scene> Create(std::string name, std::string description,
                                      const StateCatalog& catalog,
                                      WorldHeight height, ChunkSquare square);

  // Lays the scene side by side, until there are `copies` of it.
  void Repeat(int copies);

  SceneCounts Count() const;

  std::string name;
  std::string description;
  WorldHeight height;
  Facts facts;
  RestRules rest_rules;
  KnownStates states;
  std::vector<uint16_t> kinds;  // By state; see block_kinds.h.
  std::vector<ChunkSquare> players;
  std::vector<Chunk> columns = {};
  std::vector<Placement> chunks = {};
};

// A copy that shares no blocks with `chunk`.
Chunk DeepCopy(const Chunk& chunk);

// The bytes of a chunk in the game's layout: four for each palette entry, and
// the packed words of indices.
size_t GameLayoutBytes(const Chunk& chunk);

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SCENES_SCENE_H_
