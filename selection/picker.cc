#include "randomtick/selection/picker.h"

#include <cstdint>
#include <memory>
#include <utility>

#include "absl/status/status.h"
#include "randomtick/base/error.h"
#include "randomtick/base/status.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/internal/core.h"
#include "randomtick/world/height.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

PickerBase::PickerBase(std::unique_ptr<internal::PickerCore> core,
                       WorldHeight height)
    : core_(std::move(core)), batch_(core_->batch()), height_(height) {}

PickerBase::~PickerBase() = default;

void PickerBase::Seed(uint64_t seed) { core_->Seed(seed); }

void PickerBase::SetPrefetchMode(PrefetchMode mode) {
  core_->SetPrefetchMode(mode);
}

absl::Status PickerBase::BeginPass(const internal::SectionSource& source,
                                   int speed, bool turns, Order order) {
  return internal::ToStatus(core_->BeginPass(
      source, {.speed = speed, .turns = turns, .order = order}));
}

bool PickerBase::FetchBatch(const internal::SectionSource& source,
                            absl::Status& status) {
  const internal::Result<bool> result =
      core_->FetchBatch(source, /*handlers_pending=*/false);
  if (!result) status = internal::ToStatus(result.error());
  return result.value_or(false);
}

void PickerBase::EndPass(bool stopped) noexcept { core_->EndPass(stopped); }

absl::Status PickerBase::MakeStateError(const internal::Candidate& candidate,
                                        StateId state) const {
  return internal::ToStatus(
      internal::MakeCellError(candidate.chunk, candidate.section,
                              candidate.cell, state, batch_.state_count)
          .error());
}

}  // namespace randomtick
