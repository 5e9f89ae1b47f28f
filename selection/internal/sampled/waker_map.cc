#include "randomtick/selection/internal/sampled/waker_map.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "randomtick/base/bits.h"
#include "randomtick/base/error.h"
#include "randomtick/base/small_vector.h"
#include "randomtick/resources/rest_rule.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/index/state_classes.h"

namespace randomtick::internal {
namespace {

using Traits = StateClasses::Traits;

constexpr int kLayerWords = CellSet::kWords / 16;
constexpr int kTopLayer = CellSet::kWords - kLayerWords;

// The cells at one height: a row for each z, with a bit for each x.
using Layer = std::array<uint64_t, kLayerWords>;
using Rows = std::array<uint16_t, 16>;

bool IsEmpty(const uint64_t* layer) {
  return (layer[0] | layer[1] | layer[2] | layer[3]) == 0;
}

// The cells that have one of `matches` at an offset within `x` and `z`.
Layer Dilate(const Layer& matches, OffsetBox::Range x, OffsetBox::Range z) {
  const auto rows = std::bit_cast<Rows>(matches);
  std::array<uint16_t, 48> padded = {};
  for (int dx = std::max(x.min, -15); dx <= std::min(x.max, 15); ++dx) {
    const int right = std::max(dx, 0);
    const int left = std::max(-dx, 0);
    for (int row = 0; row < 16; ++row)
      padded[16 + row] |= static_cast<uint16_t>(rows[row] >> right) << left;
  }
  Rows dilated = {};
  for (int dz = std::max(z.min, -15); dz <= std::min(z.max, 15); ++dz) {
    for (int row = 0; row < 16; ++row) dilated[row] |= padded[16 + row + dz];
  }
  return std::bit_cast<Layer>(dilated);
}

// The matches of `waker` in a range of heights, flattened into one layer.
Layer MergeLayers(const WakerMap& map, int waker, int low_y, int high_y) {
  Layer flat = {};
  high_y = std::min(high_y, 16 * map.sections() - 1);
  for (int y = std::max(low_y, 0); y <= high_y; y = (y | 15) + 1) {
    if ((map.wakers(y / 16) >> waker & 1) == 0) continue;
    const CellSet& matches = map.matches(y / 16, waker);
    for (int index = y; index <= std::min(high_y, y | 15); ++index) {
      for (int i = 0; i < kLayerWords; ++i)
        flat[i] |= matches.words[index % 16 * kLayerWords + i];
    }
  }
  return flat;
}

// Removes from `resting` the cells that the chunk `from` keeps awake, which
// lies `dx` and `dz` chunks away.
void WakeFrom(const StateClasses::Rules& rules, uint64_t wakers,
              const WakerMap* from, int dx, int dz, int section,
              CellSet& resting) {
  if (from != nullptr) {
    uint64_t nearby_wakers = 0;
    for (int other = std::max(section - 1, 0);
         other <= std::min(section + 1, from->sections() - 1); ++other)
      nearby_wakers |= from->wakers(other);
    wakers &= nearby_wakers;
  }
  ForEachBit(wakers, [&](int waker) {
    const OffsetBox box = rules.tables->boxes[waker];
    const OffsetBox::Range x = {box.x.min - 16 * dx, box.x.max - 16 * dx};
    const OffsetBox::Range z = {box.z.min - 16 * dz, box.z.max - 16 * dz};
    if (x.min > 15 || x.max < -15 || z.min > 15 || z.max < -15) return;
    const bool is_column = (x.min | x.max | z.min | z.max) == 0;
    for (int index = 0; index < CellSet::kWords; index += kLayerWords) {
      if (IsEmpty(&resting.words[index])) continue;
      const int y = 16 * section + index / kLayerWords;
      Layer woken;
      if (from == nullptr) {
        woken.fill(~uint64_t{0});
      } else {
        woken = MergeLayers(*from, waker, y + box.y.min, y + box.y.max);
      }
      if (IsEmpty(woken.data())) continue;
      if (!is_column) woken = Dilate(woken, x, z);
      for (int i = 0; i < kLayerWords; ++i)
        resting.words[index + i] &= ~woken[i];
    }
  });
}

// The ticking cells, less the covered cells that `wake(wakers, cells)` does not
// remove.
template <class Wake>
CellSet SubtractResting(const StateClasses::Rules& rules, const WakerMap& map,
                        int section, Wake wake) {
  if (map.ticking(section) == nullptr) return {};
  CellSet awake = *map.ticking(section);
  for (WakerMap::CoveredCells resting : map.covered_cells(section)) {
    wake(rules.waker_sets[resting.waker_set], resting.cells);
    awake = awake.Without(resting.cells);
  }
  return awake;
}

}  // namespace

Result<> WakerMap::Read(const StateClasses& classes, int sections,
                        SectionLoader load) {
  const StateClasses::Rules& rules = *classes.rules();
  sections_.clear();
  sections_.reserve(sections);
  sets_.clear();
  sets_.reserve(24);
  covered_cells_.clear();
  covered_cells_.reserve(8);
  passed_tests_ = 0;
  SectionReader reader(classes);
  // Of the section below: the wakers that its blocks depend on, and those whose
  // matches in its top layer still have to pass their test of the state above.
  uint64_t required_below = 0;
  uint64_t unfinished = 0;
  for (int section = 0; section < sections; ++section) {
    const uint64_t required = rules.wide | rules.look_down | required_below;
    reader.SetUnpackCondition(required, unfinished != 0);
    RANDOMTICK_RETURN_IF_ERROR(load(section, reader));
    ForEachBit(unfinished, [&](int waker) {
      const CellSet above = reader.FindCells([waker](const Traits& traits) {
        return (traits.passes_above >> waker & 1) != 0;
      });
      CellSet& below = sets_[GetMatchesIndex(section - 1, waker)];
      for (int i = 0; i < kLayerWords; ++i)
        below.words[kTopLayer + i] &= above.words[i];
    });
    uint64_t passed = 0;
    for (const uint8_t state_class : reader.present_classes())
      passed |= classes.traits(state_class).passes_test;
    passed_tests_ |= passed;
    sections_.emplace_back();
    required_below = AddCoveredCells(classes, reader);
    unfinished = AddMatches(passed & (required | required_below),
                            rules.test_above, reader);
  }
  return {};
}

// Returns the wakers that the covered cells depend on.
uint64_t WakerMap::AddCoveredCells(const StateClasses& classes,
                                   const SectionReader& reader) {
  if (!reader.may_tick() || reader.ticking().empty()) return 0;
  Section& section = sections_.back();
  section.ticking = static_cast<int>(sets_.size());
  sets_.push_back(reader.ticking());
  section.first_covered = static_cast<int>(covered_cells_.size());
  SmallVector<uint8_t, 16> waker_sets;
  for (const uint8_t state_class : reader.present_classes()) {
    const Traits& traits = classes.traits(state_class);
    if (traits.ticks && !std::ranges::contains(waker_sets, traits.waker_set))
      waker_sets.push_back(traits.waker_set);
  }
  uint64_t required_wakers = 0;
  for (const uint8_t waker_set : waker_sets) {
    if (waker_set == StateClasses::kNeverRests) continue;
    covered_cells_.push_back(
        {waker_set, waker_sets.size() == 1
                        ? reader.ticking()
                        : reader.FindCells([waker_set](const Traits& traits) {
                            return traits.waker_set == waker_set;
                          })});
    ++section.covered_count;
    required_wakers |= classes.rules()->waker_sets[waker_set];
  }
  return required_wakers;
}

// Returns the wakers whose top layer needs the next section.
uint64_t WakerMap::AddMatches(uint64_t required, uint64_t test_above,
                              const SectionReader& reader) {
  Section& section = sections_.back();
  section.first_matches = static_cast<int>(sets_.size());
  uint64_t unfinished = 0;
  ForEachBit(required, [&](int waker) {
    const uint64_t bit = uint64_t{1} << waker;
    CellSet matches = reader.FindCells([bit](const Traits& traits) {
      return (traits.passes_test & bit) != 0;
    });
    if ((test_above & bit) != 0) {
      const CellSet above = reader.FindCells([bit](const Traits& traits) {
        return (traits.passes_above & bit) != 0;
      });
      for (int index = 0; index < kTopLayer; ++index)
        matches.words[index] &= above.words[index + kLayerWords];
      if (!IsEmpty(&matches.words[kTopLayer])) unfinished |= bit;
    }
    if (matches.empty()) return;
    sets_.push_back(matches);
    section.wakers |= bit;
  });
  return unfinished;
}

CellSet FindAwakeCells(const StateClasses::Rules& rules,
                       const Neighbourhood& neighbourhood, int section) {
  return SubtractResting(rules, *neighbourhood[4], section,
                         [&](uint64_t wakers, CellSet& resting) {
                           for (int i = 0; i < 9; ++i)
                             WakeFrom(rules, wakers, neighbourhood[i],
                                      i % 3 - 1, i / 3 - 1, section, resting);
                         });
}

CellSet FindLocallyAwakeCells(const StateClasses::Rules& rules,
                              const WakerMap& map, int section) {
  return SubtractResting(
      rules, map, section, [&](uint64_t wakers, CellSet& resting) {
        WakeFrom(rules, wakers, &map, 0, 0, section, resting);
      });
}

}  // namespace randomtick::internal
