// A wrong storage, view or handler must fail at the call, and not deep inside.
// tools/check_deps checks that the compiler's message is short.

#include "randomtick/selection/storage.h"

#include <cstdint>
#include <variant>

#include "gtest/gtest.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/examine.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/position.h"

namespace randomtick {
namespace {

template <class Blocks>
concept Selects =
    requires(Tracker tracker, Blocks blocks) { tracker.Select(blocks); };
template <class Blocks>
concept Checks = requires(Tracker tracker, Blocks blocks) {
  CheckTracker(tracker, blocks, {});
};
template <class View>
concept Examines = requires(View view, Facts facts) { Examine(view, facts); };
template <class Picker, class... Arguments>
concept Ticks = requires(Picker picker, Arguments... arguments) {
  picker.Tick(arguments...);
};
template <class Second>
concept Loads = requires(Tracker tracker, Second second) {
  tracker.ChunkLoaded({0, 0}, second);
};

using Storage = UniformView (*)(ChunkPos, int);
using Handler = void (*)(TickedBlock);

template <class Blocks>
int CallsThatTake() {
  return int{Selects<Blocks>} + int{Checks<Blocks>} +
         int{Ticks<SampledPicker, Blocks, int, Handler>} +
         int{Ticks<SequencePicker, Blocks, int, Handler>};
}

template <class Callback>
int PickersThatTake() {
  return int{Ticks<SampledPicker, Storage, int, Callback>} +
         int{Ticks<SequencePicker, Storage, int, Callback>} +
         int{Ticks<WorldPicker<SampledPicker>, int, Callback>};
}

TEST(Concepts, AStorageGivesAViewOfASection) {
  EXPECT_EQ(CallsThatTake<Storage>(), 4);
  EXPECT_EQ(CallsThatTake<const UniformView& (*)(ChunkPos, int, void*)>(), 4);
  EXPECT_EQ(CallsThatTake<UniformView (*)(ChunkPos)>(), 0);
  EXPECT_EQ(CallsThatTake<StateId (*)(ChunkPos, int)>(), 0);
  EXPECT_EQ(CallsThatTake<UniformView>(), 0);
}

TEST(Concepts, AViewGivesTheStateOfACell) {
  EXPECT_TRUE(Examines<uint16_t (*)(int)>);
  EXPECT_TRUE((Examines<std::variant<UniformView, ArrayView<uint8_t>>>));
  EXPECT_FALSE((Examines<std::variant<UniformView, int>>));
  EXPECT_FALSE(Examines<StateId (*)(BlockPos)>);
  EXPECT_FALSE(Examines<void (*)(int)>);
}

TEST(Concepts, AHandlerReturnsNothingOrAPass) {
  EXPECT_EQ(PickersThatTake<Handler>(), 3);
  EXPECT_EQ(PickersThatTake<Pass (*)(const TickedBlock&)>(), 3);
  EXPECT_EQ(PickersThatTake<bool (*)(TickedBlock)>(), 0);
  EXPECT_EQ(PickersThatTake<void (*)(BlockPos)>(), 0);
}

TEST(Concepts, AHandleCannotPassForTicking) {
  EXPECT_TRUE(Loads<bool>);
  EXPECT_FALSE(Loads<Tracker*>);
}

}  // namespace
}  // namespace randomtick
