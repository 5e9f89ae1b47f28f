// Applies notifications to a TrackerState, and forwards them to its indexes.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "randomtick/base/capacity.h"
#include "randomtick/base/check.h"
#include "randomtick/base/error.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/internal/index/consistency_check.h"
#include "randomtick/selection/internal/index/eligible_section_index.h"
#include "randomtick/selection/internal/index/index.h"
#include "randomtick/selection/internal/index/notification_buffer.h"
#include "randomtick/selection/internal/index/section_bits.h"
#include "randomtick/selection/internal/index/state_classes.h"
#include "randomtick/selection/selection.h"
#include "randomtick/world/internal/chunk_slots.h"
#include "randomtick/world/internal/height_range.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {
namespace {

using Write = NotificationBuffer::Write;

class TrackerImpl final : public TrackerCore,
                          private NotificationBuffer::Receiver {
 public:
  TrackerImpl(HeightRange height, Facts facts)
      : state_{StateClasses(std::move(facts)), height} {}
  ~TrackerImpl() override {
    CheckOrAbort(!has_pickers(), "a tracker must outlive its pickers");
    if (state_.queue != nullptr) state_.queue->Close();
  }

  void NotifyWrite(BlockPos pos, std::optional<StateId> before,
                   StateId after) noexcept override {
    const Write write = {pos, before, after, /*is_ordered=*/false};
    // Draining may throw, so the write joins the queue to keep its order.
    HasQueuedNotifications() ? state_.queue->AddWrite(write)
                             : ApplyWrite(write);
  }
  Result<> Notify(Notification&& notification) override {
    RANDOMTICK_RETURN_IF_ERROR(CheckNotification(notification, state_.height));
    ApplyQueuedNotifications();
    if (Apply(notification)) return {};
    return MakeNotLoadedError(notification.chunk);
  }

  Result<> LoadChunks(std::span<const ChunkPos> chunks, bool ticking) override {
    for (const ChunkPos pos : chunks)
      RANDOMTICK_RETURN_IF_ERROR(CheckChunkPos(pos));
    // `chunks` may be ticking_chunks(), which the next calls invalidate.
    const std::vector<ChunkPos> positions(chunks.begin(), chunks.end());
    ApplyQueuedNotifications();
    if (const size_t count = state_.slots.size() + positions.size();
        count > state_.slots.capacity())
      AdjustCapacity(count);
    if (state_.indexes.empty() && state_.handles.empty() &&
        !awaited_chunks_.has_value()) {
      // Nothing else is kept by slot yet, so no swap need be reported.
      for (const ChunkPos pos : positions) {
        const int slot = state_.slots.Find(pos);
        state_.slots.SetTicking(
            slot == ChunkSlots::kNone ? state_.slots.Add(pos) : slot, ticking,
            [](int /*a*/, int /*b*/) {});
      }
      ++state_.order_version;
      return {};
    }
    for (const ChunkPos pos : positions) {
      RemoveAwaitedChunk(pos);
      ResetChunk(state_.slots.Find(pos), pos, nullptr, nullptr, ticking);
    }
    return {};
  }

  void Reserve(int chunk_count) override {
    ApplyQueuedNotifications();
    AdjustCapacity(std::max(chunk_count, state_.slots.size()));
  }
  void SetFacts(Facts facts) override {
    SetClasses(state_.classes.WithFacts(std::move(facts)));
  }
  void SetRules(SharedRules rules) override {
    SetClasses(StateClasses(facts(), std::move(rules)));
  }
  void Adopt(const ExaminerCore& examiner) override {
    SetClasses(examiner.classes());
  }
  void ApplyQueuedNotifications() override {
    if (HasQueuedNotifications()) state_.queue->Drain(*this);
  }

  Result<Selection> Select(const SectionSource& source) override {
    ApplyQueuedNotifications();
    if (!eligible_index_.has_value())
      eligible_index_.emplace(state_, !source.has_bulk_read());
    RANDOMTICK_RETURN_IF_ERROR(eligible_index_->Refresh(source));
    return eligible_index_->Publish();
  }
  Result<> Check(const SectionSource& source, std::span<const ChunkPos> ticking,
                 std::optional<ReferenceReader> read_reference) override {
    // `ticking` may be ticking_chunks(), which notifications invalidate.
    const std::vector<ChunkPos> expected_ticking(ticking.begin(),
                                                 ticking.end());
    ApplyQueuedNotifications();
    if (state_.indexes.empty())
      eligible_index_.emplace(state_, !source.has_bulk_read());
    return CheckConsistency(state_, source, expected_ticking, read_reference);
  }

  std::shared_ptr<NotificationTarget> GetQueue() override {
    if (state_.queue == nullptr)
      state_.queue = std::make_shared<NotificationBuffer>(state_.height);
    return state_.queue;
  }
  HeightRange height() const override { return state_.height; }
  const Facts& facts() const override { return state_.classes.facts(); }
  std::span<const uint8_t> state_classes() const override {
    return state_.classes.table();
  }
  std::span<const ChunkPos> ticking_chunks() const override {
    return state_.slots.ticking();
  }
  bool has_pickers() const override {
    return state_.indexes.size() > size_t{eligible_index_.has_value()};
  }
  TrackerState& state() override { return state_; }

 private:
  bool HasQueuedNotifications() const {
    return state_.queue != nullptr &&
           state_.queue->has_notifications().load(std::memory_order_relaxed);
  }

  void ApplyWrite(const Write& write) noexcept override {
    const int section = state_.height.SectionAt(write.pos.y);
    const ClassChange change = {
        write.pos, state_.classes.GetClass(write.before.value_or(write.after)),
        state_.classes.GetClass(write.after), write.before.has_value(),
        write.is_ordered};
    if (!state_.height.Contains(section) ||
        (change.has_old_class && change.old_class == change.new_class))
      return;
    if (change.old_class != StateClasses::kUnknown &&
        change.new_class != StateClasses::kUnknown) [[likely]] {
      for (Index* index : state_.indexes) index->OnClassChanged(change);
    } else if (const int slot = state_.slots.Find(ChunkOf(write.pos));
               slot != ChunkSlots::kNone) {
      InvalidateSection(slot, section);
    }
  }

  // The sender cannot know whether the chunk is loaded, so that is no error.
  void ApplyQueued(Notification& notification) override { Apply(notification); }

  void InvalidateAll() noexcept override {
    for (SectionBits& bits : state_.dirty_sections)
      bits.Fill(0, state_.slots.size(), true);
    for (Index* index : state_.indexes) index->OnAllDirty();
  }

  // Returns false if the notification needs a chunk that is not loaded.
  bool Apply(Notification& notification) {
    using enum Notification::Kind;
    const ChunkPos pos = notification.chunk;
    const int slot = state_.slots.Find(pos);
    const bool is_loaded = slot != ChunkSlots::kNone;
    // Examined blocks are the first use of the selection if no picker takes
    // them.
    if (notification.examined != nullptr && state_.indexes.empty())
      eligible_index_.emplace(state_, /*has_representatives=*/true);

    if (notification.kind == kChunkLoaded) {
      LoadChunk(slot, notification);
    } else if (notification.kind == kChunkUnloaded) {
      if (!is_loaded) return RemoveAwaitedChunk(pos);
      UnloadChunk(slot);
    } else if (notification.kind == kSectionReplaced) {
      if (!is_loaded) return false;
      InvalidateSection(slot, notification.section);
      const auto* scan =
          static_cast<const SectionScan*>(notification.examined.get());
      if (scan == nullptr || !scan->facts.SharesTableWith(facts())) return true;
      for (Index* index : state_.indexes)
        index->OnSectionExamined(slot, notification.section, scan->ticking);
    } else if (is_loaded) {
      SetTicking(slot, notification.ticking == true);
    } else if (notification.ticking == true) {
      if (!awaited_chunks_.has_value())
        awaited_chunks_.emplace(ChunkSlots::Table::kSmall);
      if (awaited_chunks_->Find(pos) == ChunkSlots::kNone)
        awaited_chunks_->Add(pos);
    } else {
      RemoveAwaitedChunk(pos);
    }
    return true;
  }

  void LoadChunk(int slot, Notification& notification) {
    if (slot == ChunkSlots::kNone) AdjustCapacity(state_.slots.size() + 1);
    if (notification.handle != nullptr)
      state_.handles.reserve(state_.slots.capacity());
    const bool was_ticking =
        RemoveAwaitedChunk(notification.chunk) || state_.slots.IsTicking(slot);
    auto* scan = static_cast<ChunkScan*>(notification.examined.get());
    if (scan != nullptr && (!scan->classes.SharesTableWith(state_.classes) ||
                            scan->section_count != state_.height.sections()))
      scan = nullptr;
    ResetChunk(slot, notification.chunk, notification.handle, scan,
               notification.ticking.value_or(was_ticking));
  }

  // `slot` is kNone for a new chunk, for which there must be capacity.
  void ResetChunk(int slot, ChunkPos pos, void* handle, ChunkScan* scan,
                  bool ticking) noexcept {
    if (slot == ChunkSlots::kNone) {
      slot = state_.slots.Add(pos);
      for (SectionBits& bits : state_.dirty_sections)
        bits.Resize(state_.slots.size());
    }
    if (handle != nullptr || !state_.handles.empty()) {
      state_.handles.resize(state_.slots.size());
      state_.handles[slot] = handle;
    }
    for (SectionBits& bits : state_.dirty_sections) bits.Fill(slot, 1, true);
    for (Index* index : state_.indexes) index->OnChunkLoaded(slot, scan);
    SetTicking(slot, ticking);
  }

  void UnloadChunk(int slot) {
    const ChunkPos pos = state_.slots.position(slot);
    AdjustCapacity(state_.slots.size());
    state_.slots.Remove(SetTicking(slot, false),
                        [this](int a, int b) { SwapSlots(a, b); });
    if (!state_.handles.empty()) state_.handles.pop_back();
    for (SectionBits& bits : state_.dirty_sections)
      bits.Resize(state_.slots.size());
    for (Index* index : state_.indexes) index->OnChunkUnloaded(pos);
  }

  void InvalidateSection(int slot, int section) noexcept {
    for (SectionBits& bits : state_.dirty_sections)
      bits.Set(slot, section, true);
    for (Index* index : state_.indexes) index->OnSectionDirty(slot, section);
  }

  void SetClasses(StateClasses classes) {
    ApplyQueuedNotifications();
    state_.classes = std::move(classes);
    InvalidateAll();
  }

  void AdjustCapacity(size_t chunk_count) {
    state_.slots.AdjustCapacity(chunk_count, [this](size_t capacity) {
      if (!state_.handles.empty()) SetCapacity(state_.handles, capacity);
      for (SectionBits& bits : state_.dirty_sections)
        bits.SetCapacity(capacity);
      for (Index* index : state_.indexes) index->SetCapacity(capacity);
    });
  }

  // Returns the chunk's new slot.
  int SetTicking(int slot, bool ticking) noexcept {
    if (ticking == state_.slots.IsTicking(slot)) return slot;
    ++state_.order_version;
    slot = state_.slots.SetTicking(slot, ticking,
                                   [this](int a, int b) { SwapSlots(a, b); });
    for (Index* index : state_.indexes) index->OnTickingChanged(slot);
    return slot;
  }

  void SwapSlots(int a, int b) noexcept {
    if (!state_.handles.empty())
      std::swap(state_.handles[a], state_.handles[b]);
    for (SectionBits& bits : state_.dirty_sections) bits.Swap(a, b);
    for (Index* index : state_.indexes) index->OnSlotsSwapped(a, b);
  }

  // Returns whether the chunk was in `awaited_chunks_`.
  bool RemoveAwaitedChunk(ChunkPos pos) {
    if (!awaited_chunks_.has_value() ||
        awaited_chunks_->Find(pos) == ChunkSlots::kNone)
      return false;
    // The set fills and empties a row of chunks at a time, so it keeps the
    // capacity for several rows.
    const size_t retained = std::min<size_t>(awaited_chunks_->capacity(),
                                             state_.slots.size() / 8 + 64);
    awaited_chunks_->AdjustCapacity(
        std::max<size_t>(awaited_chunks_->size(), retained),
        [](size_t /*capacity*/) {});
    awaited_chunks_->Remove(awaited_chunks_->Find(pos),
                            [](int /*a*/, int /*b*/) {});
    return true;
  }

  TrackerState state_;
  // These two are created on first use.
  std::optional<EligibleSectionIndex> eligible_index_;
  std::optional<ChunkSlots> awaited_chunks_;  // Set to tick, but not loaded.
};

}  // namespace

std::unique_ptr<TrackerCore> CreateTracker(HeightRange height, Facts facts) {
  return std::make_unique<TrackerImpl>(height, std::move(facts));
}

}  // namespace randomtick::internal
