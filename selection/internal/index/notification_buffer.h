#ifndef RANDOMTICK_SELECTION_INTERNAL_INDEX_NOTIFICATION_BUFFER_H_
#define RANDOMTICK_SELECTION_INTERNAL_INDEX_NOTIFICATION_BUFFER_H_

#include <atomic>
#include <cstddef>
#include <mutex>
#include <optional>
#include <vector>

#include "randomtick/base/error.h"
#include "randomtick/base/nothrow_buffer.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/world/internal/height_range.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

// A tracker's notification queue. Any thread may add to it, and the tracker's
// thread drains it in the order of those calls.
class NotificationBuffer final : public NotificationTarget {
 public:
  // Further writes before a drain are dropped, and every chunk is read again.
  static constexpr size_t kMaxWrites = size_t{1} << 20;

  struct Write {
    BlockPos pos;
    std::optional<StateId> before;
    StateId after;
    bool is_ordered;  // See ClassChange.
  };

  class Receiver {
   public:
    virtual void ApplyWrite(const Write& write) noexcept = 0;
    // If this throws, the next drain repeats it.
    virtual void ApplyQueued(Notification& notification) = 0;
    virtual void InvalidateAll() noexcept = 0;

   protected:
    ~Receiver() = default;
  };

  explicit NotificationBuffer(HeightRange height) : height_(height) {}

  void NotifyWrite(BlockPos pos, std::optional<StateId> before,
                   StateId after) noexcept override {
    if (before != after) AddWrite({pos, before, after, /*is_ordered=*/true});
  }
  Result<> Notify(Notification&& notification) override;
  void AddWrite(const Write& write) noexcept;

  const std::atomic<bool>& has_notifications() const {
    return has_notifications_;
  }
  void Drain(Receiver& receiver);
  // Discards all further notifications, for a tracker that is destroyed.
  void Close();

 private:
  struct Entry {
    size_t earlier_write_count;
    Notification notification;
  };

  struct Contents {
    NothrowBuffer<Write> writes;
    std::vector<Entry> entries;
    bool has_dropped_writes = false;
  };

  void ApplyDrained(Receiver& receiver);

  const HeightRange height_;
  std::atomic<bool> has_notifications_ = false;

  std::mutex mutex_;
  Contents incoming_;  // Guarded by `mutex_`, as is `is_closed_`.
  bool is_closed_ = false;

  // Used only on the tracker's thread.
  Contents drained_;
  size_t next_write_ = 0;
  size_t next_entry_ = 0;
};

// Rejects a position or section that no tracker of this height accepts.
Result<> CheckNotification(const Notification& notification,
                           HeightRange height);

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_INDEX_NOTIFICATION_BUFFER_H_
