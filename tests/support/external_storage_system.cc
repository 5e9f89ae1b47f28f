#include "randomtick/tests/support/external_storage_system.h"

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/examine.h"
#include "randomtick/selection/notifier.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/tests/support/comparison.h"
#include "randomtick/tests/support/external_storage.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/tests/support/system_under_test.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

using enum Change::Kind;

class ExternalStorageSystem final : public SystemUnderTest {
 public:
  ExternalStorageSystem(const Model& model, Shape shape, bool with_pickers)
      : SystemUnderTest(model),
        shape_(shape),
        tracker_(model.height(), model.facts()) {
    if (!with_pickers) return;
    sequence_ = std::make_unique<SequencePicker>(tracker_, 0);
    sampled_ = std::make_unique<SampledPicker>(tracker_, 0);
  }

  absl::Status Apply(const Change& change) override {
    const bool was_loaded = model_.chunks().contains(change.pos);
    Cells cells =
        was_loaded ? model_.cells(change.pos, change.section) : Cells();
    if (!model_.Apply(change)) return absl::OkStatus();
    Notifier& notifier = GetNotifier(change);
    // All sections' memory goes with a chunk; one section's on a write.
    std::erase_if(encoded_, [&](const auto& entry) {
      return entry.first.first == change.pos &&
             (change.kind != kWrite || entry.first.second == change.section);
    });
    if (change.kind == kWrite) {
      ABSL_RETURN_IF_ERROR(SendWrites(change, cells));
    }
    if (change.kind == kReplaceSection) {
      const absl::StatusOr<ExaminedSection> examined =
          Examine(ViewOf(change.pos, change.section), model_.facts());
      ABSL_RETURN_IF_ERROR(
          change.flag && examined.ok()
              ? notifier.SectionReplaced(change.pos, change.section, *examined)
              : notifier.SectionReplaced(change.pos, change.section));
    }
    if (change.kind == kLoad) {
      ABSL_RETURN_IF_ERROR(SendChunk(change));
    }
    if (change.kind == kRules) tracker_.SetRestRules(*change.rules);
    if (change.kind == kUnload) {
      ABSL_RETURN_IF_ERROR(notifier.ChunkUnloaded(change.pos));
    }
    if (change.kind == kFacts) tracker_.SetFacts(*change.facts);
    for (const auto& [pos, chunk] : model_.chunks())
      ABSL_RETURN_IF_ERROR(notifier.SetTicking(pos, model_.Ticks(pos)));
    return absl::OkStatus();
  }

  absl::Status Check(const Expected& expected) override {
    tracker_.ApplyQueuedNotifications();  // For order().
    ABSL_RETURN_IF_ERROR(watch_.Check(
        "the tracker", [&] { return tracker_.Select(blocks_); }, expected,
        order()));
    return has_pickers() ? RunCheck() : absl::OkStatus();
  }

  std::span<const ChunkPos> order() const override {
    return tracker_.ticking_chunks();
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
    return before.has_value()
               ? sequence_->Tick(blocks_, speed, handler, *before, chunks)
               : sequence_->Tick(blocks_, speed, handler, chunks);
  }
  absl::Status TickSampled(int speed, Handler handler) override {
    return sampled_->Tick(blocks_, speed, handler);
  }

  absl::Status RunCheck() {
    return VerifyCheckResult(
        CheckTracker(tracker_, blocks_, model_.GetTickingChunks()));
  }

  Notifier& GetNotifier(const Change& change) {
    return change.is_queued ? static_cast<Notifier&>(queue_) : tracker_;
  }

  // `cells` are those before the change.
  absl::Status SendWrites(const Change& change, Cells cells) {
    if (change.timing == Change::Timing::kLate) {
      // The check has every index read the section.
      ABSL_RETURN_IF_ERROR(
          tracker_.SectionReplaced(change.pos, change.section));
      ABSL_RETURN_IF_ERROR(RunCheck());
    }
    for (const auto& [cell, state] : change.writes) {
      const BlockPos pos =
          model_.height().BlockAt(change.pos, change.section, cell);
      const StateId before = std::exchange(cells[cell], state);
      for (int i = change.timing == Change::Timing::kTwice ? 2 : 1; i > 0;
           --i) {
        if (change.omits_before) {
          GetNotifier(change).BlockChanged(pos, state);
        } else if (change.is_queued) {
          queue_.BlockChanged(pos, before, state);
        } else {
          tracker_.BlockChanged(pos, before, state);
        }
      }
    }
    return absl::OkStatus();
  }

  absl::Status SendChunk(const Change& change) {
    Notifier& notifier = GetNotifier(change);
    // Each load has a new handle, and ASan sees any use of the old one.
    handles_[change.pos] = std::make_unique<ChunkPos>(change.pos);
    Arrival arrival = {model_.Ticks(change.pos), handles_[change.pos].get()};
    if (change.timing == Change::Timing::kLate) {
      ABSL_RETURN_IF_ERROR(notifier.SetTicking(change.pos, *arrival.ticking));
      arrival.ticking.reset();
    }
    absl::StatusOr<ExaminedChunk> examined = tracker_.examiner().Examine(
        [&](int section) { return ViewOf(change.pos, section); });
    ABSL_RETURN_IF_ERROR(
        change.flag && examined.ok()
            ? notifier.ChunkLoaded(change.pos, *std::move(examined), arrival)
            : notifier.ChunkLoaded(change.pos, arrival));
    return Require(
        change.is_queued || std::ranges::contains(order(), change.pos) ==
                                model_.Ticks(change.pos),
        "a chunk is wrong about ticking once it has loaded");
  }

  AnyView ViewOf(ChunkPos pos, int section) {
    return encoded_
        .try_emplace({pos, section}, model_.cells(pos, section), shape_)
        .first->second.view();
  }

  Shape shape_;
  std::map<std::pair<ChunkPos, int>, EncodedSection> encoded_;
  std::map<ChunkPos, std::unique_ptr<ChunkPos>> handles_;
  std::function<AnyView(ChunkPos, int, void*)> blocks_ =
      [this](ChunkPos /*pos*/, int section, void* handle) {
        return ViewOf(*static_cast<ChunkPos*>(handle), section);
      };
  Tracker tracker_;
  NotificationQueue queue_ = tracker_.queue();
  std::unique_ptr<SequencePicker> sequence_;
  std::unique_ptr<SampledPicker> sampled_;
  SelectionWatch watch_;
};

}  // namespace

std::unique_ptr<SystemUnderTest> MakeExternalStorageSystem(const Model& model,
                                                           Shape shape,
                                                           bool with_pickers) {
  return std::make_unique<ExternalStorageSystem>(model, shape, with_pickers);
}

}  // namespace randomtick::test
