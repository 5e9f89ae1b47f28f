#include "randomtick/selection/cached.h"

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "randomtick/base/capacity.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/selection.h"
#include "randomtick/selection/world_storage.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/internal/bands.h"
#include "randomtick/world/position.h"

namespace randomtick {

void CachedSelector::SetFacts(Facts facts) {
  facts_ = std::move(facts);
  handles_.clear();
}

absl::StatusOr<Selection> CachedSelector::Select() {
  const std::span<const Arc<Chunk>> chunks = world_->ticking_chunks();
  const std::span<const ChunkPos> positions = world_->ticking_positions();
  const int sections = world_->height().sections();
  const size_t bands = BandCount(sections);
  handles_.resize(chunks.size());
  masks_.resize(chunks.size() * bands);
  while (all_sections_.size() < masks_.size())
    all_sections_.push_back(
        FullBand(static_cast<int>(all_sections_.size() % bands), sections));

  for (size_t first = 0; first < chunks.size(); ++first) {
    if (handles_[first].Watches(chunks[first])) [[likely]]
      continue;
    // A run of changed chunks is read at once, so that cache misses overlap.
    size_t end = first;
    while (end < chunks.size() && !handles_[end].Watches(chunks[end]))
      handles_[end++] = {};
    if (!WorldStorage(*world_).ReadEligibleSections(
            positions.subspan(first, end - first), facts_,
            std::span(all_sections_).first((end - first) * bands),
            std::span(masks_).subspan(first * bands, (end - first) * bands))) {
      for (size_t i = first; i < end; ++i)
        ABSL_RETURN_IF_ERROR(CheckStateIds(positions[i], *chunks[i], facts_));
    }
    for (; first < end; ++first) handles_[first] = Weak(chunks[first]);
  }
  internal::ReleaseUnusedCapacity(handles_, handles_.size());
  internal::ReleaseUnusedCapacity(masks_, masks_.size());
  all_sections_.resize(masks_.size());
  internal::ReleaseUnusedCapacity(all_sections_, masks_.size());
  // Both are made first, so that a throw leaves the last selection whole.
  std::vector<ChunkPos> new_positions(std::from_range, positions);
  selected_masks_ = std::vector(masks_);
  selected_positions_ = std::move(new_positions);
  return Selection(selected_positions_, selected_masks_.data(), bands);
}

}  // namespace randomtick
