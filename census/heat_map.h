#ifndef RANDOMTICK_CENSUS_HEAT_MAP_H_
#define RANDOMTICK_CENSUS_HEAT_MAP_H_

#include <string>

#include "randomtick/census/census.h"

namespace randomtick::census {

// An SVG of ticking blocks per chunk, north up, with a legend and coordinates.
// A large world is drawn in tiles of several chunks, so the size is bounded.
std::string DrawHeatMap(const CensusResult& result);

}  // namespace randomtick::census

#endif  // RANDOMTICK_CENSUS_HEAT_MAP_H_
