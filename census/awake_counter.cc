#include "randomtick/census/awake_counter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "randomtick/base/bits.h"
#include "randomtick/base/error.h"
#include "randomtick/base/status.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/sampled/waker_map.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/internal/storage_adapter.h"
#include "randomtick/selection/world_storage.h"
#include "randomtick/world/anvil/internal/region_file.h"
#include "randomtick/world/anvil/internal/section_stream.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::census {
namespace {

using anvil::RegionFile;

// Making the rules again takes milliseconds, and in a modded world almost any
// chunk may bring a new state. So it is done at most once for this many chunks.
constexpr int kMaxBacklog = 512;

}  // namespace

AwakeCounter::AwakeCounter(const anvil::WorldFolder& folder,
                           StateCatalog& catalog)
    : catalog_(catalog),
      air_(catalog.ResolveSaved({"minecraft:air", {}}, 0)),
      floor_(std::numeric_limits<int>::max()),
      ceiling_(std::numeric_limits<int>::min()) {
  for (size_t file = 0; file < folder.region_files.size(); ++file) {
    if (const auto origin = anvil::RegionOrigin(folder.region_files[file]))
      first_turns_[*origin] = static_cast<Turn>(file) * RegionFile::kSlots;
  }
}

AwakeCounter::Turn AwakeCounter::TurnOf(ChunkPos pos) const {
  // A lone file whose name gives no position may hold chunks of any region.
  if (first_turns_.empty()) return anvil::SlotOf(pos);
  const auto region = first_turns_.find(anvil::RegionOriginOf(pos));
  return region == first_turns_.end() ? -1
                                      : region->second + anvil::SlotOf(pos);
}

AwakeCounter::Turn AwakeCounter::LastTurnAround(ChunkPos pos, int reach) const {
  // Within a region, turns rise with x and z. So the last is where the square
  // ends, or where it leaves the region of its first corner.
  const ChunkPos origin = anvil::RegionOriginOf({pos.x - reach, pos.z - reach});
  const ChunkPos end = {pos.x + reach, pos.z + reach};
  Turn last = -1;
  for (const int x :
       {end.x, std::min(end.x, origin.x + RegionFile::kSide - 1)}) {
    for (const int z :
         {end.z, std::min(end.z, origin.z + RegionFile::kSide - 1)})
      last = std::max(last, TurnOf({x, z}));
  }
  return last;
}

absl::Status AwakeCounter::Add(anvil::ChunkSections chunk) {
  const ChunkPos pos = chunk.pos;
  const int floor = chunk.min_y / 16;
  const int ceiling = floor + static_cast<int>(chunk.sections.size());
  const bool first = classes_.rules() == nullptr;
  if (backlog_ != 0 || first || floor < floor_ || ceiling > ceiling_ ||
      classes_.facts().size() != catalog_.registry().state_count())
    ++backlog_;
  floor_ = std::min(floor_, floor);
  ceiling_ = std::max(ceiling_, ceiling);
  held_.emplace(pos, Held{std::move(chunk)});
  to_count_.emplace(LastTurnAround(pos, 1), pos);
  to_drop_.emplace(LastTurnAround(pos, 2), pos);
  const bool may_wait = !first && backlog_ != 0 && backlog_ < kMaxBacklog;
  return may_wait ? absl::OkStatus() : CatchUp(TurnOf(pos));
}

absl::StatusOr<std::vector<uint64_t>> AwakeCounter::Finish() {
  ABSL_RETURN_IF_ERROR(CatchUp(std::numeric_limits<Turn>::max()));
  return std::move(awake_);
}

absl::Status AwakeCounter::CatchUp(Turn now) {
  if (std::exchange(backlog_, 0) != 0) {
    classes_ = internal::StateClasses(catalog_.MakeFacts(),
                                      catalog_.MakeRestRules().tables());
    awake_.resize(classes_.facts().size());
    for (Held& held : std::views::values(held_)) held.map.reset();
  }
  for (; !to_count_.empty() && to_count_.top().first <= now; to_count_.pop()) {
    ABSL_RETURN_IF_ERROR(Count(to_count_.top().second));
  }
  for (; !to_drop_.empty() && to_drop_.top().first <= now; to_drop_.pop())
    held_.erase(to_drop_.top().second);
  return absl::OkStatus();
}

absl::Status AwakeCounter::Count(ChunkPos pos) {
  internal::Neighbourhood around;
  for (int i = 0; i < 9; ++i) {
    ABSL_ASSIGN_OR_RETURN(around[i],
                          MapOf({pos.x + i % 3 - 1, pos.z + i / 3 - 1}));
  }
  const anvil::ChunkSections& chunk = held_.at(pos).chunk;
  int number = chunk.min_y / 16 - floor_;
  for (const Section& section : chunk.sections) {
    const int own = number++;
    if (around[4]->ticking(own) == nullptr) continue;
    const internal::CellSet awake =
        internal::FindAwakeCells(*classes_.rules(), around, own);
    for (int word = 0; word < internal::CellSet::kWords; ++word) {
      internal::ForEachBit(awake.words[word], [&](int bit) {
        ++awake_[section.Get(64 * word + bit)];
      });
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<const internal::WakerMap*> AwakeCounter::MapOf(ChunkPos pos) {
  const auto found = held_.find(pos);
  if (found == held_.end()) return nullptr;
  auto& [chunk, map] = found->second;
  if (map.has_value()) return &*map;
  const auto read = [&](int number, internal::SectionReader& reader) {
    // Below the chunk's floor this wraps, and so is past its top.
    const auto own = static_cast<size_t>(floor_ + number - chunk.min_y / 16);
    const Section air(air_);
    internal::Result<> result;
    internal::DescribeView(
        WorldSectionView{own < chunk.sections.size() ? &chunk.sections[own]
                                                     : &air},
        [&](const internal::SectionLayout& layout) {
          result = reader.Read(layout);
        });
    return result;
  };
  ABSL_RETURN_IF_ERROR(internal::ToStatus(
      map.emplace().Read(classes_, ceiling_ - floor_, read)));
  return &*map;
}

}  // namespace randomtick::census
