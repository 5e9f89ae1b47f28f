#include "randomtick/bench/selectors/world_designs.h"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/base/attributes.h"
#include "absl/log/absl_check.h"
#include "randomtick/base/random.h"
#include "randomtick/bench/design.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/selectors/baselines.h"
#include "randomtick/bench/selectors/library_engine.h"
#include "randomtick/bench/selectors/replay.h"
#include "randomtick/bench/workloads.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/cached.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/scan.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"
#include "randomtick/world/world.h"

namespace randomtick::bench {
namespace {

// The part of an engine that is our World. harness/replay.h lists its calls.
class WorldEngine {
 public:
  explicit WorldEngine(const Script& script)
      : world_(script.scene->height),
        facts_(script.facts[0]),
        scene_(*script.scene) {
    for (size_t player = 0; player < script.players.size(); ++player)
      Move(static_cast<int>(player), script.players[player]);
    for (const auto [pos, column] : script.chunks)
      ABSL_CHECK_OK(world_.Load(pos, DeepCopy(script.scene->columns[column])));
    WriteBatch(script.earlier_writes);
  }

  ABSL_ATTRIBUTE_ALWAYS_INLINE void Write(BlockPos pos, StateId state) {
    Check(world_.SetBlock(pos, state));
  }
  void WriteBatch(std::span<const BlockWrite> writes) {
    Check(world_.SetBlocks(writes));
  }
  StateId Read(BlockPos pos) const { return world_.GetBlock(pos).value(); }
  void Relight(ChunkPos pos) { Check(world_.UpdateLight(pos, /*lit=*/true)); }
  void Prebuild(Placement chunk) {
    built_.emplace_back(DeepCopy(scene_.columns[chunk.column]));
  }
  void Load(ChunkPos pos) {
    Check(world_.Load(pos, std::move(built_.front())));
    built_.pop_front();
  }
  void Unload(ChunkPos pos) { Check(world_.Unload(pos)); }
  void Move(int player, ChunkSquare square) {
    Check(world_.SetPlayer(player, square));
  }
  void Hold(std::span<const ChunkPos> chunks) {
    held_.clear();
    for (const ChunkPos pos : chunks) held_.push_back(world_.Snapshot(pos));
  }

 protected:
  World world_;
  Facts facts_;

 private:
  const Scene& scene_;
  std::deque<Arc<Chunk>> built_;  // In the order that they will load.
  std::vector<Arc<Chunk>> held_;
};

class ScanEngine : public WorldEngine {
 public:
  using WorldEngine::WorldEngine;

  void Recreate() {}
  void SetFacts(const Facts& facts) { facts_ = facts; }
  SelectionReader Select() {
    const std::vector<ScannedChunk> selection = Scan(world_, facts_).value();
    SelectionReader reader;
    for (const ScannedChunk& chunk : selection) {
      reader.ReadPosition(chunk.pos);
      for (const int section : chunk.sections) reader.ReadSection(section);
    }
    return reader;
  }
  uint64_t Digest() {
    const std::vector<ScannedChunk> selection = Scan(world_, facts_).value();
    uint64_t digest = 0;
    for (const ScannedChunk& chunk : selection)
      digest += DigestOf(chunk.pos, chunk.sections);
    return digest;
  }
};

template <class Selector>
class SelectorEngine : public WorldEngine {
 public:
  using WorldEngine::WorldEngine;

  void Recreate() {
    selector_.reset();
    selector_ = std::make_unique<Selector>(world_, facts_);
  }
  void SetFacts(const Facts& facts) { selector_->SetFacts(facts); }
  SelectionReader Select() {
    return ReadSelection(selector_->Select().value());
  }
  uint64_t Digest() { return DigestOf(selector_->Select()); }

 private:
  std::unique_ptr<Selector> selector_;
};

template <class Picker, bool kReplays = false>
class PickerEngine : public WorldEngine {
 public:
  using WorldEngine::WorldEngine;

  void Recreate() {
    selector_ = std::make_unique<TrackedSelector>(world_, facts_);
    picker_ = std::make_unique<WorldPicker<Picker>>(*selector_, 0);
  }
  void Seed(uint64_t seed) {
    SeedPicker(*picker_, seed);
    coin_ = internal::Random(seed);
  }
  template <class Handler>
  void Pick(int speed, Handler& handler) {
    if constexpr (kReplays) {
      // The engine takes the extra draw, so the hits must equal the others'.
      bool extra = coin_.Next() >> 63 != 0;
      Check(picker_->Tick(speed, Forward(handler),
                          [&](ChunkPos, PositionGenerator& generator) {
                            if (std::exchange(extra, false))
                              generator.NextCell();
                          }));
    } else {
      Check(picker_->Tick(speed, Forward(handler)));
    }
  }
  void Index(size_t slot) {
    const ChunkPos pos = selector_->tracker().ticking_chunks()[slot];
    Check(world_.Load(pos, world_.Snapshot(pos)));
  }

 private:
  std::unique_ptr<TrackedSelector> selector_;
  std::unique_ptr<WorldPicker<Picker>> picker_;
  internal::Random coin_{0};
};

bool NotCrowd(const Workload& workload, const Scene& /*scene*/) {
  return workload.name != "crowd";
}
bool OnlyPasses(const Workload& workload, const Scene& /*scene*/) {
  return workload.job == Job::kPick;
}

constexpr auto kDesigns = std::to_array<Design>({
    {"scan", Promise::kSelection, false, Replay<ScanEngine>::Make, NotCrowd},
    {"cached", Promise::kSelection, false,
     Replay<SelectorEngine<CachedSelector>>::Make},
    {"tracked", Promise::kSelection, false,
     Replay<SelectorEngine<TrackedSelector>>::Make},
    {"sequence", Promise::kSequence, false,
     Replay<PickerEngine<SequencePicker>>::Make},
    {"sequence_replay", Promise::kSequence, false,
     Replay<PickerEngine<SequencePicker, true>>::Make, OnlyPasses},
    {"sampled", Promise::kLaw, false,
     Replay<PickerEngine<SampledPicker>>::Make},
});

}  // namespace

std::span<const Design> WorldDesigns() { return kDesigns; }

}  // namespace randomtick::bench
