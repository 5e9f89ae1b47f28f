#include "randomtick/selection/sequence.h"

#include <cstdint>

#include "randomtick/selection/internal/core.h"
#include "randomtick/selection/picker.h"
#include "randomtick/selection/tracker.h"

namespace randomtick {

SequencePicker::SequencePicker(Tracker& tracker, uint64_t seed)
    : PickerBase(internal::CreateSequencePicker(*tracker.core_, seed),
                 tracker.height()) {}

}  // namespace randomtick
