#include "randomtick/tests/support/history.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/random.h"
#include "randomtick/tests/support/c_system.h"
#include "randomtick/tests/support/change_maker.h"
#include "randomtick/tests/support/comparison.h"
#include "randomtick/tests/support/external_storage.h"
#include "randomtick/tests/support/external_storage_system.h"
#include "randomtick/tests/support/game_loop.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/tests/support/system_under_test.h"
#include "randomtick/tests/support/world_system.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"

namespace randomtick::test {
namespace {

class History {
 public:
  History(WorldHeight height, Shape shape)
      : maker_(height, shape.max_state()),
        model_(height, maker_.first_facts()) {
    for (const bool with_pickers : {false, true}) {
      systems_.push_back(MakeWorldSystem(model_, with_pickers));
      systems_.push_back(
          MakeExternalStorageSystem(model_, shape, with_pickers));
    }
    systems_.push_back(MakeCSystem(model_, shape));
  }

  // Most chunks start in the ticking area, so that short histories do
  // something.
  absl::Status Begin() {
    Change change;
    change.kind = Change::Kind::kMovePlayer;
    change.distance = 2;
    ABSL_RETURN_IF_ERROR(Apply(change));
    change.kind = Change::Kind::kForce;
    change.pos = ChangeMaker::kPositions.back();
    change.flag = true;
    ABSL_RETURN_IF_ERROR(Apply(change));
    return Apply(maker_.Make(0, 0, 0));
  }

  absl::Status Take(Step step) {
    const auto [number, position_index, seed] = step;
    const uint32_t kind = number % (ChangeMaker::kKinds + 9);
    if (kind < ChangeMaker::kKinds)
      return Apply(maker_.Make(kind, position_index, seed));
    if (kind < ChangeMaker::kKinds + 2) {
      return ForEach([&](SystemUnderTest& system) {
        return system.Snapshot(
            ChangeMaker::kPositions[position_index %
                                    ChangeMaker::kPositions.size()]);
      });
    }
    if (kind == ChangeMaker::kKinds + 2) {
      // Several changes between two selections.
      internal::Random random(seed);
      for (int i = 0; i < 6; ++i) {
        const uint64_t bits = random.Next();
        ABSL_RETURN_IF_ERROR(Apply(
            maker_.Make(bits & 0xFFFF, position_index + i / 3, bits >> 48)));
      }
      return absl::OkStatus();
    }
    if (kind == ChangeMaker::kKinds + 8)
      return ForEach([&](SystemUnderTest& system) {
        return system.CheckStoppedPasses(seed);
      });
    const RecordedPass pass =
        PlayGameLoop(model_, maker_, Order(position_index), seed);
    const Picker picker =
        kind < ChangeMaker::kKinds + 6 ? Picker::kSequence : Picker::kSampled;
    return ForEach(
        [&](SystemUnderTest& system) { return system.Replay(pass, picker); });
  }

  absl::Status Check() {
    const Expected expected =
        model_.HasUnknownState() ? std::nullopt : Expected(model_.Select());
    return ForEach(
        [&](SystemUnderTest& system) { return system.Check(expected); });
  }

 private:
  // The selection's order, or an engine's own, with idle chunks and repeats.
  std::vector<ChunkPos> Order(uint8_t choice) const {
    if (choice % 4 < 2)
      return {systems_[0]->order().begin(), systems_[0]->order().end()};
    std::vector<ChunkPos> order(ChangeMaker::kPositions.rbegin(),
                                ChangeMaker::kPositions.rend());
    if (choice % 8 == 7) order.push_back(order.back());
    return order;
  }

  absl::Status Apply(const Change& change) {
    model_.Apply(change);
    return ForEach(
        [&](SystemUnderTest& system) { return system.Apply(change); });
  }

  absl::Status ForEach(absl::FunctionRef<absl::Status(SystemUnderTest&)> act) {
    for (const std::unique_ptr<SystemUnderTest>& system : systems_)
      ABSL_RETURN_IF_ERROR(act(*system));
    return absl::OkStatus();
  }

  ChangeMaker maker_;
  Model model_;
  std::vector<std::unique_ptr<SystemUnderTest>> systems_;
};

WorldHeight HeightFor(uint8_t choice) {
  // Tall worlds are slow to check, so they are the rarer.
  constexpr std::array kTall = {24, 24, 32, 33, 33, 64, 65, 254};
  const int sections =
      choice % 5 < 4 ? 1 + choice % 5 : kTall[choice / 5 % kTall.size()];
  return *WorldHeight::Create(
      sections == 254 ? -2032 : 16 * (choice % 3 - 1) * 4, sections);
}

}  // namespace

absl::Status PlayHistory(uint8_t height, Shape shape,
                         std::span<const Step> steps) {
  History history(HeightFor(height), shape);
  ABSL_RETURN_IF_ERROR(history.Begin());
  for (size_t i = 0; i < steps.size(); ++i) {
    absl::Status status = history.Take(steps[i]);
    if (status.ok()) status = history.Check();
    if (!status.ok())
      return absl::InternalError(
          absl::StrCat("at step ", i, ", ", status.message()));
  }
  return absl::OkStatus();
}

}  // namespace randomtick::test
