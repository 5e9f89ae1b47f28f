#include "randomtick/selection/tracked.h"

#include <optional>
#include <span>
#include <utility>

#include "absl/status/status.h"
#include "randomtick/base/check.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/world.h"

namespace randomtick {
namespace {

// The world has validated every position, so the tracker rejects nothing.
void CheckOk(const absl::Status& status) {
  internal::CheckOrAbort(status.ok(), status.message());
}

}  // namespace

TrackedSelector::TrackedSelector(World& world, Facts facts)
    : world_(&world), tracker_(world.height(), std::move(facts)) {
  const std::span<const ChunkPos> ticking = world.ticking_positions();
  tracker_.Reserve(world.chunk_count());
  CheckOk(tracker_.ChunksLoaded(ticking, /*ticking=*/true));
  CheckOk(tracker_.ChunksLoaded(
      world.loaded_positions().subspan(ticking.size()), /*ticking=*/false));
  UpdateObserver();
}

TrackedSelector::~TrackedSelector() { world_->RemoveObserver(this); }

void TrackedSelector::SetFacts(Facts facts) {
  tracker_.SetFacts(std::move(facts));
  UpdateObserver();
}

void TrackedSelector::SetRestRules(const std::optional<RestRules>& rules) {
  tracker_.SetRestRules(rules);
  UpdateObserver();
}

void TrackedSelector::UpdateObserver() {
  world_->SetObserver(this, tracker_.state_classes());
}

void TrackedSelector::Reserve(int chunk_count) {
  tracker_.Reserve(chunk_count);
}

void TrackedSelector::ChunkLoaded(ChunkPos pos) {
  CheckOk(tracker_.ChunkLoaded(pos));
}

void TrackedSelector::ChunkUnloaded(ChunkPos pos) {
  CheckOk(tracker_.ChunkUnloaded(pos));
}

void TrackedSelector::TickingChanged(ChunkPos pos, bool ticking) {
  CheckOk(tracker_.SetTicking(pos, ticking));
}

void TrackedSelector::SectionReplaced(ChunkPos pos, int section) {
  CheckOk(tracker_.SectionReplaced(pos, section));
}

void TrackedSelector::BlockChanged(BlockPos pos, StateId before,
                                   StateId after) {
  tracker_.BlockChanged(pos, before, after);
}

}  // namespace randomtick
