#ifndef RANDOMTICK_SELECTION_INTERNAL_SAMPLED_TRIAL_SAMPLER_H_
#define RANDOMTICK_SELECTION_INTERNAL_SAMPLED_TRIAL_SAMPLER_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "randomtick/base/variates.h"
#include "randomtick/selection/internal/sampled/size_buckets.h"

namespace randomtick::internal {

// Finds the trials that hit, at a cost proportional to their number.
//
// In the game a trial draws one of 4,096 ranks, and hits if the rank is below
// the section's count. In a bucket with bound b, only a trial whose rank is
// below b can hit. Each bucket has an endless stream of trials, in which those
// are found by geometric gaps, and more than half of them hit. A round consumes
// the next `trial_count` trials for each member; the remainder of the last gap
// carries over, which is exact because the distribution is memoryless.
class TrialSampler {
 public:
  static constexpr size_t kMaxHits = Variates::kCount;

  struct Hit {
    const SizeBuckets::Member* member;
    uint32_t cursor;  // Increases through a round.
    uint16_t rank;
  };

  explicit TrialSampler(uint64_t seed) { Seed(seed); }
  void Seed(uint64_t seed);

  // Consumes up to `max_rounds` rounds in which nothing can hit, in O(1), and
  // returns their number.
  uint32_t SkipEmptyRounds(const SizeBuckets& buckets, uint32_t trial_count,
                           uint32_t max_rounds);

  void BeginRound(uint32_t trial_count);
  void EndRound() { bucket_ = SizeBuckets::kCount; }
  uint32_t trial_count() const { return trial_count_; }
  bool is_round_finished() const { return bucket_ == SizeBuckets::kCount; }
  // Returns the next hits of the round, which may be none. `buckets` must not
  // change during a round.
  std::span<const Hit> DrawHits(const SizeBuckets& buckets);

 private:
  void RefillVariates();

  uint64_t seed_ = 0;
  // By bucket, the number of trials that miss before the next that may hit.
  std::array<uint64_t, SizeBuckets::kCount> gaps_;
  uint32_t trial_count_ = 1;
  int bucket_ = SizeBuckets::kCount;
  uint64_t consumed_trials_ = 0;  // Of that bucket, in this round.
  size_t next_variate_ = 0;
  std::array<Hit, kMaxHits> hits_;
  Variates variates_;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_SAMPLED_TRIAL_SAMPLER_H_
