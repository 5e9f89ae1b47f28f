// A set of sections is stored in 32-bit words. One word's sections are a band.

#ifndef RANDOMTICK_WORLD_INTERNAL_BANDS_H_
#define RANDOMTICK_WORLD_INTERNAL_BANDS_H_

#include <cstdint>

namespace randomtick {

inline constexpr int kBandSections = 32;

constexpr int BandCount(int sections) {
  return (sections + kBandSections - 1) / kBandSections;
}
constexpr int BandOf(int section) { return section >> 5; }
constexpr uint32_t BandBit(int section) {
  return uint32_t{1} << (section & 31);
}

// The bits of `band` that a chunk of `sections` sections uses.
constexpr uint32_t FullBand(int band, int sections) {
  const int count = sections - band * kBandSections;
  return count >= kBandSections ? ~uint32_t{0} : BandBit(count) - 1;
}

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_INTERNAL_BANDS_H_
