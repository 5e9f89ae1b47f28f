// The notifications with which an engine reports its changes. A Tracker takes
// them on its own thread, and its NotificationQueue on any thread.

#ifndef RANDOMTICK_SELECTION_NOTIFIER_H_
#define RANDOMTICK_SELECTION_NOTIFIER_H_

#include <memory>
#include <optional>
#include <utility>

#include "absl/status/status.h"
#include "randomtick/selection/examine.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace internal {
class NotificationTarget;
}  // namespace internal

// How a chunk joins a tracker.
struct Arrival {
  // If this is not given, the chunk ticks as SetTicking() last specified.
  std::optional<bool> ticking = std::nullopt;
  // The engine's own pointer for the chunk. It is passed to the storage and
  // with each hit, so that neither needs a look-up.
  void* handle = nullptr;
};

// Send each notification after making its change, in the order of the changes,
// and for loaded chunks that do not tick too.
class Notifier {
 public:
  // Sets the cell, so it may be repeated, or sent after the section was read. A
  // write to a chunk that is not loaded, or outside the world, is ignored.
  //
  // `before` only lets an irrelevant write be discarded early. Omit it if it is
  // not known, or if this notification replaces several writes to the cell.
  void BlockChanged(BlockPos pos, StateId after) noexcept;
  void BlockChanged(BlockPos pos, StateId before, StateId after) noexcept;

  // For any bulk edit. With `examined` (examine.h), the tick thread need not
  // read the section, unless the facts have changed since.
  absl::Status SectionReplaced(ChunkPos pos, int section);
  absl::Status SectionReplaced(ChunkPos pos, int section,
                               const ExaminedSection& examined);

  // Also for a chunk whose blocks were all replaced. With `examined`, the tick
  // thread need not read it; then report any writes since it was examined.
  absl::Status ChunkLoaded(ChunkPos pos, Arrival arrival = {}) {
    return ChunkLoaded(pos, ExaminedChunk(), arrival);
  }
  absl::Status ChunkLoaded(ChunkPos pos, ExaminedChunk&& examined,
                           Arrival arrival = {});
  absl::Status ChunkLoaded(ChunkPos pos, bool ticking) {
    return ChunkLoaded(pos, Arrival{.ticking = ticking});
  }
  // A pointer would convert to `true`. Write {.handle = pointer}.
  absl::Status ChunkLoaded(ChunkPos pos, const void* handle) = delete;

  // Forgets the chunk, and that it was set to tick, even if it has not loaded.
  absl::Status ChunkUnloaded(ChunkPos pos);

  // The engine alone decides what ticks, and may do so before a chunk loads. A
  // chunk that stops ticking keeps its index.
  absl::Status SetTicking(ChunkPos pos, bool ticking);

 protected:
  explicit Notifier(std::shared_ptr<internal::NotificationTarget> target)
      : target_(std::move(target)) {}
  Notifier(const Notifier&) = default;
  Notifier& operator=(const Notifier&) = default;
  ~Notifier() = default;

  std::shared_ptr<internal::NotificationTarget> target_;
};

// A handle to a tracker's queue, from Tracker::queue(). Any threads may use it
// and its copies at once, and it may outlive the tracker.
//
// Queued and direct notifications have one order: that of the calls. The
// tracker applies the queued ones before a selection, a check, a hit and any
// direct notification other than a write. So send each while holding the lock
// that ordered its change. A notification about a chunk that is not loaded is
// ignored.
class NotificationQueue final : public Notifier {
 private:
  friend class Tracker;

  explicit NotificationQueue(
      std::shared_ptr<internal::NotificationTarget> target)
      : Notifier(std::move(target)) {}
};

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_NOTIFIER_H_
