#include "randomtick/selection/internal/index/notification_buffer.h"

#include <cstddef>
#include <memory>
#include <mutex>
#include <tuple>
#include <utility>

#include "randomtick/base/error.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/internal/height_range.h"

namespace randomtick::internal {

Result<> CheckNotification(const Notification& notification,
                           HeightRange height) {
  using enum Notification::Kind;
  if (notification.kind == kSectionReplaced)
    return height.CheckSection(notification.section);
  if (notification.kind == kChunkLoaded || notification.ticking == true)
    return CheckChunkPos(notification.chunk);
  return {};
}

void NotificationBuffer::AddWrite(const Write& write) noexcept {
  const std::lock_guard lock(mutex_);
  if (is_closed_) return;
  if (!incoming_.writes.TryAppend(write, kMaxWrites))
    incoming_.has_dropped_writes = true;
  has_notifications_.store(true, std::memory_order_relaxed);
}

Result<> NotificationBuffer::Notify(Notification&& notification) {
  RANDOMTICK_RETURN_IF_ERROR(CheckNotification(notification, height_));
  const std::lock_guard lock(mutex_);
  if (is_closed_) return {};
  incoming_.entries.emplace_back(incoming_.writes.size(),
                                 std::move(notification));
  has_notifications_.store(true, std::memory_order_relaxed);
  return {};
}

void NotificationBuffer::Drain(Receiver& receiver) {
  ApplyDrained(receiver);  // The remainder of a drain that threw.
  {
    const std::lock_guard lock(mutex_);
    std::swap(incoming_, drained_);
    has_notifications_.store(false, std::memory_order_relaxed);
  }
  const auto set_flag = [](std::atomic<bool>* flag) {
    flag->store(true, std::memory_order_relaxed);
  };
  std::unique_ptr<std::atomic<bool>, decltype(set_flag)> set_on_throw(
      &has_notifications_);
  ApplyDrained(receiver);
  std::ignore = set_on_throw.release();
}

void NotificationBuffer::ApplyDrained(Receiver& receiver) {
  const auto apply_writes_before = [&](size_t end) {
    while (next_write_ < end)
      receiver.ApplyWrite(drained_.writes.items()[next_write_++]);
  };
  for (; next_entry_ < drained_.entries.size(); ++next_entry_) {
    apply_writes_before(drained_.entries[next_entry_].earlier_write_count);
    receiver.ApplyQueued(drained_.entries[next_entry_].notification);
  }
  apply_writes_before(drained_.writes.size());
  if (std::exchange(drained_.has_dropped_writes, false))
    receiver.InvalidateAll();

  next_write_ = next_entry_ = 0;
  drained_.writes.Clear();
  drained_.entries.clear();
  // The capacity that a burst needed is not kept.
  constexpr size_t kMaxRetainedWrites = 16384;
  constexpr size_t kMaxRetainedEntries = 1024;
  if (drained_.writes.capacity() > kMaxRetainedWrites ||
      drained_.entries.capacity() > kMaxRetainedEntries)
    drained_ = {};
}

void NotificationBuffer::Close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  incoming_ = {};
  drained_ = {};
}

}  // namespace randomtick::internal
