#include "randomtick/selection/internal/sequence/draw_filter.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "randomtick/base/vector_targets.h"
#include "randomtick/selection/internal/index/cell_set.h"
#include "randomtick/selection/position_generator.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "selection/internal/sequence/draw_filter.cc"
#include "hwy/foreach_target.h"  // Must precede highway.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace randomtick::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Writes the draws that fall inside their section's outline, one to a lane.
size_t FindOutlinedDraws(const DrawTargets& targets, uint32_t start,
                         uint32_t draws, uint32_t* out) {
  const hn::CappedTag<uint32_t, kFilterSlack> d;
  const auto lanes = static_cast<uint32_t>(hn::Lanes(d));
  const uint32_t speed = targets.speed;

  hn::Vec<decltype(d)> multipliers, increments;
  hn::LoadInterleaved2(d, &kDrawJumps[1].multiplier, multipliers, increments);
  auto value = hn::MulAdd(hn::Set(d, start), multipliers, increments);
  const auto multiplier = hn::Set(d, kDrawJumps[lanes].multiplier);
  const auto increment = hn::Set(d, kDrawJumps[lanes].increment);

  // A lane's section is (taken + lane) / speed, by a reciprocal. Only a long
  // section's last `lanes` draws matter, so it counts as one of that length.
  const uint32_t length = std::min(speed, lanes);
  const uint32_t reciprocal = (0x10000 + length - 1) / length;
  const auto lane_parts = hn::Mul(hn::Iota(d, 0), hn::Set(d, reciprocal));
  const uint32_t section_step = lanes / speed;
  const uint32_t taken_step = lanes % speed;

  auto number = hn::ShiftLeft<12>(hn::Iota(d, 0));
  const auto end = hn::Set(d, draws << 12);
  uint32_t section = 0;
  uint32_t taken = targets.taken;
  size_t count = 0;
  for (uint32_t first = 0; first < draws; first += lanes) {
    const uint32_t near_end =
        std::max(taken, speed - length) - (speed - length);
    const auto ahead = hn::ShiftRight<16>(
        hn::Add(lane_parts, hn::Set(d, near_end * reciprocal)));
    const auto outline = hn::TableLookupLanes(
        hn::LoadU(d, targets.outlines + section), hn::IndicesFromVec(d, ahead));
    const auto y = hn::And(hn::ShiftRight<18>(value), hn::Set(d, 15));
    const auto z =
        hn::OrAnd(hn::Set(d, 16), hn::ShiftRight<10>(value), hn::Set(d, 15));
    const auto inside =
        hn::And(hn::TestBit(hn::And(hn::Shr(outline, y), hn::Shr(outline, z)),
                            hn::Set(d, 1)),
                hn::Lt(number, end));

    auto draw =
        hn::Or(number, hn::ShiftLeft<22>(hn::Add(ahead, hn::Set(d, section))));
    draw = hn::OrAnd(draw, hn::ShiftRight<10>(value), hn::Set(d, 0xF00));
    draw = hn::OrAnd(draw, hn::ShiftRight<6>(value), hn::Set(d, 0xF0));
    draw = hn::OrAnd(draw, hn::ShiftRight<2>(value), hn::Set(d, 0xF));
    count += hn::CompressStore(draw, inside, d, out + count);

    value = hn::MulAdd(value, multiplier, increment);
    number = hn::Add(number, hn::Set(d, lanes << 12));
    taken += taken_step;
    const bool carry = taken >= speed;
    section += section_step + uint32_t{carry};
    taken -= carry ? speed : 0;
  }
  return count;
}

size_t FilterDrawsKernel(const DrawTargets& targets, uint32_t start,
                         uint32_t draws, FilteredDraws& hits) {
  // Not in place: loads would wait for the stores before them.
  std::array<uint32_t, kMaxFilteredDraws + kFilterSlack> candidates;
  const size_t outlined =
      FindOutlinedDraws(targets, start, draws, candidates.data());
  const CellSet* const* cells = targets.cells;
  size_t count = 0;
  for (size_t i = 0; i < outlined; ++i) {
    const FilteredDraw draw = {candidates[i]};
    hits[count] = draw;
    count += size_t{cells[draw.section()]->contains(draw.cell())};
  }
  return count;
}

}  // namespace
}  // namespace randomtick::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace randomtick::internal {

constinit const std::array<DrawJump, kMaxFilteredDraws + 1> kDrawJumps = [] {
  std::array<DrawJump, kMaxFilteredDraws + 1> jumps = {{{1, 0}}};
  for (size_t n = 1; n < jumps.size(); ++n) {
    jumps[n] = {jumps[n - 1].multiplier * PositionGenerator::kMultiplier,
                jumps[n - 1].increment * PositionGenerator::kMultiplier +
                    PositionGenerator::kIncrement};
  }
  return jumps;
}();

PositionGenerator SkipDraws(PositionGenerator generator, uint32_t draws) {
  for (DrawJump jump = kDrawJumps[1]; draws != 0; draws /= 2) {
    if (draws % 2 != 0) generator.value = jump.Apply(generator.value);
    jump = {jump.multiplier * jump.multiplier, jump.Apply(jump.increment)};
  }
  return generator;
}

uint32_t ComputeOutline(const CellSet& cells) {
  // A layer is four words, and a word four rows.
  uint32_t outline = 0;
  std::array<uint64_t, 4> flattened = {};
  for (int y = 0; y < 16; ++y) {
    uint64_t layer = 0;
    for (int i = 0; i < 4; ++i) {
      layer |= cells.words[4 * y + i];
      flattened[i] |= cells.words[4 * y + i];
    }
    outline |= uint32_t{layer != 0} << y;
  }
  for (int z = 0; z < 16; ++z)
    outline |= uint32_t{(flattened[z / 4] >> (z % 4 * 16) & 0xFFFF) != 0}
               << (16 + z);
  return outline;
}

HWY_EXPORT(FilterDrawsKernel);

size_t FilterDraws(const DrawTargets& targets, PositionGenerator generator,
                   uint32_t draws, FilteredDraws& hits) {
  return HWY_DYNAMIC_DISPATCH(FilterDrawsKernel)(targets, generator.value,
                                                 draws, hits);
}

}  // namespace randomtick::internal
#endif  // HWY_ONCE
