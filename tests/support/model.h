// The plain-array model of a world that everything is compared with.

#ifndef RANDOMTICK_TESTS_SUPPORT_MODEL_H_
#define RANDOMTICK_TESTS_SUPPORT_MODEL_H_

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/scan.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::test {

using Cells = std::array<StateId, kSectionCells>;

struct ModelChunk {
  std::vector<std::shared_ptr<const Cells>> sections;
  bool lit = true;
};

struct Change {
  enum class Kind : uint8_t {
    kWrite,
    kReplaceSection,
    kLoad,
    kUnload,
    kLight,
    kMovePlayer,
    kRemovePlayer,
    kForce,
    kFacts,
    kRules
  };
  // When an engine sends its notifications.
  enum class Timing : uint8_t { kOnTime, kTwice, kLate };

  Kind kind = Kind::kWrite;
  ChunkPos pos;
  int section = 0;
  std::vector<std::pair<int, StateId>> writes;  // Cells and their new states.
  ModelChunk chunk;  // For kReplaceSection, just that section.
  bool flag = false;
  int player = 0;
  int distance = 0;
  const Facts* facts = nullptr;
  const std::optional<RestRules>* rules = nullptr;
  Timing timing = Timing::kOnTime;
  bool is_queued = false;     // Its notifications go through the queue.
  bool omits_before = false;  // Its writes are reported without the old state.
};

class Model {
 public:
  Model(WorldHeight height, Facts facts)
      : height_(height), facts_(std::move(facts)) {}

  WorldHeight height() const { return height_; }
  const Facts& facts() const { return facts_; }
  const std::map<ChunkPos, ModelChunk>& chunks() const { return chunks_; }
  const Cells& cells(ChunkPos pos, int section) const {
    return *chunks_.at(pos).sections[section];
  }

  // False if the change needs a chunk that is not loaded.
  bool Apply(const Change& change);

  bool Ticks(ChunkPos pos) const;
  std::vector<ChunkPos> GetTickingChunks() const;
  bool IsEligible(ChunkPos pos, int section) const;
  // True if a ticking chunk holds a state id that is out of range.
  bool HasUnknownState() const;

  // The oracle, which reads every cell. Sorted by position.
  std::vector<ScannedChunk> Select() const;

 private:
  WorldHeight height_;
  Facts facts_;
  std::map<ChunkPos, ModelChunk> chunks_;
  std::map<int, ChunkSquare> players_;
  std::map<ChunkPos, bool> forced_;
};

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_MODEL_H_
