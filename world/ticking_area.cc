#include "randomtick/world/ticking_area.h"

#include <cstddef>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/capacity.h"
#include "randomtick/base/status.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/position.h"

namespace randomtick {

absl::Status ChunkSquare::Check() const {
  if (distance < 0 || distance > kMaxDistance) {
    return absl::InvalidArgumentError(absl::StrCat(
        "a distance is 0 to ", kMaxDistance, " chunks, not ", distance));
  }
  return internal::ToStatus(internal::CheckChunkPos(center));
}

void ForEachChunk(ChunkSquare square, std::optional<ChunkSquare> except,
                  absl::FunctionRef<void(ChunkPos)> visit) {
  const auto [center, distance] = square;
  for (int z = center.z - distance; z <= center.z + distance; ++z) {
    for (int x = center.x - distance; x <= center.x + distance; ++x) {
      if (except.has_value() && except->Contains({x, z})) {
        x = except->center.x + except->distance;
      } else {
        visit({x, z});
      }
    }
  }
}

absl::Status TickingArea::SetPlayer(PlayerId player, ChunkSquare square,
                                    OnChange on_change) {
  ABSL_RETURN_IF_ERROR(square.Check());
  const auto known = players_.find(player);
  const std::optional<ChunkSquare> before =
      known == players_.end() ? std::nullopt : std::optional(known->second);
  size_t entering = 0;
  ForEachChunk(square, before, [&](ChunkPos /*pos*/) { ++entering; });
  MakeRoom(entering);
  players_.insert_or_assign(known, player, square);
  if (before.has_value()) {
    ForEachChunk(*before, square,
                 [&](ChunkPos pos) { Release(pos, on_change); });
  }
  ForEachChunk(square, before,
               [&](ChunkPos pos) { ++Enter(pos, on_change).players; });
  return absl::OkStatus();
}

void TickingArea::RemovePlayer(PlayerId player, OnChange on_change) {
  MakeRoom(0);
  if (const auto entry = players_.extract(player)) {
    ForEachChunk(entry.mapped(), std::nullopt,
                 [&](ChunkPos pos) { Release(pos, on_change); });
  }
}

void TickingArea::SetForced(ChunkPos pos, bool forced, OnChange on_change) {
  MakeRoom(1);
  if (forced) {
    Enter(pos, on_change).forced = true;
  } else if (Contains(pos)) {
    claims_[slots_.Find(pos)].forced = false;
    LeaveIfUnclaimed(slots_.Find(pos), on_change);
  }
}

void TickingArea::MakeRoom(size_t more) {
  slots_.AdjustCapacity(slots_.size() + more, [this](size_t capacity) {
    internal::SetCapacity(claims_, capacity);
  });
}

TickingArea::Claims& TickingArea::Enter(ChunkPos pos, OnChange on_change) {
  if (const int slot = slots_.Find(pos); slot != internal::ChunkSlots::kNone)
    return claims_[slot];
  slots_.Add(pos);
  claims_.emplace_back();
  on_change(pos, true);
  return claims_.back();
}

void TickingArea::Release(ChunkPos pos, OnChange on_change) {
  const int slot = slots_.Find(pos);
  --claims_[slot].players;
  LeaveIfUnclaimed(slot, on_change);
}

void TickingArea::LeaveIfUnclaimed(int slot, OnChange on_change) {
  if (claims_[slot].players != 0 || claims_[slot].forced) return;
  const ChunkPos pos = slots_.position(slot);
  slots_.Remove(slot,
                [this](int a, int b) { std::swap(claims_[a], claims_[b]); });
  claims_.pop_back();
  on_change(pos, false);
}

}  // namespace randomtick
