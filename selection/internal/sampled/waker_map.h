// The meaning of rest rules, cell by cell: where wakers match, and which blocks
// they keep awake.

#ifndef RANDOMTICK_SELECTION_INTERNAL_SAMPLED_WAKER_MAP_H_
#define RANDOMTICK_SELECTION_INTERNAL_SAMPLED_WAKER_MAP_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "randomtick/base/error.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/internal/index/section_reader.h"
#include "randomtick/selection/internal/index/state_classes.h"

namespace randomtick::internal {

// One chunk under some rest rules, as bitmaps: its ticking cells, the covered
// cells of each waker set, and the matches of each waker. That is about 10 KiB
// on real terrain. It can be built on any thread, and keeps its capacity for
// the next Read().
class WakerMap {
 public:
  // The covered cells of one section that have one set of wakers.
  struct CoveredCells {
    int waker_set;  // An index into StateClasses::Rules::waker_sets.
    CellSet cells;
  };

  // Reads each section once, from the bottom up. `classes` must have rules.
  Result<> Read(const StateClasses& classes, int sections, SectionLoader load);

  int sections() const { return static_cast<int>(sections_.size()); }
  // Null if no cell ticks.
  const CellSet* ticking(int section) const {
    const int index = sections_[section].ticking;
    return index < 0 ? nullptr : &sets_[index];
  }
  std::span<const CoveredCells> covered_cells(int section) const {
    return std::span(covered_cells_)
        .subspan(sections_[section].first_covered,
                 sections_[section].covered_count);
  }
  // The wakers that have matches(). One whose box is a single column is
  // omitted where no covered block depends on it.
  uint64_t wakers(int section) const { return sections_[section].wakers; }
  const CellSet& matches(int section, int waker) const {
    return sets_[GetMatchesIndex(section, waker)];
  }
  // The wakers whose first test some cell may pass.
  uint64_t passed_tests() const { return passed_tests_; }

 private:
  struct Section {
    uint64_t wakers = 0;
    int first_matches = 0;
    int ticking = -1;
    int first_covered = 0;
    int covered_count = 0;
  };

  size_t GetMatchesIndex(int section, int waker) const {
    return sections_[section].first_matches +
           std::popcount(wakers(section) & ((uint64_t{1} << waker) - 1));
  }
  uint64_t AddCoveredCells(const StateClasses& classes,
                           const SectionReader& reader);
  uint64_t AddMatches(uint64_t required, uint64_t test_above,
                      const SectionReader& reader);

  std::vector<Section> sections_;
  std::vector<CellSet> sets_;
  std::vector<CoveredCells> covered_cells_;
  uint64_t passed_tests_ = 0;
};

// A chunk and the eight around it, at [3 (dz + 1) + dx + 1]. Null is
// one that is not loaded. Sections are matched by number; a map may have fewer.
using Neighbourhood = std::array<const WakerMap*, 9>;

// The ticking cells of a section of the center chunk that are awake, exactly.
CellSet FindAwakeCells(const StateClasses::Rules& rules,
                       const Neighbourhood& neighbourhood, int section);

// The same, as if the adjacent chunks were loaded and had no matches.
CellSet FindLocallyAwakeCells(const StateClasses::Rules& rules,
                              const WakerMap& map, int section);

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_SAMPLED_WAKER_MAP_H_
