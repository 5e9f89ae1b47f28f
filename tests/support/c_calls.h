#ifndef RANDOMTICK_TESTS_SUPPORT_C_CALLS_H_
#define RANDOMTICK_TESTS_SUPPORT_C_CALLS_H_

#include <cstdint>
#include <set>
#include <span>

#include "randomtick/randomtick.h"

namespace randomtick::test {

// Makes the calls to the C interface that `script` spells: in any order, with
// nulls, bad sizes, broken views and false notifications. Any bytes are a
// script.
//
// It aborts if a failure has no message, a hit is not true, or the tracker is
// not right once every chunk has been loaded again. Returns the codes met.
std::set<randomtick_status> PlayCCalls(std::span<const uint8_t> script);

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_C_CALLS_H_
