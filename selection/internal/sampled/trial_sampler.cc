#include "randomtick/selection/internal/sampled/trial_sampler.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "randomtick/base/variates.h"
#include "randomtick/selection/internal/sampled/size_buckets.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {
namespace {

constexpr std::array<double, SizeBuckets::kCount> kGapScales = [] {
  std::array<double, SizeBuckets::kCount> scales = {};
  for (int bucket = 0; bucket < SizeBuckets::kCount; ++bucket)
    scales[bucket] = GapScale(static_cast<double>(1 << bucket) / kSectionCells);
  return scales;
}();

uint64_t ToGap(double exponential, double scale) {
  return static_cast<int64_t>(exponential * scale);
}

}  // namespace

void TrialSampler::Seed(uint64_t seed) {
  seed_ = seed;
  RefillVariates();
  for (int bucket = 0; bucket < SizeBuckets::kCount; ++bucket)
    gaps_[bucket] =
        ToGap(variates_.exponentials[next_variate_++], kGapScales[bucket]);
}

void TrialSampler::RefillVariates() {
  seed_ = variates_.Fill(seed_);
  next_variate_ = 0;
}

uint32_t TrialSampler::SkipEmptyRounds(const SizeBuckets& buckets,
                                       uint32_t trial_count,
                                       uint32_t max_rounds) {
  uint64_t rounds = max_rounds;
  for (int bucket = 0; bucket < SizeBuckets::kCount; ++bucket) {
    const uint64_t round_trials = buckets[bucket].size() * trial_count;
    if (gaps_[bucket] < round_trials) return 0;
    if (round_trials != 0)
      rounds = std::min(rounds, gaps_[bucket] / round_trials);
  }
  for (int bucket = 0; bucket < SizeBuckets::kCount; ++bucket)
    gaps_[bucket] -= rounds * buckets[bucket].size() * trial_count;
  return rounds;
}

void TrialSampler::BeginRound(uint32_t trial_count) {
  trial_count_ = trial_count;
  bucket_ = 0;
  consumed_trials_ = 0;
}

std::span<const TrialSampler::Hit> TrialSampler::DrawHits(
    const SizeBuckets& buckets) {
  if (next_variate_ == Variates::kCount) RefillVariates();
  // Divides a trial's number by `trial_count_` exactly.
  const auto get_member_index =
      [reciprocal = (uint64_t{1} << 63) / trial_count_ + 1](uint64_t trial) {
        return static_cast<uint64_t>(
            static_cast<__uint128_t>(2 * trial) * reciprocal >> 64);
      };
  size_t count = 0;
  size_t next = next_variate_;
  uint64_t consumed = consumed_trials_;
  int bucket = bucket_;
  for (; bucket < SizeBuckets::kCount; ++bucket, consumed = 0) {
    const std::span<const SizeBuckets::Member> members = buckets[bucket];
    const uint64_t round_trials = members.size() * trial_count_;
    const double scale = kGapScales[bucket];
    const uint16_t rank_mask = (1 << bucket) - 1;
    const uint32_t first_cursor = static_cast<uint32_t>(bucket) << 28;
    uint64_t gap = gaps_[bucket];
    for (; next < Variates::kCount && consumed + gap < round_trials; ++next) {
      const SizeBuckets::Member& member =
          members[get_member_index(consumed + gap)];
      const uint16_t rank = variates_.low_bits[next] & rank_mask;
      hits_[count] = {
          &member, static_cast<uint32_t>(first_cursor + consumed + gap), rank};
      count += size_t{rank < member.count};
      consumed += gap + 1;
      gap = ToGap(variates_.exponentials[next], scale);
    }
    // This exit must not depend on `gap`, or abandoning a round would bias it.
    if (next == Variates::kCount) {
      gaps_[bucket] = gap;
      break;
    }
    gaps_[bucket] = consumed + gap - round_trials;
  }
  bucket_ = bucket;
  consumed_trials_ = consumed;
  next_variate_ = next;
  return {hits_.data(), count};
}

}  // namespace randomtick::internal
