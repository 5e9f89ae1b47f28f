#include "randomtick/tests/support/game_loop.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "randomtick/base/random.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/hit.h"
#include "randomtick/tests/support/change_maker.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

using End = RecordedPass::End;

class GameLoop {
 public:
  GameLoop(Model& model, const ChangeMaker& maker, RecordedPass& pass)
      : model_(model), maker_(maker), pass_(pass), random_(~pass.seed) {
    constexpr std::array kSpeeds = {0,  1,  2,  3,  3,   3,    7,   15,
                                    16, 17, 31, 33, 100, 1025, 3000};
    pass.speed = kSpeeds[random_.Below(kSpeeds.size())];
    pass.has_callback = random_.Below(3) == 0;
    v_ = pass.first_value = static_cast<uint32_t>(random_.Next());
    draw_odds_ = std::array{1U, 3U, 1000000U}[random_.Below(3)];
    edit_odds_ = std::array{1U, 4U, 40U, 1000000U}[random_.Below(4)];
    turn_limit_ = random_.Below(4) == 0 ? 1 + random_.Below(20) : 2000;
  }

  void Run() {
    if (pass_.speed != 0 && Check()) {
      if (!pass_.has_callback && internal::Random(pass_.seed).Next() >> 63 != 0)
        Draw();
      for (const ChunkPos pos : pass_.order) {
        if (!TickChunk(pos)) break;
      }
    }
    pass_.last_value = v_;
  }

 private:
  BlockPos Draw() {
    v_ = 3 * v_ + 1013904223;
    return {static_cast<int>(v_ >> 2 & 15), static_cast<int>(v_ >> 18 & 15),
            static_cast<int>(v_ >> 10 & 15)};
  }

  bool TickChunk(ChunkPos pos) {
    if (!model_.Ticks(pos)) return true;
    if (pass_.has_callback && !TakeTurn(std::nullopt, pos, 0, 0)) return false;
    for (int section = 0; section < model_.height().sections(); ++section) {
      if (!model_.Ticks(pos) || !model_.IsEligible(pos, section)) continue;
      for (int i = 0; i < pass_.speed; ++i) {
        const auto [x, y, z] = Draw();
        if (!model_.Ticks(pos)) continue;
        const int cell = 256 * y + 16 * z + x;
        const StateId state = model_.cells(pos, section)[cell];
        const uint8_t flags = model_.facts().flags(state);
        if (flags == 0) continue;
        const BlockPos block = {16 * pos.x + x,
                                model_.height().min_y() + 16 * section + y,
                                16 * pos.z + z};
        const TickedBlock hit = {block, state,
                                 (flags & Facts::kBlockTicks) != 0,
                                 (flags & Facts::kFluidTicks) != 0};
        if (!TakeTurn(hit, pos, section, cell)) return false;
      }
    }
    return true;
  }

  bool TakeTurn(std::optional<TickedBlock> hit, ChunkPos pos, int section,
                int cell) {
    RecordedPass::Turn& turn = pass_.turns.emplace_back(hit, pos);
    const bool draws = random_.Below(hit.has_value() ? 50 : draw_odds_) == 0;
    turn.own_draws = draws ? 1 + static_cast<int>(random_.Below(2)) : 0;
    for (int i = 0; i < turn.own_draws; ++i) Draw();
    if (edits_left_ > 0 && random_.Below(edit_odds_) == 0) {
      --edits_left_;
      const uint32_t kind = random_.Below(ChangeMaker::kKinds);
      const uint32_t position_index =
          random_.Below(ChangeMaker::kPositions.size());
      Change change =
          random_.Below(2) == 0
              ? maker_.WriteNear(pos, section, cell, random_)
              : maker_.Make(kind, position_index, random_.Below(1000));
      if (random_.Below(2) == 0) change.pos = pos;
      model_.Apply(change);
      turn.change = std::move(change);
    }
    if (hit.has_value() && pass_.turns.size() >= turn_limit_) {
      pass_.end = random_.Below(2) == 0 ? End::kStopped : End::kThrew;
      return false;
    }
    return !turn.change.has_value() || Check();
  }

  bool Check() {
    if (model_.HasUnknownState()) pass_.end = End::kFailed;
    return pass_.end == End::kFinished;
  }

  Model& model_;
  const ChangeMaker& maker_;
  RecordedPass& pass_;
  internal::Random random_;
  uint32_t v_;
  uint32_t draw_odds_;  // Before a chunk.
  uint32_t edit_odds_;
  size_t turn_limit_;
  int edits_left_ = 8;
};

}  // namespace

RecordedPass PlayGameLoop(Model& model, const ChangeMaker& maker,
                          std::vector<ChunkPos> order, uint64_t seed) {
  RecordedPass pass;
  pass.seed = seed;
  pass.order = std::move(order);
  GameLoop(model, maker, pass).Run();
  return pass;
}

}  // namespace randomtick::test
