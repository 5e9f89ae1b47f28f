// Error messages that name a position.

#ifndef RANDOMTICK_SELECTION_INTERNAL_ERRORS_H_
#define RANDOMTICK_SELECTION_INTERNAL_ERRORS_H_

#include <cstddef>

#include "randomtick/base/error.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

// These prefix the message with a position.
inline Failure AddSection(int section, const Error& error) {
  return MakeError(error.code, "section ", section, ", ", error.message);
}
inline Failure AddChunk(ChunkPos chunk, const Error& error) {
  return MakeError(error.code, "chunk ", chunk.ToString(), ", ", error.message);
}
inline Failure AddPosition(ChunkPos chunk, int section, const Error& error) {
  return AddChunk(chunk, AddSection(section, error).error());
}

// For a state id that is out of range, or kMissingState.
inline Failure MakeCellError(int cell, StateId state, size_t state_count) {
  if (state == kMissingState)
    return MakeError(ErrorCode::kOutOfRange, "cell ", cell,
                     ": its index has no palette entry");
  return MakeError(ErrorCode::kOutOfRange, "cell ", cell, ": state id ", state,
                   " is out of range: state_count is ", state_count);
}
inline Failure MakeCellError(ChunkPos chunk, int section, int cell,
                             StateId state, size_t state_count) {
  return AddPosition(chunk, section,
                     MakeCellError(cell, state, state_count).error());
}

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_ERRORS_H_
