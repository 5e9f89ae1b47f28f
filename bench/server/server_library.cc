#include "randomtick/bench/server/server_library.h"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "randomtick/bench/design.h"
#include "randomtick/bench/models/model_chunk.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/selectors/library_engine.h"
#include "randomtick/bench/server/handlers.h"
#include "randomtick/bench/server/level.h"
#include "randomtick/bench/server/server.h"
#include "randomtick/selection/examine.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracker.h"

namespace randomtick::bench {
namespace {

enum class Resting : uint8_t { kOff, kOn, kAudited };

template <class Picker>
class LibraryDesign final : public ServerDesign {
 public:
  LibraryDesign(const Script& script, Level& /*level*/, Resting resting)
      : tracker_(script.scene->height, script.facts[0]), picker_(tracker_, 0) {
    if (resting != Resting::kOff)
      tracker_.SetRestRules(script.scene->rest_rules);
    if constexpr (std::same_as<Picker, SampledPicker>)
      picker_.SetAudit(resting == Resting::kAudited);
    // With no loader, the tracker reads each chunk when a pass first needs it.
    if (script.server.has_loader) examiner_ = tracker_.examiner();
  }

  void Prepare(Chunks chunks) override {
    if (!examiner_.has_value()) return;
    for (const Level::Chunk* chunk : chunks) {
      const auto view = [&](int section) {
        return chunk->sections[section]->blocks.view();
      };
      examined_.push_back(examiner_->Examine(view).value());
    }
  }

  void Loaded(Chunks chunks) override {
    for (size_t i = 0; i < chunks.size(); ++i) {
      const Arrival arrival = {.ticking = false, .handle = chunks[i]};
      Check(examined_.empty() ? tracker_.ChunkLoaded(chunks[i]->pos, arrival)
                              : tracker_.ChunkLoaded(
                                    chunks[i]->pos,
                                    std::exchange(examined_[i], {}), arrival));
    }
    examined_.clear();
  }

  void TickingChanged(Chunks chunks) override {
    for (const Level::Chunk* chunk : chunks)
      Check(tracker_.SetTicking(chunk->pos, chunk->ticking_slot >= 0));
  }

  void Unloading(Chunks chunks) override {
    for (const Level::Chunk* chunk : chunks)
      Check(tracker_.ChunkUnloaded(chunk->pos));
  }

  void BlocksChanged(std::span<const BlockChange> changes) override {
    for (const BlockChange& change : changes)
      tracker_.BlockChanged(change.pos, change.before, change.after);
  }

  void Tick(int speed, Handlers& handlers) override {
    Check(picker_.Tick(ModelStorage<ListedSection>(), speed,
                       [&](const TickedBlock& hit) {
                         if (hit.resting) [[unlikely]] {
                           handlers.Audit(hit.pos, hit.state);
                         } else {
                           handlers(hit.pos, hit.state);
                         }
                       }));
  }

 private:
  Tracker tracker_;
  Picker picker_;
  std::optional<Examiner> examiner_;
  std::vector<ExaminedChunk> examined_;  // From Prepare() until Loaded().
};

using Sampled = LibraryDesign<SampledPicker>;

constexpr auto kDesigns = std::to_array<Design>({
    InServer<Sampled, Resting::kOn>({"resting", Promise::kEffects}),
    InServer<Sampled, Resting::kOff>({"sampled", Promise::kLaw}),
    InServer<LibraryDesign<SequencePicker>, Resting::kOff>(
        {"sequence", Promise::kSequence}),
    // It delivers every hit, so their number is checked too.
    InServer<Sampled, Resting::kAudited>({.name = "resting_audit",
                                          .promise = Promise::kLaw,
                                          .in_default_run = false,
                                          .is_audit = true}),
});

}  // namespace

std::span<const Design> ServerLibraryDesigns() { return kDesigns; }

}  // namespace randomtick::bench
