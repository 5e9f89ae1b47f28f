#ifndef RANDOMTICK_BASE_RANDOM_H_
#define RANDOMTICK_BASE_RANDOM_H_

#include <cstddef>
#include <cstdint>

namespace randomtick::internal {

// The SplitMix64 generator. Unlike Abseil's, its stream is the same in every
// process and every release.
class Random {
 public:
  static constexpr uint64_t kStep = 0x9E3779B97F4A7C15;
  static constexpr uint64_t kFirstMix = 0xBF58476D1CE4E5B9;
  static constexpr uint64_t kSecondMix = 0x94D049BB133111EB;

  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t Next() {
    uint64_t bits = state_ += kStep;
    bits = (bits ^ bits >> 30) * kFirstMix;
    bits = (bits ^ bits >> 27) * kSecondMix;
    return bits ^ bits >> 31;
  }

  // From 0 to `bound` - 1, with a bias under `bound` / 2^32.
  uint32_t Below(size_t bound) {
    return static_cast<uint32_t>((Next() >> 32) * bound >> 32);
  }

 private:
  uint64_t state_;
};

}  // namespace randomtick::internal

#endif  // RANDOMTICK_BASE_RANDOM_H_
