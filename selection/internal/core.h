// The interface of the core. The C++ headers and the C library call only this,
// and the headers that it includes. The public headers state the contracts.
//
// The core has no user templates and does not depend on Abseil. A call may
// throw std::bad_alloc, or whatever the SectionSource throws; every object
// stays valid.

#ifndef RANDOMTICK_SELECTION_INTERNAL_CORE_H_
#define RANDOMTICK_SELECTION_INTERNAL_CORE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "randomtick/base/error.h"
#include "randomtick/base/function_ref.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/internal/rest_tables.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/internal/errors.h"
#include "randomtick/selection/internal/hit_batch.h"
#include "randomtick/selection/internal/layout_access.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/selection.h"
#include "randomtick/world/internal/height_range.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {

// A sampled pass applies notifications after at most this many trials of each
// section, and no batch of either picker covers more.
inline constexpr uint32_t kRoundTrials = 16;

class StateClasses;
struct TrackerState;

// Null for no rest rules.
using SharedRules = std::shared_ptr<const RestTables>;

// The result of examining a chunk or a section.
class ExaminedBlocks {
 public:
  virtual ~ExaminedBlocks() = default;
};

// An immutable copy of a tracker's facts, rules and kinds of picker.
class ExaminerCore {
 public:
  virtual ~ExaminerCore() = default;

  virtual std::shared_ptr<const ExaminerCore> WithFacts(Facts facts) const = 0;
  virtual std::shared_ptr<const ExaminerCore> WithRules(
      SharedRules rules) const = 0;
  virtual const Facts& facts() const = 0;
  virtual HeightRange height() const = 0;

  virtual const StateClasses& classes() const = 0;
  // `chunk` and `handle` are only passed to `source`.
  virtual Result<std::shared_ptr<ExaminedBlocks>> ExamineChunk(
      const SectionSource& source, ChunkPos chunk, void* handle) const = 0;
};

std::shared_ptr<const ExaminerCore> CreateExaminer(const TrackerState& state);

Result<std::shared_ptr<ExaminedBlocks>> ExamineSection(
    const SectionLayout& layout, const Facts& facts);

// Any notification other than a block write.
struct Notification {
  enum class Kind : uint8_t {
    kSectionReplaced,
    kChunkLoaded,
    kChunkUnloaded,
    kSetTicking
  };

  Kind kind;
  ChunkPos chunk;
  int section = 0;
  std::optional<bool> ticking = std::nullopt;
  void* handle = nullptr;
  // Null, or an examined section or chunk to match `kind`. A chunk is consumed.
  std::shared_ptr<ExaminedBlocks> examined = nullptr;
};

// A tracker, or its thread-safe queue.
class NotificationTarget {
 public:
  virtual ~NotificationTarget() = default;

  virtual void NotifyWrite(BlockPos pos, std::optional<StateId> before,
                           StateId after) noexcept = 0;
  virtual Result<> Notify(Notification&& notification) = 0;
};

// Each call but the accessors first applies the queued notifications.
class TrackerCore : public NotificationTarget {
 public:
  // Copies the 4,096 states of a section with the engine's own accessor.
  using ReferenceReader = FunctionRef<void(ChunkPos, int section,
                                           std::span<StateId, kSectionCells>)>;

  virtual Result<> LoadChunks(std::span<const ChunkPos> chunks,
                              bool ticking) = 0;
  virtual void Reserve(int chunk_count) = 0;
  virtual void SetFacts(Facts facts) = 0;
  virtual void SetRules(SharedRules rules) = 0;
  virtual void Adopt(const ExaminerCore& examiner) = 0;
  virtual void ApplyQueuedNotifications() = 0;

  virtual Result<Selection> Select(const SectionSource& source) = 0;
  virtual Result<> Check(const SectionSource& source,
                         std::span<const ChunkPos> ticking,
                         std::optional<ReferenceReader> read_reference) = 0;

  virtual std::shared_ptr<NotificationTarget> GetQueue() = 0;
  virtual HeightRange height() const = 0;
  virtual const Facts& facts() const = 0;
  virtual std::span<const uint8_t> state_classes() const = 0;
  virtual std::span<const ChunkPos> ticking_chunks() const = 0;
  virtual bool has_pickers() const = 0;

  // For the factories; the type is incomplete outside the core.
  virtual TrackerState& state() = 0;
};

std::unique_ptr<TrackerCore> CreateTracker(HeightRange height, Facts facts);

struct PassOptions {
  int speed = 0;
  // Set if the caller collects hits, and runs their handlers later.
  bool defers_handlers = false;
  // These two need a sequence picker.
  bool turns = false;
  std::optional<std::span<const ChunkPos>> order = std::nullopt;
};

// A pass is BeginPass(), then this loop, then EndPass():
//
//   while (batch().HasNext() || FetchBatch() gives true) dispatch batch().Pop()
//
// The engine may send notifications and draw from the generator at any point.
class PickerCore {
 public:
  virtual ~PickerCore() = default;

  virtual void Seed(uint64_t seed) = 0;
  virtual void SetPrefetchMode(PrefetchMode mode) = 0;
  // Only a sampled picker has an audit.
  virtual void SetAudit(bool /*audit*/) {}
  // The address is constant.
  virtual HitBatch& batch() = 0;

  // If this fails, no pass is open.
  virtual Result<> BeginPass(const SectionSource& source,
                             const PassOptions& options) = 0;
  // Gives true if the batch has a candidate, which the caller must then pop.
  // `handlers_pending` says that the caller holds hits whose handlers have not
  // run. It then also gives false where those must run before the next draw;
  // otherwise false means that the pass is finished.
  virtual Result<bool> FetchBatch(const SectionSource& source,
                                  bool handlers_pending) = 0;
  // If `stopped` and not finished, the next pass resumes after the last
  // candidate that was popped.
  virtual void EndPass(bool stopped) noexcept = 0;
};

// The tracker must outlive the picker.
std::unique_ptr<PickerCore> CreateSampledPicker(TrackerCore& tracker,
                                                uint64_t seed);
std::unique_ptr<PickerCore> CreateSequencePicker(TrackerCore& tracker,
                                                 uint64_t seed);

}  // namespace randomtick::internal

#endif  // RANDOMTICK_SELECTION_INTERNAL_CORE_H_
