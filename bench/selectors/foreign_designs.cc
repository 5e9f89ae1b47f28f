#include "randomtick/bench/selectors/foreign_designs.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "randomtick/bench/design.h"
#include "randomtick/bench/models/blocks.h"
#include "randomtick/bench/models/chunk_store.h"
#include "randomtick/bench/models/model_chunk.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/selectors/baselines.h"
#include "randomtick/bench/selectors/library_engine.h"
#include "randomtick/bench/selectors/replay.h"
#include "randomtick/bench/workloads.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/world/position.h"

namespace randomtick::bench {
namespace {

// A tracker over the models' store, whose own counts go unused.
template <class Blocks>
class ForeignEngine {
 public:
  explicit ForeignEngine(const Script& script)
      : store_(script), scene_(*script.scene) {}

  void Recreate() {
    tracker_ = std::make_unique<Tracker>(scene_.height, scene_.facts);
    for (const auto& chunk : store_.ticking()) Announce(*chunk);
  }

 protected:
  using StoredChunk = ModelChunk<CountedSection<Blocks>>;

  void Announce(StoredChunk& chunk) {
    Check(
        tracker_->ChunkLoaded(chunk.pos, {.ticking = true, .handle = &chunk}));
  }

  ChunkStore<CountedSection<Blocks>> store_;
  ModelStorage<CountedSection<Blocks>> blocks_;
  std::unique_ptr<Tracker> tracker_;

 private:
  const Scene& scene_;
};

template <class Blocks>
class ForeignSelector : public ForeignEngine<Blocks> {
 public:
  using ForeignEngine<Blocks>::ForeignEngine;

  void Write(BlockPos pos, StateId state) {
    this->store_.Write({pos, state}, Notify());
  }
  void WriteBatch(std::span<const BlockWrite> writes) {
    this->store_.WriteBatch(writes, Notify());
  }
  void SetFacts(const Facts& facts) { this->tracker_->SetFacts(facts); }
  SelectionReader Select() {
    return ReadSelection(this->tracker_->Select(this->blocks_).value());
  }
  uint64_t Digest() { return DigestOf(this->tracker_->Select(this->blocks_)); }

 private:
  auto Notify() {
    return [tracker = this->tracker_.get()](auto& /*chunk*/, int /*section*/,
                                            BlockWrite write, StateId before) {
      tracker->BlockChanged(write.pos, before, write.state);
    };
  }
};

template <class Blocks, class Picker>
class ForeignPicker : public ForeignEngine<Blocks> {
 public:
  using ForeignEngine<Blocks>::ForeignEngine;

  void Recreate() {
    ForeignEngine<Blocks>::Recreate();
    picker_ = std::make_unique<Picker>(*this->tracker_, 0);
  }
  void Seed(uint64_t seed) { SeedPicker(*picker_, seed); }
  template <class Handler>
  void Pick(int speed, Handler& handler) {
    Check(picker_->Tick(this->blocks_, speed, Forward(handler)));
  }
  void Index(size_t slot) { this->Announce(*this->store_.ticking()[slot]); }

 private:
  std::unique_ptr<Picker> picker_;
};

// Chunks that come and go, and passes among writes, are timed over an engine's
// own storage by the server.
bool Suits(const Workload& workload, const Scene& /*scene*/) {
  return std::ranges::none_of(
      std::array{"relight", "snapshots", "walk", "crowd", "grow"},
      [&](std::string_view name) { return name == workload.name; });
}

bool SuitsCubes(const Workload& workload, const Scene& scene) {
  return Suits(workload, scene) && scene.facts.size() <= CubeBlocks::kMaxStates;
}

constexpr auto kDesigns = std::to_array<Design>({
    {"tracked_packed", Promise::kSelection, false,
     Replay<ForeignSelector<PackedBlocks>>::Make, Suits},
    {"tracked_plain", Promise::kSelection, false,
     Replay<ForeignSelector<CubeBlocks>>::Make, SuitsCubes,
     /*in_default_run=*/false},
    {"sequence_packed", Promise::kSequence, false,
     Replay<ForeignPicker<PackedBlocks, SequencePicker>>::Make, Suits},
    {"sequence_plain", Promise::kSequence, false,
     Replay<ForeignPicker<CubeBlocks, SequencePicker>>::Make, SuitsCubes},
    {"sampled_packed", Promise::kLaw, false,
     Replay<ForeignPicker<PackedBlocks, SampledPicker>>::Make, Suits},
    {"sampled_plain", Promise::kLaw, false,
     Replay<ForeignPicker<CubeBlocks, SampledPicker>>::Make, SuitsCubes},
});

}  // namespace

std::span<const Design> ForeignDesigns() { return kDesigns; }

}  // namespace randomtick::bench
