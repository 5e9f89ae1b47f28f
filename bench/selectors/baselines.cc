#include "randomtick/bench/selectors/baselines.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "randomtick/bench/design.h"
#include "randomtick/bench/models/blocks.h"
#include "randomtick/bench/models/chunk_store.h"
#include "randomtick/bench/models/model_chunk.h"
#include "randomtick/bench/models/model_pickers.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/selectors/replay.h"
#include "randomtick/bench/workloads.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/selection.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::bench {
namespace {

// A store whose sections' counts or lists are kept up through every change.
template <class StoredSection>
class ModelEngine {
 public:
  explicit ModelEngine(const Script& script)
      : store_(script),
        height_(script.scene->height),
        flags_(script.facts[0].table()) {}

  void Recreate() {
    for (const auto& chunk : store_.all()) chunk->Recount(flags_);
  }
  void SetFacts(const Facts& facts) {
    flags_ = facts.table();
    Recreate();
  }

  void Write(BlockPos pos, StateId state) {
    store_.Write({pos, state}, KeepCounts());
  }
  void WriteBatch(std::span<const BlockWrite> writes) {
    store_.WriteBatch(writes, KeepCounts());
  }
  StateId Read(BlockPos pos) const {
    return store_.At(ChunkOf(pos))
        .sections[height_.SectionAt(pos.y)]
        ->blocks.Get(CellOf(pos));
  }

  void Relight(ChunkPos pos) { store_.At(pos).lit = true; }
  // Counting is part of building, as it is for the library's chunks.
  void Prebuild(Placement chunk) { store_.Prebuild(chunk).Recount(flags_); }
  void Load(ChunkPos /*pos*/) { store_.LoadNext(); }
  void Unload(ChunkPos pos) { store_.Unload(pos); }
  void Move(int player, ChunkSquare square) { store_.Move(player, square); }

 protected:
  ChunkStore<StoredSection> store_;
  WorldHeight height_;
  const uint8_t* flags_;

 private:
  auto KeepCounts() const {
    return [flags = flags_](ModelChunk<StoredSection>& chunk, int section,
                            BlockWrite write, StateId before) {
      const bool ticks = flags[write.state] != 0;
      if (ticks != (flags[before] != 0))
        chunk.CellChanged(section, CellOf(write.pos), ticks);
    };
  }
};

// Visits every chunk on every tick, for its mask or for its sections' counts.
template <class Blocks, bool kMasked>
class CountingSelector : public ModelEngine<CountedSection<Blocks>> {
 public:
  using ModelEngine<CountedSection<Blocks>>::ModelEngine;

  SelectionReader Select() {
    SelectionReader reader;
    for (const auto& chunk : this->store_.ticking()) {
      if (!chunk->lit) continue;
      uint64_t mask = kMasked ? chunk->mask : 0;
      if constexpr (!kMasked) {
        for (size_t i = chunk->sections.size(); i-- > 0;)
          mask = 2 * mask + uint64_t{chunk->sections[i]->ticking > 0};
      }
      reader.ReadPosition(chunk->pos);
      reader.ReadMask(mask);
    }
    return reader;
  }

  uint64_t Digest() {
    uint64_t digest = 0;
    for (const auto& chunk : this->store_.ticking()) {
      std::vector<int> sections;
      chunk->template ForEachEligible<kMasked>(
          [&](int index) { sections.push_back(index); });
      digest += DigestOf(chunk->pos, sections);
    }
    return digest;
  }
};

template <class StoredSection, class Picker>
class PickingEngine : public ModelEngine<StoredSection> {
 public:
  using ModelEngine<StoredSection>::ModelEngine;

  void Seed(uint64_t seed) { picker_.Seed(seed); }
  template <class Handler>
  void Pick(int speed, Handler& handler) {
    picker_.Pick(this->store_.ticking(), {this->height_, this->flags_, speed},
                 handler);
  }
  void Index(size_t slot) {
    this->store_.ticking()[slot]->Recount(this->flags_);
  }

 private:
  Picker picker_;
};

bool Fits(const Workload& workload, const Scene& scene) {
  return workload.name != "snapshots" &&
         scene.height.sections() <= kMaxModelSections;
}

bool FitsCubes(const Workload& workload, const Scene& scene) {
  return Fits(workload, scene) && scene.facts.size() <= CubeBlocks::kMaxStates;
}

// Recounting every block on every tick takes milliseconds and shows nothing.
bool FitsWithoutRecounts(const Workload& workload, const Scene& scene) {
  return Fits(workload, scene) && workload.reset <= Reset::kOnce;
}

template <class StoredSection, class Picker>
constexpr auto kPicking = Replay<PickingEngine<StoredSection, Picker>>::Make;

constexpr auto kDesigns = std::to_array<Design>({
    {"vanilla_counters", Promise::kSelection, true,
     Replay<CountingSelector<PackedBlocks, false>>::Make, FitsWithoutRecounts},
    {"steel_masks", Promise::kSelection, true,
     Replay<CountingSelector<CubeBlocks, true>>::Make, FitsCubes},
    {"vanilla", Promise::kSequence, true,
     kPicking<CountedSection<PackedBlocks>, ProbingPicker<false>>, Fits},
    {"steel", Promise::kSequence, true,
     kPicking<CountedSection<CubeBlocks>, ProbingPicker<true>>, FitsCubes},
    {"paper", Promise::kLaw, true, kPicking<ListedSection, PaperPicker<false>>,
     Fits},
    {"paper_masked", Promise::kLaw, true,
     kPicking<ListedSection, PaperPicker<true>>, Fits},
    {"leaf", Promise::kMean, true, kPicking<ListedSection, LeafPicker>, Fits},
});

}  // namespace

std::span<const Design> BaselineDesigns() { return kDesigns; }

SelectionReader ReadSelection(const Selection& selection) {
  SelectionReader reader;
  for (const ChunkPos& pos : selection.positions()) reader.ReadPosition(pos);
  for (const uint32_t word : selection.mask_words()) reader.ReadMask(word);
  return reader;
}

}  // namespace randomtick::bench
