#ifndef RANDOMTICK_SELECTION_SCAN_H_
#define RANDOMTICK_SELECTION_SCAN_H_

#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/resources/facts.h"
#include "randomtick/world/position.h"
#include "randomtick/world/world.h"

namespace randomtick {

struct ScannedChunk {
  ChunkPos pos;
  std::vector<int> sections;  // The eligible ones, from the bottom up.

  friend bool operator==(const ScannedChunk&, const ScannedChunk&) = default;
};

// The plain reference: reads every palette of every ticking chunk, and keeps
// nothing between calls. Fails if a block's state id is out of range.
absl::StatusOr<std::vector<ScannedChunk>> Scan(const World& world,
                                               const Facts& facts);

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_SCAN_H_
