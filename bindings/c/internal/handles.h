// The opaque types that several files use.

#ifndef RANDOMTICK_BINDINGS_C_INTERNAL_HANDLES_H_
#define RANDOMTICK_BINDINGS_C_INTERNAL_HANDLES_H_

#include <memory>

#include "bindings/c/internal/boundary.h"
#include "randomtick/randomtick.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/world/position.h"

struct randomtick_tracker {
  std::unique_ptr<randomtick::internal::TrackerCore> core;
  // True during a call that may run the engine's callback.
  bool is_reading = false;
};

struct randomtick_examined {
  static constexpr int kWholeChunk = -1;

  randomtick::ChunkPos chunk;
  int section;
  // Null once a notification has consumed it.
  std::shared_ptr<randomtick::internal::ExaminedBlocks> blocks;
};

namespace randomtick::c {

// Rejects a call that comes from the callback.
inline internal::TrackerCore& GetTracker(randomtick_tracker* handle) {
  if (Dereference(handle, "tracker").is_reading) [[unlikely]]
    ThrowFailure(RANDOMTICK_ERROR_ORDER,
                 "the callback may not use the tracker or its pickers");
  return *handle->core;
}

// Marks a tracker for the duration of a call that may run the callback.
class ReadScope {
 public:
  explicit ReadScope(randomtick_tracker* handle) : handle_(handle) {
    GetTracker(handle);
    handle->is_reading = true;
  }
  ReadScope(const ReadScope&) = delete;
  ReadScope& operator=(const ReadScope&) = delete;
  ~ReadScope() { handle_->is_reading = false; }

 private:
  randomtick_tracker* handle_;
};

}  // namespace randomtick::c

#endif  // RANDOMTICK_BINDINGS_C_INTERNAL_HANDLES_H_
