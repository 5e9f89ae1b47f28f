// Selects three Highway targets for each architecture: SSE2, AVX2 and AVX3_DL
// (Ice Lake, Zen 4 and later) on x86-64; NEON, SVE and SVE2 on Arm. The other
// targets add compile time and no speed. Include this before Highway.

#ifndef RANDOMTICK_BASE_VECTOR_TARGETS_H_
#define RANDOMTICK_BASE_VECTOR_TARGETS_H_

#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS                                        \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | \
   HWY_AVX10_2 | HWY_NEON | HWY_NEON_BF16 | HWY_SVE_256 | HWY_SVE2_128)
#endif

#endif  // RANDOMTICK_BASE_VECTOR_TARGETS_H_
