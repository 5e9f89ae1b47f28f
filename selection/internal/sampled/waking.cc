#include "randomtick/selection/internal/sampled/waking.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "randomtick/base/bits.h"
#include "randomtick/base/small_vector.h"
#include "randomtick/resources/rest_rule.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/internal/sampled/cell_list.h"
#include "randomtick/selection/internal/sampled/waker_map.h"
#include "randomtick/world/internal/height_range.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {
namespace {

using Rules = StateClasses::Rules;

constexpr int kSideCount = 4;

CellBox MakeBox(int low_x, int high_x, int low_y, int high_y, int low_z,
                int high_z) {
  return {static_cast<int16_t>(low_y), static_cast<int16_t>(high_y),
          static_cast<int8_t>(low_x),  static_cast<int8_t>(high_x),
          static_cast<int8_t>(low_z),  static_cast<int8_t>(high_z)};
}

// The cells that have one of `matches` in their box, when those lie in the
// chunk `dx` and `dz` away.
CellBox GetAffectedBox(CellBox matches, const OffsetBox& box, int dx, int dz) {
  return MakeBox(matches.low_x + 16 * dx - box.x.max,
                 matches.high_x + 16 * dx - box.x.min,
                 matches.low_y - box.y.max, matches.high_y - box.y.min,
                 matches.low_z + 16 * dz - box.z.max,
                 matches.high_z + 16 * dz - box.z.min);
}

bool IntersectsChunk(CellBox box) {
  return box.low_x <= 15 && box.high_x >= 0 && box.low_z <= 15 &&
         box.high_z >= 0;
}

// The columns that affect the chunk on one side: a bit for each x and each z.
// The sides are west, east, north and south. No other column affects a diagonal
// chunk.
struct Strip {
  uint16_t x;
  uint16_t z;
};

Strip GetStrip(const OffsetBox& box, int side) {
  const auto [min, max] = side < 2 ? box.x : box.z;
  const auto border =
      static_cast<uint16_t>(side % 2 == 0 ? (1 << std::max(max, 0)) - 1
                                          : 0xFFFF0000U >> std::max(-min, 0));
  return side < 2 ? Strip{border, 0xFFFF} : Strip{0xFFFF, border};
}

// The bounding box of the matches in a strip, if there are any.
std::optional<CellBox> FindBoundingBox(const CellSet& matches, Strip strip,
                                       int section) {
  using Rows = std::array<uint16_t, 16>;
  using Layer = std::array<uint64_t, 4>;
  Rows rows;
  for (int z = 0; z < 16; ++z) rows[z] = (strip.z >> z & 1) != 0 ? strip.x : 0;
  const auto strip_mask = std::bit_cast<Layer>(rows);
  Layer flat = {};
  uint32_t ys = 0;
  for (int y = 0; y < 16; ++y) {
    uint64_t any = 0;
    for (int i = 0; i < 4; ++i) {
      const uint64_t found = matches.words[4 * y + i] & strip_mask[i];
      flat[i] |= found;
      any |= found;
    }
    ys |= uint32_t{any != 0} << y;
  }
  if (ys == 0) return std::nullopt;
  rows = std::bit_cast<Rows>(flat);
  uint32_t xs = 0;
  uint32_t zs = 0;
  for (int z = 0; z < 16; ++z) {
    xs |= rows[z];
    zs |= uint32_t{rows[z] != 0} << z;
  }
  return MakeBox(std::countr_zero(xs), std::bit_width(xs) - 1,
                 16 * section + std::countr_zero(ys),
                 16 * section + std::bit_width(ys) - 1, std::countr_zero(zs),
                 std::bit_width(zs) - 1);
}

void FindZones(const Rules& rules, const WakerMap& map,
               SampledChunkIndex& chunk) {
  SmallVector<WakeZone, 128> zones;
  chunk.zone_tags = 0;
  for (int section = 0; section < map.sections(); ++section) {
    ForEachBit(map.wakers(section) & rules.wide, [&](int waker) {
      for (int side = 0; side < kSideCount; ++side) {
        const std::optional<CellBox> matches = FindBoundingBox(
            map.matches(section, waker),
            GetStrip(rules.tables->boxes[waker], side), section);
        if (!matches.has_value()) continue;
        zones.push_back({*matches, static_cast<uint8_t>(waker),
                         static_cast<uint8_t>(side)});
        chunk.zone_tags |= rules.tags_woken[waker];
      }
    });
  }
  chunk.zones.assign_range(zones);
}

// Grows the zones that a new match belongs in, and returns false if it has
// none.
bool AddToZones(const Rules& rules, int waker, CellBox match,
                SampledChunkIndex& chunk) {
  bool has_zone = false;
  for (int side = 0; side < kSideCount; ++side) {
    const Strip strip = GetStrip(rules.tables->boxes[waker], side);
    if ((strip.x >> match.low_x & strip.z >> match.low_z & 1) == 0) continue;
    has_zone = true;
    chunk.zone_tags |= rules.tags_woken[waker];
    const auto zone =
        std::ranges::find_if(chunk.zones, [&](const WakeZone& existing) {
          return existing.waker == waker && existing.side == side &&
                 existing.matches.low_y / 16 == match.low_y / 16;
        });
    if (zone == chunk.zones.end()) {
      chunk.zones.push_back(
          {match, static_cast<uint8_t>(waker), static_cast<uint8_t>(side)});
      continue;
    }
    CellBox& box = zone->matches;
    box = {
        std::min(box.low_y, match.low_y), std::max(box.high_y, match.high_y),
        std::min(box.low_x, match.low_x), std::max(box.high_x, match.high_x),
        std::min(box.low_z, match.low_z), std::max(box.high_z, match.high_z)};
  }
  return has_zone;
}

void WakeForMatch(const Rules& rules, int waker, CellBox match,
                  SampledChunkIndex& chunk, WakeNeighbour wake_neighbour) {
  const OffsetBox& box = rules.tables->boxes[waker];
  const uint16_t tags = rules.tags_woken[waker];
  const CellBox affected = GetAffectedBox(match, box, 0, 0);
  WakeBox(affected, tags, /*is_local=*/true, chunk);
  if ((rules.wide >> waker & 1) == 0 || !AddToZones(rules, waker, match, chunk))
    return;
  for (int dz = affected.low_z >> 4; dz <= affected.high_z >> 4; ++dz) {
    for (int dx = affected.low_x >> 4; dx <= affected.high_x >> 4; ++dx) {
      if (dx != 0 || dz != 0)
        wake_neighbour(dx, dz, GetAffectedBox(match, box, -dx, -dz), tags);
    }
  }
}

}  // namespace

void FillChunk(const Rules& rules, const WakerMap& map,
               SampledChunkIndex& chunk) {
  size_t eligible = 0;
  for (int section = 0; section < map.sections(); ++section)
    eligible += size_t{map.ticking(section) != nullptr};
  chunk.lists.reserve(eligible);
  for (CellList& list : chunk.lists) {
    if (map.ticking(list.section()) == nullptr) list.Assign(kNoCells);
  }
  chunk.tags = 0;
  for (int section = 0; section < map.sections(); ++section) {
    if (map.ticking(section) == nullptr) continue;
    const CellSet awake = FindLocallyAwakeCells(rules, map, section);
    const std::span<const WakerMap::CoveredCells> covered =
        map.covered_cells(section);
    SmallVector<CellList::Resting, 8> resting;
    for (const auto& [waker_set, cells] : covered) {
      const int tag = StateClasses::GetTag(waker_set);
      resting.push_back({tag, cells.Without(awake)});
      chunk.tags |= 1 << tag;
    }
    chunk.GetOrAddList(section).Assign(awake, resting);
  }
  chunk.passed_tests = map.passed_tests();
  FindZones(rules, map, chunk);
}

void WakeBox(CellBox box, uint16_t tags, bool is_local,
             SampledChunkIndex& chunk) {
  if ((tags & chunk.tags) == 0 || !IntersectsChunk(box)) return;
  for (CellList& list : chunk.lists) {
    if (list.section() > box.high_y >> 4) break;
    if (list.section() >= box.low_y >> 4) list.Wake(box, tags, is_local);
  }
}

void WakeForNeighbour(const Rules& rules, const SampledChunkIndex* neighbour,
                      int dx, int dz, SampledChunkIndex& chunk) {
  const auto wake = [&](int waker, CellBox matches) {
    WakeBox(GetAffectedBox(matches, rules.tables->boxes[waker], dx, dz),
            rules.tags_woken[waker], /*is_local=*/false, chunk);
  };
  if (neighbour == nullptr) {
    // Any cell of it may match, even one above or below the world.
    const CellBox everywhere =
        MakeBox(0, 15, -16, 16 * (HeightRange::kMaxSections + 1), 0, 15);
    ForEachBit(rules.wide, [&](int waker) { wake(waker, everywhere); });
  } else if ((neighbour->zone_tags & chunk.tags) != 0) {
    // The neighbour's side that faces this chunk.
    const int side = dx != 0 ? int{dx < 0} : 2 + int{dz < 0};
    for (const WakeZone& zone : neighbour->zones) {
      if (zone.side == side) wake(zone.waker, zone.matches);
    }
  }
}

bool WakeForWrite(const Rules& rules, BlockPos pos,
                  const StateClasses::Traits* old_traits,
                  const StateClasses::Traits& new_traits,
                  SampledChunkIndex& chunk, WakeNeighbour wake_neighbour) {
  bool needs_rescan = false;
  if (new_traits.waker_set != StateClasses::kNeverRests &&
      (old_traits == nullptr ||
       new_traits.waker_set != old_traits->waker_set)) {
    chunk.tags |= 1 << StateClasses::GetTag(new_traits.waker_set);
    needs_rescan = true;
  }
  chunk.passed_tests |= new_traits.passes_test;
  // A waker may start or cease to match at the cell, or at the one below it.
  const auto update_matches = [&](uint64_t changed, uint64_t passing, int y) {
    ForEachBit(changed & chunk.passed_tests, [&](int waker) {
      if ((rules.wide >> waker & 1) == 0 &&
          (rules.tags_woken[waker] & chunk.tags) == 0)
        return;
      needs_rescan = true;
      if ((passing >> waker & 1) != 0)
        WakeForMatch(rules, waker, MakeBox(pos.x, pos.x, y, y, pos.z, pos.z),
                     chunk, wake_neighbour);
    });
  };
  update_matches(old_traits == nullptr
                     ? ~uint64_t{0}
                     : old_traits->passes_test ^ new_traits.passes_test,
                 new_traits.passes_test, pos.y);
  if (pos.y > 0) {
    update_matches(old_traits == nullptr
                       ? rules.test_above
                       : old_traits->passes_above ^ new_traits.passes_above,
                   new_traits.passes_above, pos.y - 1);
  }
  return needs_rescan;
}

}  // namespace randomtick::internal
