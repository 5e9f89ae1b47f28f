#ifndef RANDOMTICK_TESTS_SUPPORT_CHANGE_MAKER_H_
#define RANDOMTICK_TESTS_SUPPORT_CHANGE_MAKER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "randomtick/base/random.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {

// Turns arbitrary numbers into changes to a small world. Smaller numbers give
// simpler changes, so that failing histories shrink well.
class ChangeMaker {
 public:
  static constexpr uint32_t kKinds = 21;
  // Neighbours across the axes, and both corners of the game's world.
  static constexpr auto kPositions =
      std::to_array<ChunkPos>({{0, 0},
                               {-1, 0},
                               {0, -1},
                               {2, 1},
                               {1874999, 1874999},
                               {-1875000, -1875000}});

  ChangeMaker(WorldHeight height, StateId max_state);

  const Facts& first_facts() const { return facts_[0]; }

  Change Make(uint32_t kind, uint32_t position_index, uint32_t seed) const;
  // A write at or near a cell, for handlers.
  Change WriteNear(ChunkPos pos, int section, int cell,
                   internal::Random& random) const;

 private:
  StateId AnyState(internal::Random& random) const;
  int AnySection(internal::Random& random) const;
  std::shared_ptr<const Cells> AnyCells(internal::Random& random) const;
  void AddBurst(Change& change, internal::Random& random) const;

  WorldHeight height_;
  StateId max_state_;
  std::vector<Facts> facts_;
  std::vector<std::optional<RestRules>> rules_;
};

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_CHANGE_MAKER_H_
