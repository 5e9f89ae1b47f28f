#ifndef RANDOMTICK_TESTS_SUPPORT_HISTORY_H_
#define RANDOMTICK_TESTS_SUPPORT_HISTORY_H_

#include <cstdint>
#include <span>
#include <tuple>

#include "absl/status/status.h"
#include "randomtick/tests/support/external_storage.h"

namespace randomtick::test {

// A kind, a position index and a seed. Any three numbers make a step.
using Step = std::tuple<uint8_t, uint8_t, uint16_t>;

// Plays the steps on the model, on our World and on external storages of
// `shape`, each with and without pickers, and through the C interface. After
// every step, each selector must equal the oracle; in every pass, `sequence`
// must equal the game's loop. `height` picks the world's height. Returns the
// first difference.
absl::Status PlayHistory(uint8_t height, Shape shape,
                         std::span<const Step> steps);

}  // namespace randomtick::test

#endif  // RANDOMTICK_TESTS_SUPPORT_HISTORY_H_
