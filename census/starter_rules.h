#ifndef RANDOMTICK_CENSUS_STARTER_RULES_H_
#define RANDOMTICK_CENSUS_STARTER_RULES_H_

#include <cstdint>
#include <span>
#include <string>

#include "randomtick/resources/state_catalog.h"

namespace randomtick::census {

// A rule file for the user to edit. It has a line for each block of the world
// that no rule vouches for, commonest first, with the values that its
// properties took. `uses` counts the world's blocks by state.
std::string StarterRules(const StateCatalog& catalog,
                         std::span<const uint64_t> uses);

}  // namespace randomtick::census

#endif  // RANDOMTICK_CENSUS_STARTER_RULES_H_
