#include "randomtick/selection/tracker.h"

#include <optional>
#include <span>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/base/error.h"
#include "randomtick/base/status.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/examine.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/notifier.h"
#include "randomtick/selection/selection.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"

namespace randomtick {

Tracker::Tracker(WorldHeight height, Facts facts)
    : Notifier(internal::CreateTracker(height, std::move(facts))),
      core_(static_cast<internal::TrackerCore*>(target_.get())),
      height_(height) {
  UpdateStateClasses();
}

absl::Status Tracker::ChunksLoaded(std::span<const ChunkPos> positions,
                                   bool ticking) {
  return internal::ToStatus(core_->LoadChunks(positions, ticking));
}

void Tracker::Reserve(int chunk_count) { core_->Reserve(chunk_count); }

NotificationQueue Tracker::queue() {
  return NotificationQueue(core_->GetQueue());
}

void Tracker::ApplyQueuedNotifications() { core_->ApplyQueuedNotifications(); }

void Tracker::SetFacts(Facts facts) {
  core_->SetFacts(std::move(facts));
  UpdateStateClasses();
}

void Tracker::SetRestRules(const std::optional<RestRules>& rules) {
  core_->SetRules(rules.has_value() ? rules->tables() : nullptr);
  UpdateStateClasses();
}

Examiner Tracker::examiner() const {
  return Examiner(internal::CreateExaminer(core_->state()));
}

void Tracker::Adopt(const Examiner& next) {
  core_->Adopt(*next.core_);
  UpdateStateClasses();
}

const Facts& Tracker::facts() const { return core_->facts(); }

std::span<const ChunkPos> Tracker::ticking_chunks() const {
  return core_->ticking_chunks();
}

absl::StatusOr<Selection> Tracker::SelectFrom(
    const internal::SectionSource& source) {
  const internal::Result<Selection> selection = core_->Select(source);
  if (!selection) return internal::ToStatus(selection.error());
  return *selection;
}

void Tracker::UpdateStateClasses() {
  state_classes_ = core_->state_classes().data();
  state_count_ = core_->state_classes().size() - 1;
}

}  // namespace randomtick
