#include "randomtick/tests/support/world_system.h"

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "randomtick/selection/cached.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/scan.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/tests/support/comparison.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/tests/support/system_under_test.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/world.h"

namespace randomtick::test {
namespace {

using enum Change::Kind;

class WorldSystem final : public SystemUnderTest {
 public:
  WorldSystem(const Model& model, bool with_pickers)
      : SystemUnderTest(model),
        world_(model.height()),
        cached_(world_, model.facts()),
        tracked_(world_, model.facts()) {
    if (!with_pickers) return;
    sequence_ = std::make_unique<WorldPicker<SequencePicker>>(tracked_, 0);
    sampled_ = std::make_unique<WorldPicker<SampledPicker>>(tracked_, 0);
  }

  absl::Status Apply(const Change& change) override {
    const bool valid = model_.Apply(change);
    return Require(ApplyToWorld(change).ok() == valid,
                   "the world is wrong about rejecting a change");
  }

  absl::Status Check(const Expected& expected) override {
    ABSL_RETURN_IF_ERROR(
        Compare("scan", Scan(world_, model_.facts()), expected, order()));
    ABSL_RETURN_IF_ERROR(watches_[0].Check(
        "cached", [&] { return cached_.Select(); }, expected, order()));
    ABSL_RETURN_IF_ERROR(watches_[1].Check(
        "tracked", [&] { return tracked_.Select(); }, expected, order()));
    // A second selector joins late, and lets changes pile up.
    if (++checks_ % 15 == 2)
      late_ = std::make_unique<TrackedSelector>(world_, model_.facts());
    if (late_ != nullptr && checks_ % 5 == 0) {
      ABSL_RETURN_IF_ERROR(SelectionWatch().Check(
          "a late tracked", [&] { return late_->Select(); }, expected,
          order()));
    }
    if (!has_pickers()) return absl::OkStatus();
    return VerifyCheckResult(CheckTracker(tracked_.tracker(), tracked_.blocks(),
                                          model_.GetTickingChunks()));
  }

  absl::Status Snapshot(ChunkPos pos) override {
    if (const auto held = snapshots_.extract(pos)) {
      const auto& [snapshot, expected] = held.mapped();
      bool same = snapshot->lit() == expected.lit;
      for (size_t section = 0; section < expected.sections.size(); ++section) {
        for (int cell = 0; cell < kSectionCells; ++cell)
          same &= snapshot->sections()[section].Get(cell) ==
                  (*expected.sections[section])[cell];
      }
      return Require(same, "a snapshot changed");
    }
    if (model_.chunks().contains(pos))
      snapshots_[pos] = {world_.Snapshot(pos), model_.chunks().at(pos)};
    return absl::OkStatus();
  }

  std::span<const ChunkPos> order() const override {
    return world_.ticking_positions();
  }

 private:
  bool has_pickers() const override { return sequence_ != nullptr; }
  PositionGenerator& SeedSequence(uint64_t seed) override {
    sequence_->Seed(seed);
    return sequence_->generator();
  }
  absl::Status TickSequence(int speed, Handler handler,
                            std::optional<BeforeChunk> before,
                            SequencePicker::Order chunks) override {
    return before.has_value() ? sequence_->Tick(speed, handler, *before, chunks)
                              : sequence_->Tick(speed, handler, chunks);
  }
  absl::Status TickSampled(int speed, Handler handler) override {
    return sampled_->Tick(speed, handler);
  }

  static Chunk MakeChunk(const ModelChunk& from) {
    std::vector<Section> sections;
    sections.reserve(from.sections.size());
    for (size_t i = 0; i < from.sections.size(); ++i) {
      sections.push_back(i > 0 && from.sections[i] == from.sections[i - 1]
                             ? sections.back()
                             : Section::FromCells(*from.sections[i]));
    }
    return Chunk(std::move(sections), from.lit);
  }

  absl::Status ApplyToWorld(const Change& change) {
    std::vector<BlockWrite> writes;
    writes.reserve(change.writes.size());
    for (const auto& [cell, state] : change.writes)
      writes.push_back(
          {world_.height().BlockAt(change.pos, change.section, cell), state});
    if (change.kind == kWrite && change.flag) return world_.SetBlocks(writes);
    for (const auto [pos, state] : writes) {
      ABSL_RETURN_IF_ERROR(world_.SetBlock(pos, state));
    }
    if (change.kind == kRules) tracked_.SetRestRules(*change.rules);
    if (change.kind == kReplaceSection)
      return world_.ReplaceSection(
          change.pos, change.section,
          Section::FromCells(*change.chunk.sections[0]));
    if (change.kind == kLoad)
      return world_.Load(change.pos, MakeChunk(change.chunk));
    if (change.kind == kUnload) return world_.Unload(change.pos);
    if (change.kind == kLight)
      return world_.UpdateLight(change.pos, change.flag);
    if (change.kind == kMovePlayer)
      return world_.SetPlayer(change.player, {change.pos, change.distance});
    if (change.kind == kRemovePlayer) world_.RemovePlayer(change.player);
    if (change.kind == kForce) world_.SetForced(change.pos, change.flag);
    if (change.kind == kFacts) {
      cached_.SetFacts(*change.facts);
      tracked_.SetFacts(*change.facts);
      if (late_ != nullptr) late_->SetFacts(*change.facts);
    }
    return absl::OkStatus();
  }

  World world_;
  CachedSelector cached_;
  TrackedSelector tracked_;
  std::unique_ptr<TrackedSelector> late_;
  std::unique_ptr<WorldPicker<SequencePicker>> sequence_;
  std::unique_ptr<WorldPicker<SampledPicker>> sampled_;
  std::array<SelectionWatch, 2> watches_;
  std::map<ChunkPos, std::pair<Arc<Chunk>, ModelChunk>> snapshots_;
  int checks_ = 0;
};

}  // namespace

std::unique_ptr<SystemUnderTest> MakeWorldSystem(const Model& model,
                                                 bool with_pickers) {
  return std::make_unique<WorldSystem>(model, with_pickers);
}

}  // namespace randomtick::test
