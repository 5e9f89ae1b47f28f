// The notifications, to a tracker and to its queue.

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "bindings/c/internal/boundary.h"
#include "bindings/c/internal/handles.h"
#include "randomtick/randomtick.h"
#include "randomtick/selection/internal/core.h"

struct randomtick_queue {
  std::shared_ptr<randomtick::internal::NotificationTarget> target;
};

namespace randomtick::c {
namespace {

using internal::Notification;
using internal::NotificationTarget;
using enum Notification::Kind;

NotificationTarget& GetTarget(randomtick_tracker* tracker) {
  return GetTracker(tracker);
}
NotificationTarget& GetTarget(randomtick_queue* queue) {
  return *Dereference(queue, "queue").target;
}

randomtick_status SendWrite(auto* handle, randomtick_block_pos pos,
                            std::optional<uint32_t> before, uint32_t after) {
  return CatchExceptions(
      [&] { GetTarget(handle).NotifyWrite(FromC(pos), before, after); });
}

// Consumes `examined`, which must be null or match the notification.
randomtick_status Send(auto* handle, Notification&& notification,
                       randomtick_examined* examined = nullptr) {
  return CatchExceptions([&] {
    NotificationTarget& target = GetTarget(handle);
    if (examined != nullptr) {
      if (Dereference(examined, "examined").blocks == nullptr)
        ThrowFailure(RANDOMTICK_ERROR_ORDER,
                     "`examined` has already been consumed");
      const bool is_chunk =
          examined->section == randomtick_examined::kWholeChunk;
      if (examined->chunk != notification.chunk ||
          is_chunk != (notification.kind == kChunkLoaded) ||
          (!is_chunk && examined->section != notification.section))
        ThrowInvalidArgument("examined", "is of another chunk or section");
      notification.examined = std::move(examined->blocks);
    }
    ThrowIfError(target.Notify(std::move(notification)));
  });
}

}  // namespace

// With C linkage, these are the header's functions, whatever the namespace.
extern "C" {

randomtick_status randomtick_block_changed(randomtick_tracker* tracker,
                                           randomtick_block_pos pos,
                                           uint32_t before, uint32_t after) {
  return SendWrite(tracker, pos, before, after);
}

randomtick_status randomtick_block_changed_to(randomtick_tracker* tracker,
                                              randomtick_block_pos pos,
                                              uint32_t after) {
  return SendWrite(tracker, pos, std::nullopt, after);
}

randomtick_status randomtick_section_replaced(randomtick_tracker* tracker,
                                              randomtick_chunk_pos chunk,
                                              int32_t section,
                                              randomtick_examined* examined) {
  return Send(
      tracker,
      {.kind = kSectionReplaced, .chunk = FromC(chunk), .section = section},
      examined);
}

randomtick_status randomtick_chunk_loaded(randomtick_tracker* tracker,
                                          randomtick_chunk_pos chunk,
                                          void* handle,
                                          randomtick_examined* examined) {
  return Send(tracker,
              {.kind = kChunkLoaded, .chunk = FromC(chunk), .handle = handle},
              examined);
}

randomtick_status randomtick_chunk_unloaded(randomtick_tracker* tracker,
                                            randomtick_chunk_pos chunk) {
  return Send(tracker, {.kind = kChunkUnloaded, .chunk = FromC(chunk)});
}

randomtick_status randomtick_set_ticking(randomtick_tracker* tracker,
                                         randomtick_chunk_pos chunk,
                                         bool ticking) {
  return Send(tracker,
              {.kind = kSetTicking, .chunk = FromC(chunk), .ticking = ticking});
}

randomtick_status randomtick_queue_create(randomtick_tracker* tracker,
                                          randomtick_queue** queue) {
  return CreateHandle(queue, "queue", [&] {
    return new randomtick_queue{GetTracker(tracker).GetQueue()};
  });
}

void randomtick_queue_destroy(randomtick_queue* queue) { delete queue; }

randomtick_status randomtick_apply_queued(randomtick_tracker* tracker) {
  return CatchExceptions(
      [&] { GetTracker(tracker).ApplyQueuedNotifications(); });
}

randomtick_status randomtick_queue_block_changed(randomtick_queue* queue,
                                                 randomtick_block_pos pos,
                                                 uint32_t before,
                                                 uint32_t after) {
  return SendWrite(queue, pos, before, after);
}

randomtick_status randomtick_queue_block_changed_to(randomtick_queue* queue,
                                                    randomtick_block_pos pos,
                                                    uint32_t after) {
  return SendWrite(queue, pos, std::nullopt, after);
}

randomtick_status randomtick_queue_section_replaced(
    randomtick_queue* queue, randomtick_chunk_pos chunk, int32_t section,
    randomtick_examined* examined) {
  return Send(
      queue,
      {.kind = kSectionReplaced, .chunk = FromC(chunk), .section = section},
      examined);
}

randomtick_status randomtick_queue_chunk_loaded(randomtick_queue* queue,
                                                randomtick_chunk_pos chunk,
                                                void* handle,
                                                randomtick_examined* examined) {
  return Send(queue,
              {.kind = kChunkLoaded, .chunk = FromC(chunk), .handle = handle},
              examined);
}

randomtick_status randomtick_queue_chunk_unloaded(randomtick_queue* queue,
                                                  randomtick_chunk_pos chunk) {
  return Send(queue, {.kind = kChunkUnloaded, .chunk = FromC(chunk)});
}

randomtick_status randomtick_queue_set_ticking(randomtick_queue* queue,
                                               randomtick_chunk_pos chunk,
                                               bool ticking) {
  return Send(queue,
              {.kind = kSetTicking, .chunk = FromC(chunk), .ticking = ticking});
}

}  // extern "C"

}  // namespace randomtick::c
