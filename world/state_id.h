#ifndef RANDOMTICK_WORLD_STATE_ID_H_
#define RANDOMTICK_WORLD_STATE_ID_H_

#include <cstdint>

namespace randomtick {

// Names one block state. What an id means is up to the engine or its registry.
using StateId = uint32_t;

}  // namespace randomtick

#endif  // RANDOMTICK_WORLD_STATE_ID_H_
