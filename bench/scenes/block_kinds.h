// What the modelled server's handlers know of each block state.
//
// These lists are kept apart from the library's rest rules on purpose: the
// audit checks the rules against handlers that share nothing with them.

#ifndef RANDOMTICK_BENCH_SCENES_BLOCK_KINDS_H_
#define RANDOMTICK_BENCH_SCENES_BLOCK_KINDS_H_

#include <cstdint>
#include <vector>

#include "randomtick/resources/registry.h"

namespace randomtick::bench {

// A state may be of several kinds, so each is a bit.
enum BlockKind : uint16_t {
  // Blocks whose random tick is modelled.
  kSpreads = 1 << 0,  // Grass and mycelium.
  kLava = 1 << 1,
  kNylium = 1 << 2,
  kMelts = 1 << 3,  // Snow and ice.
  kDripstone = 1 << 4,
  kPointsDown = 1 << 5,
  kGrowsInWater = 1 << 6,  // Kelp.
  kGrowsInAir = 1 << 7,    // Sugar cane and cactus.

  // What those look for around them.
  kAir = 1 << 8,
  kDirt = 1 << 9,
  kWater = 1 << 10,      // The block itself, still or flowing.
  kFullFluid = 1 << 11,  // The cell is full of water or lava.
  kShades = 1 << 12,     // Occludes the block below, and is not 1 snow layer.
  kBurns = 1 << 13,      // Lava sets it on fire.
  kBright = 1 << 14,     // Melts snow or ice next to it.
  kIce = 1 << 15,        // Distinguishes ice from snow within kMelts.
};

// The kinds of every state, by id. A mod's block lets light through and burns.
std::vector<uint16_t> FindBlockKinds(const BlockRegistry& registry);

}  // namespace randomtick::bench

#endif  // RANDOMTICK_BENCH_SCENES_BLOCK_KINDS_H_
