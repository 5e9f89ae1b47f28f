#ifndef RANDOMTICK_SELECTION_PICKER_H_
#define RANDOMTICK_SELECTION_PICKER_H_

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/internal/hit_batch.h"
#include "randomtick/selection/internal/section_source.h"
#include "randomtick/selection/internal/storage_adapter.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace internal {
class PickerCore;
}  // namespace internal

// What SampledPicker and SequencePicker have in common.
class PickerBase {
 public:
  PickerBase(const PickerBase&) = delete;
  PickerBase& operator=(const PickerBase&) = delete;

  // Restarts the picker's random numbers, and forgets where a pass was stopped.
  void Seed(uint64_t seed);

  // The default is PrefetchMode::kSurroundings. It never changes the hits.
  void SetPrefetchMode(PrefetchMode mode);

 protected:
  using Order = std::optional<std::span<const ChunkPos>>;
  // The callback of a pass without turns.
  struct NoTurns {
    void operator()(ChunkPos /*chunk*/,
                    PositionGenerator& /*generator*/) const {}
  };

  PickerBase(std::unique_ptr<internal::PickerCore> core, WorldHeight height);
  ~PickerBase();

  template <class Blocks, class Handler, class BeforeChunk>
  absl::Status RunPass(const Blocks& blocks, int speed, Handler& handler,
                       BeforeChunk& before_chunk, Order order);

  std::unique_ptr<internal::PickerCore> core_;
  internal::HitBatch& batch_;

 private:
  // Calls a handler or a callback, and returns false if it returns kStop.
  template <class Callback, class... Arguments>
  [[gnu::always_inline]] static bool InvokeAndShouldContinue(
      Callback& callback, Arguments&&... arguments) {
    if constexpr (std::convertible_to<
                      std::invoke_result_t<Callback&, Arguments...>, Pass>) {
      return callback(std::forward<Arguments>(arguments)...) == Pass::kContinue;
    } else {
      callback(std::forward<Arguments>(arguments)...);
      return true;
    }
  }

  absl::Status BeginPass(const internal::SectionSource& source, int speed,
                         bool turns, Order order);
  // Returns false at the end of the pass, or with an error in `status`.
  bool FetchBatch(const internal::SectionSource& source, absl::Status& status);
  void EndPass(bool stopped) noexcept;
  absl::Status MakeStateError(const internal::Candidate& candidate,
                              StateId state) const;

  WorldHeight height_;
};

template <class Blocks, class Handler, class BeforeChunk>
absl::Status PickerBase::RunPass(const Blocks& blocks, int speed,
                                 Handler& handler, BeforeChunk& before_chunk,
                                 Order order) {
  using Kind = internal::Candidate::Kind;
  constexpr bool kHasTurns = !std::same_as<BeforeChunk, NoTurns>;
  const internal::StorageAdapter source(blocks);
  ABSL_RETURN_IF_ERROR(BeginPass(source, speed, kHasTurns, order));
  bool stopped = false;
  const absl::Cleanup end_pass = [&] { EndPass(stopped); };
  internal::HitBatch& batch = batch_;
  const WorldHeight height = height_;
  absl::Status status;
  while (!stopped && (batch.HasNext() || FetchBatch(source, status))) {
    const internal::Candidate& candidate = batch.Pop();
    if (kHasTurns && candidate.kind == Kind::kTurn) {
      stopped = !InvokeAndShouldContinue(
          before_chunk, ChunkPos(candidate.chunk), batch.generator);
      continue;
    }
    const StateId state = internal::ReadState(blocks, candidate);
    const uint8_t flags = batch.GetFlags(state);
    if (flags == 0 || flags == Facts::kUnknown) [[unlikely]] {
      if (flags == 0) continue;
      return MakeStateError(candidate, state);
    }
    const TickedBlock hit = {
        height.BlockAt(candidate.chunk, candidate.section, candidate.cell),
        state,
        (flags & Facts::kBlockTicks) != 0,
        (flags & Facts::kFluidTicks) != 0,
        candidate.kind == Kind::kRestingHit,
        candidate.handle};
    stopped = !InvokeAndShouldContinue(handler, hit);
  }
  return status;
}

}  // namespace randomtick

#endif  // RANDOMTICK_SELECTION_PICKER_H_
