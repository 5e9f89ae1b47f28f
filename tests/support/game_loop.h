// A plain transcription of the game's loop, over the model. It records what it
// did, so that pickers can be held to the same.

#ifndef RANDOMTICK_TESTS_SUPPORT_GAME_LOOP_H_
#define RANDOMTICK_TESTS_SUPPORT_GAME_LOOP_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "randomtick/selection/hit.h"
#include "randomtick/tests/support/change_maker.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/world/position.h"

namespace randomtick::test {

struct RecordedPass {
  enum class End : uint8_t { kFinished, kStopped, kThrew, kFailed };

  // One call of the handler, or of the callback before a chunk.
  struct Turn {
    std::optional<TickedBlock> hit;
    ChunkPos chunk;
    std::optional<Change> change;
    int own_draws = 0;
  };

  int speed = 0;
  uint64_t seed = 0;
  bool has_callback = false;
  std::vector<ChunkPos> order;
  uint32_t first_value = 0;  // Of the generator.
  uint32_t last_value = 0;
  std::vector<Turn> turns;
  End end = End::kFinished;  // kStopped and kThrew are the last turn's doing.
};

// Chooses a speed and handlers from `seed`, and plays one pass on `model`.
RecordedPass PlayGameLoop(Model& model, const ChangeMaker& maker,
                          std::vector<ChunkPos> order, uint64_t seed);

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_GAME_LOOP_H_
