#include "randomtick/bench/server/handlers.h"

#include <cstdint>

#include "randomtick/bench/scenes/block_kinds.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {
namespace {

// Grass dies below these.
constexpr int kSmothers = kShades | kFullFluid;

// Whether nylium dies below a state of `kinds`. Unlike grass, it dies below one
// snow layer and survives below fluids.
constexpr bool KillsNylium(int kinds) {
  return (kinds & kShades) != 0 || (kinds & (kMelts | kIce)) == kMelts;
}

}  // namespace

inline bool Handlers::Is(int kinds, BlockPos pos, int dx, int dy, int dz) {
  return (kinds_[level_.Get({pos.x + dx, pos.y + dy, pos.z + dz})] & kinds) !=
         0;
}

inline int Handlers::Between(int low, int high) {
  return low + static_cast<int>(random_.Below(high - low + 1));
}

inline bool Handlers::IsBesideFuel(BlockPos pos) {
  return Is(kBurns, pos, 0, -1, 0) || Is(kBurns, pos, 0, 1, 0) ||
         Is(kBurns, pos, 0, 0, -1) || Is(kBurns, pos, 0, 0, 1) ||
         Is(kBurns, pos, -1, 0, 0) || Is(kBurns, pos, 1, 0, 0);
}

// Grass dies, or tries four cells nearby for dirt that it could live on.
inline bool Handlers::Spread(BlockPos pos) {
  if (Is(kSmothers, pos, 0, 1, 0)) return true;
  bool spreads = false;
  for (int i = 0; i < 4; ++i) {
    const BlockPos to = {pos.x + Between(-1, 1), pos.y + Between(-3, 1),
                         pos.z + Between(-1, 1)};
    spreads |= Is(kDirt, to) && !Is(kSmothers | kWater, to, 0, 1, 0);
  }
  return spreads;
}

// Lava tries three cells at its own height, or sends a spark one or two up.
inline bool Handlers::Ignite(BlockPos pos) {
  const int steps = Between(0, 2);
  bool ignites = false;
  for (int i = 0; steps == 0 && i < 3; ++i) {
    const BlockPos to = {pos.x + Between(-1, 1), pos.y, pos.z + Between(-1, 1)};
    ignites |= Is(kAir, to, 0, 1, 0) && Is(kBurns, to);
  }
  for (int i = 0; i < steps; ++i) {
    pos = {pos.x + Between(-1, 1), pos.y + 1, pos.z + Between(-1, 1)};
    const uint16_t kinds = kinds_[level_.Get(pos)];
    if ((kinds & kShades) != 0) return false;
    if ((kinds & kAir) != 0 && IsBesideFuel(pos)) return true;
  }
  return ignites;
}

inline bool Handlers::Tick(BlockPos pos, StateId state) {
  const auto is = [kinds = kinds_[state]](int kind) {
    return (kinds & kind) != 0;
  };
  if (is(kSpreads)) return Spread(pos);
  if (is(kLava)) {
    // It ticks once as a block, and once as a fluid.
    const bool as_block = Ignite(pos);
    return Ignite(pos) || as_block;
  }
  if (is(kNylium))
    return KillsNylium(kinds_[level_.Get({pos.x, pos.y + 1, pos.z})]);
  // This one read stands for reading the light.
  if (is(kMelts)) return Is(kBright, pos, 0, 1, 0);
  // Only the root of a stalactite acts.
  if (is(kDripstone)) return is(kPointsDown) && !Is(kDripstone, pos, 0, 1, 0);
  if (is(kGrowsInWater)) return Is(kWater, pos, 0, 1, 0);
  if (is(kGrowsInAir)) return Is(kAir, pos, 0, 1, 0);
  // Any other block looks up and down, and always may act.
  open_sides_ += int{Is(kAir, pos, 0, 1, 0)} + int{Is(kAir, pos, 0, -1, 0)};
  return true;
}

void Handlers::operator()(BlockPos pos, StateId state) {
  outcome_.AddHit(pos, state);
  outcome_.effects += uint64_t{Tick(pos, state)};
}

void Handlers::Audit(BlockPos pos, StateId state) {
  outcome_.AddHit(pos, state);
  // Enough for grass to try nearly all of its 45 cells.
  for (int i = 0; i < 64; ++i) {
    if (Tick(pos, state)) wrongly_resting_ = {pos, state};
  }
}

}  // namespace randomtick::bench
