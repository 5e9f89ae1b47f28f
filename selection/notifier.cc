#include "randomtick/selection/notifier.h"

#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "randomtick/base/status.h"
#include "randomtick/selection/examine.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

using internal::ToStatus;
using enum internal::Notification::Kind;

void Notifier::BlockChanged(BlockPos pos, StateId after) noexcept {
  target_->NotifyWrite(pos, std::nullopt, after);
}

void Notifier::BlockChanged(BlockPos pos, StateId before,
                            StateId after) noexcept {
  target_->NotifyWrite(pos, before, after);
}

absl::Status Notifier::SectionReplaced(ChunkPos pos, int section) {
  return ToStatus(target_->Notify(
      {.kind = kSectionReplaced, .chunk = pos, .section = section}));
}

absl::Status Notifier::SectionReplaced(ChunkPos pos, int section,
                                       const ExaminedSection& examined) {
  return ToStatus(target_->Notify({.kind = kSectionReplaced,
                                   .chunk = pos,
                                   .section = section,
                                   .examined = examined.blocks_}));
}

absl::Status Notifier::ChunkLoaded(ChunkPos pos, ExaminedChunk&& examined,
                                   Arrival arrival) {
  return ToStatus(target_->Notify({.kind = kChunkLoaded,
                                   .chunk = pos,
                                   .ticking = arrival.ticking,
                                   .handle = arrival.handle,
                                   .examined = std::move(examined.blocks_)}));
}

absl::Status Notifier::ChunkUnloaded(ChunkPos pos) {
  return ToStatus(target_->Notify({.kind = kChunkUnloaded, .chunk = pos}));
}

absl::Status Notifier::SetTicking(ChunkPos pos, bool ticking) {
  return ToStatus(
      target_->Notify({.kind = kSetTicking, .chunk = pos, .ticking = ticking}));
}

}  // namespace randomtick
