#include "randomtick/selection/internal/sampled/cell_list.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

#include "randomtick/base/capacity.h"
#include "randomtick/base/prefetch.h"
#include "randomtick/base/vector_targets.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/world/position.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "selection/internal/sampled/cell_list.cc"
#include "hwy/foreach_target.h"  // Must precede highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace randomtick::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Writes the rank of each entry whose cell lies between `low` and `high` on all
// three axes, and returns their number.
size_t FindBetweenKernel(std::span<const uint16_t> entries, uint16_t low,
                         uint16_t high, uint16_t* ranks) {
  const hn::CappedTag<uint16_t, 32> d;
#if HWY_TARGET == HWY_SCALAR
  // Its vectors cannot be split into narrower lanes.
  const auto fields = d;
  constexpr std::array<uint16_t, 3> kAxisGroups = {0x00F, 0x0F0, 0xF00};
#else
  // The x and y of a cell are in different bytes, so one test covers both.
  const hn::Repartition<uint8_t, decltype(d)> fields;
  constexpr std::array<uint16_t, 2> kAxisGroups = {0xF0F, 0x0F0};
#endif
  const size_t lanes = hn::Lanes(d);
  const auto get_excess = [&](auto cells, uint16_t axes) HWY_ATTR {
    const auto from_low =
        hn::Sub(hn::BitCast(fields, hn::And(cells, hn::Set(d, axes))),
                hn::BitCast(fields, hn::Set(d, low & axes)));
    return hn::BitCast(
        d, hn::SaturatedSub(
               from_low,
               hn::BitCast(fields, hn::Set(d, (high & axes) - (low & axes)))));
  };
  size_t count = 0;
  const auto search = [&](auto cells, size_t first,
                          uint64_t valid_lanes) HWY_ATTR {
    auto excess = hn::Zero(d);
    for (const uint16_t axes : kAxisGroups)
      excess = hn::Or(excess, get_excess(cells, axes));
    const auto inside = hn::Eq(excess, hn::Zero(d));
    if (hn::AllFalse(d, inside)) [[likely]]
      return;
    uint64_t bits = 0;
    hn::StoreMaskBits(d, inside, reinterpret_cast<uint8_t*>(&bits));
    for (bits &= valid_lanes; bits != 0; bits &= bits - 1)
      ranks[count++] = first + std::countr_zero(bits);
  };
  size_t first = 0;
  for (; first + lanes <= entries.size(); first += lanes)
    search(hn::LoadU(d, &entries[first]), first, ~uint64_t{0});
  if (const size_t remaining = entries.size() - first; remaining != 0)
    search(hn::LoadN(d, &entries[first], remaining), first,
           (uint64_t{1} << remaining) - 1);
  return count;
}

}  // namespace
}  // namespace randomtick::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace randomtick::internal {
namespace {

constexpr int kTagShift = 12;

constexpr std::array<uint16_t, kSectionCells> kEveryCell = [] {
  std::array<uint16_t, kSectionCells> cells = {};
  std::iota(cells.begin(), cells.end(), 0);
  return cells;
}();

uint16_t ClampToCell(int x, int y, int z) {
  return CellOf(
      {std::clamp(x, 0, 15), std::clamp(y, 0, 15), std::clamp(z, 0, 15)});
}

}  // namespace

HWY_EXPORT(FindBetweenKernel);

const uint16_t* CellList::data() const {
  return uses_shared_array() ? kEveryCell.data() : cells_.data();
}

void CellList::Prefetch() const {
  PrefetchBytes(cells_.data(),
                2 * std::min<ptrdiff_t>(std::ssize(cells_), 512));
}

void CellList::Assign(const CellSet& awake, std::span<const Resting> resting) {
  const int awake_count = awake.size();
  int count = awake_count;
  uint16_t tags = 0;
  for (const auto& [tag, cells] : resting) {
    const int resting_count = cells.size();
    count += resting_count;
    if (resting_count != 0) tags |= 1 << tag;
  }
  const bool is_full =
      count == kSectionCells &&
      (tags == 0 || (awake_count == 0 && std::has_single_bit(tags)));
  if (is_full) {
    cells_.clear();
  } else {
    cells_.reserve(count);
    cells_.resize(count);
    uint16_t* out = cells_.data();
    if (awake_count != 0) out = awake.WriteCells(0, out);
    for (const auto& [tag, cells] : resting)
      out = cells.WriteCells(tag << kTagShift, out);
  }
  size_ = count;
  local_count_ = awake_count_ = awake_count;
  tags_ = tags;
  is_edited_ = true;
}

void CellList::Materialize() {
  if (!uses_shared_array()) return;
  cells_.resize(kSectionCells);
  kAllCells.WriteCells(tags_ == 0 ? 0 : std::countr_zero(tags_) << kTagShift,
                       cells_.data());
  is_edited_ = true;
}

// Moves an entry to the end of the second part, or on to that of the first.
// Only entries of a lower rank swap with it.
void CellList::Promote(size_t rank, bool is_local) {
  if (rank >= awake_count_) {
    std::swap(cells_[rank], cells_[awake_count_]);
    rank = awake_count_++;
    is_edited_ = true;
  }
  if (is_local && rank >= local_count_)
    std::swap(cells_[rank], cells_[local_count_++]);
}

void CellList::Set(int cell, bool ticks) {
  if (ticks && local_count_ == kSectionCells) return;
  Materialize();
  uint16_t rank = size_;
  HWY_DYNAMIC_DISPATCH(FindBetweenKernel)(cells_, cell, cell, &rank);
  if (ticks) {
    if (rank == size_) {
      // Doubling would exceed the index's memory target.
      if (size_ == cells_.capacity()) cells_.reserve(size_ + size_ / 4 + 12);
      cells_.push_back(cell);
      ++size_;
    }
    Promote(rank, /*is_local=*/true);
  } else if (rank != size_) {
    // The last entry of each part in turn fills the gap.
    for (uint16_t* end : {&local_count_, &awake_count_, &size_}) {
      if (rank >= *end) continue;
      cells_[rank] = cells_[--*end];
      rank = *end;
    }
    cells_.pop_back();
    is_edited_ = true;
  }
}

void CellList::Wake(CellBox box, uint16_t tags, bool is_local) {
  const int floor = 16 * section_;
  const size_t first = is_local ? local_count_ : awake_count_;
  if ((tags & tags_) == 0 || first == size_) return;
  Materialize();
  std::array<uint16_t, kSectionCells> found;
  const size_t count = HWY_DYNAMIC_DISPATCH(FindBetweenKernel)(
      std::span(cells_).subspan(first),
      ClampToCell(box.low_x, box.low_y - floor, box.low_z),
      ClampToCell(box.high_x, box.high_y - floor, box.high_z), found.data());
  for (const size_t rank : std::span(found).first(count)) {
    if ((tags >> (cells_[first + rank] >> kTagShift) & 1) != 0)
      Promote(first + rank, is_local);
  }
}

void CellList::ResetBorderCells() {
  is_edited_ |= awake_count_ != local_count_;
  awake_count_ = local_count_;
}

void CellList::Shrink() {
  internal::ReleaseUnusedCapacity(cells_, cells_.size());
  is_edited_ = true;
}

}  // namespace randomtick::internal
#endif  // HWY_ONCE
