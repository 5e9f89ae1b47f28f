#include "randomtick/selection/sampled.h"

#include <cstdint>

#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/picker.h"
#include "randomtick/selection/tracker.h"

namespace randomtick {

SampledPicker::SampledPicker(Tracker& tracker, uint64_t seed)
    : PickerBase(internal::CreateSampledPicker(*tracker.core_, seed),
                 tracker.height()) {}

void SampledPicker::SetAudit(bool audit) { core_->SetAudit(audit); }

}  // namespace randomtick
