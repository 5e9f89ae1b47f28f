#ifndef RANDOMTICK_TESTS_SUPPORT_GAME_HANDLERS_H_
#define RANDOMTICK_TESTS_SUPPORT_GAME_HANDLERS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "randomtick/base/random.h"
#include "randomtick/resources/registry.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/world.h"

namespace randomtick::test {

// The game's random ticks for the blocks that have built-in rest rules, written
// plainly and without those rules. It knows only the blocks of Palette(). The
// sky is bright, and light from blocks passes through everything.
class GameHandlers {
 public:
  GameHandlers(const BlockRegistry& registry, World& world, uint64_t seed);

  // The states that it knows, by name.
  static std::vector<std::string_view> Palette();

  StateId Id(std::string_view name) const {
    return registry_.Parse(name).value();
  }

  // Ticks a block, and its fluid. Returns true if that did anything.
  bool Tick(BlockPos pos);

 private:
  // Air outside the world.
  StateId At(BlockPos pos) const { return world_.GetBlock(pos).value_or(0); }
  bool Has(int traits, BlockPos pos, int dy = 0) const;
  bool Set(BlockPos pos, std::string_view name);
  int Between(int low, int high) {
    return low + static_cast<int>(random_.Below(high - low + 1));
  }
  int BlockLight(BlockPos pos) const;
  bool CanGrassSurvive(BlockPos pos) const;
  bool Spread(BlockPos pos);
  bool Ignite(BlockPos pos);

  const BlockRegistry& registry_;
  World& world_;
  internal::Random random_;
  std::vector<int> traits_;  // By state.
  std::vector<int> light_;
};

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_GAME_HANDLERS_H_
