// The pickers. A batch of hits is the core's candidates, read and filtered into
// the caller's buffer.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "bindings/c/internal/boundary.h"
#include "bindings/c/internal/handles.h"
#include "bindings/c/internal/storage.h"
#include "randomtick/randomtick.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

struct randomtick_picker {
  enum class Stage : uint8_t { kBetweenPasses, kInPass, kFailed };

  randomtick_tracker* tracker;
  int32_t kind;
  std::unique_ptr<randomtick::internal::PickerCore> core;
  randomtick::internal::HitBatch& batch = core->batch();
  randomtick::internal::HeightRange height = tracker->core->height();
  Stage stage = Stage::kBetweenPasses;
};

namespace randomtick::c {
namespace {

using internal::Candidate;
using enum randomtick_picker::Stage;

static_assert(
    Facts::kBlockTicks == RANDOMTICK_BLOCK_TICKS &&
    Facts::kFluidTicks == RANDOMTICK_FLUID_TICKS &&
    std::to_underlying(Candidate::Kind::kRestingHit) << 2 ==
        RANDOMTICK_HIT_RESTING &&
    std::to_underlying(Candidate::Kind::kTurn) << 2 == RANDOMTICK_HIT_TURN &&
    std::to_underlying(PrefetchMode::kNone) == RANDOMTICK_PREFETCH_NONE &&
    std::to_underlying(PrefetchMode::kCells) == RANDOMTICK_PREFETCH_CELLS &&
    std::to_underlying(PrefetchMode::kSurroundings) ==
        RANDOMTICK_PREFETCH_SURROUNDINGS);

randomtick_picker& GetPicker(randomtick_picker* picker) {
  GetTracker(Dereference(picker, "picker").tracker);
  return *picker;
}

randomtick_picker& GetIdlePicker(randomtick_picker* picker) {
  if (GetPicker(picker).stage != kBetweenPasses)
    ThrowFailure(RANDOMTICK_ERROR_ORDER,
                 "the picker's last pass has not been ended");
  return *picker;
}

PositionGenerator& GetGenerator(randomtick_picker* picker) {
  if (GetPicker(picker).kind != RANDOMTICK_PICKER_SEQUENCE)
    ThrowInvalidArgument("picker", "is not a sequence picker");
  return picker->batch.generator;
}

void EndPass(randomtick_picker& picker) {
  picker.core->EndPass(
      /*stopped=*/std::exchange(picker.stage, kBetweenPasses) == kInPass);
}

void FillHits(randomtick_picker& picker, const CallbackSource& source,
              char* hits, size_t capacity, size_t hit_size, size_t& count) {
  internal::HitBatch& batch = picker.batch;
  while (count < capacity &&
         (batch.HasNext() || ThrowIfError(picker.core->FetchBatch(
                                 source, /*handlers_pending=*/count != 0)))) {
    const Candidate& candidate = batch.Pop();
    const bool is_turn = candidate.kind == Candidate::Kind::kTurn;
    StateId state = 0;
    uint32_t flags = 0;
    if (!is_turn) {
      state = internal::ReadCell(
          source.GetValidLayout(candidate.chunk, candidate.handle,
                                candidate.section),
          candidate.cell);
      flags = batch.GetFlags(state);
      if (flags == 0) continue;
      if (flags == Facts::kUnknown)
        ThrowError(internal::MakeCellError(candidate.chunk, candidate.section,
                                           candidate.cell, state,
                                           batch.state_count)
                       .error());
    }
    const auto [x, y, z] = picker.height.BlockAt(
        candidate.chunk, candidate.section, candidate.cell);
    flags |= std::to_underlying(candidate.kind) << 2;
    WriteSized(randomtick_hit{{x, y, z}, state, candidate.handle, flags, 0},
               hits + count * hit_size, hit_size);
    ++count;
    if (is_turn) return;
  }
}

}  // namespace

// With C linkage, these are the header's functions, whatever the namespace.
extern "C" {

randomtick_status randomtick_picker_create(randomtick_tracker* tracker,
                                           int32_t kind, uint64_t seed,
                                           randomtick_picker** picker) {
  return CreateHandle(picker, "picker", [&] {
    internal::TrackerCore& core = GetTracker(tracker);
    if (kind != RANDOMTICK_PICKER_SAMPLED && kind != RANDOMTICK_PICKER_SEQUENCE)
      ThrowInvalidArgument("kind",
                           "is " + std::to_string(kind) +
                               ", expected a RANDOMTICK_PICKER_* value");
    const auto create = kind == RANDOMTICK_PICKER_SAMPLED
                            ? internal::CreateSampledPicker
                            : internal::CreateSequencePicker;
    return new randomtick_picker{tracker, kind, create(core, seed)};
  });
}

randomtick_status randomtick_picker_destroy(randomtick_picker* picker) {
  return CatchExceptions([&] {
    if (picker == nullptr) return;
    if (GetPicker(picker).stage != kBetweenPasses) EndPass(*picker);
    delete picker;
  });
}

randomtick_status randomtick_picker_seed(randomtick_picker* picker,
                                         uint64_t seed) {
  return CatchExceptions([&] { GetIdlePicker(picker).core->Seed(seed); });
}

randomtick_status randomtick_picker_set_prefetch(randomtick_picker* picker,
                                                 int32_t mode) {
  return CatchExceptions([&] {
    if (mode < RANDOMTICK_PREFETCH_NONE ||
        mode > RANDOMTICK_PREFETCH_SURROUNDINGS)
      ThrowInvalidArgument("mode",
                           "is " + std::to_string(mode) +
                               ", expected a RANDOMTICK_PREFETCH_* value");
    GetPicker(picker).core->SetPrefetchMode(static_cast<PrefetchMode>(mode));
  });
}

randomtick_status randomtick_picker_set_audit(randomtick_picker* picker,
                                              bool audit) {
  return CatchExceptions([&] {
    if (GetIdlePicker(picker).kind != RANDOMTICK_PICKER_SAMPLED)
      ThrowInvalidArgument("picker", "is not a sampled picker");
    picker->core->SetAudit(audit);
  });
}

randomtick_status randomtick_picker_get_generator(randomtick_picker* picker,
                                                  uint32_t* value) {
  return CatchExceptions([&] {
    uint32_t& result = ResetOutput(value, "value");
    result = GetGenerator(picker).value;
  });
}

randomtick_status randomtick_picker_set_generator(randomtick_picker* picker,
                                                  uint32_t value) {
  return CatchExceptions([&] { GetGenerator(picker).value = value; });
}

randomtick_status randomtick_picker_draw(randomtick_picker* picker,
                                         int32_t* cell) {
  return CatchExceptions([&] {
    int32_t& result = ResetOutput(cell, "cell");
    result = GetGenerator(picker).NextCell();
  });
}

randomtick_status randomtick_pass_begin(randomtick_picker* picker,
                                        randomtick_storage storage,
                                        const randomtick_pass_def* def) {
  return CatchExceptions([&] {
    const ReadScope scope(GetIdlePicker(picker).tracker);
    const randomtick_pass_def input = ReadSized(def, "def");
    if (input.flags > RANDOMTICK_PASS_TURNS)
      ThrowInvalidArgument("flags", "has an unknown bit");
    internal::PassOptions options = {
        .speed = input.speed,
        .defers_handlers = true,
        .turns = input.flags == RANDOMTICK_PASS_TURNS};
    if (input.order != nullptr || input.order_count != 0)
      options.order = FromC(input.order, input.order_count, "order");
    ThrowIfError(picker->core->BeginPass(CallbackSource(storage), options));
    picker->stage = kInPass;
  });
}

randomtick_status randomtick_pass_next(randomtick_picker* picker,
                                       randomtick_storage storage,
                                       randomtick_hit* hits, size_t capacity,
                                       size_t hit_size, size_t* count) {
  return CatchExceptions([&] {
    ResetOutput(count, "count");
    const ReadScope scope(Dereference(picker, "picker").tracker);
    if (picker->stage != kInPass)
      ThrowFailure(RANDOMTICK_ERROR_ORDER, picker->stage == kFailed
                                               ? "the pass has failed; end it"
                                               : "no pass has begun");
    if (MakeSpan(hits, capacity, "hits").empty())
      ThrowInvalidArgument("capacity", "is zero");
    CheckStructSize(hit_size, sizeof *hits, "hits");
    const CallbackSource source(storage);
    picker->stage = kFailed;  // Unless FillHits() returns.
    FillHits(*picker, source, reinterpret_cast<char*>(hits), capacity, hit_size,
             *count);
    picker->stage = kInPass;
  });
}

randomtick_status randomtick_pass_end(randomtick_picker* picker) {
  return CatchExceptions([&] {
    if (GetPicker(picker).stage == kBetweenPasses)
      ThrowFailure(RANDOMTICK_ERROR_ORDER, "no pass has begun");
    EndPass(*picker);
  });
}

}  // extern "C"

}  // namespace randomtick::c
