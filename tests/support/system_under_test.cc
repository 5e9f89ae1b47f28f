#include "randomtick/tests/support/system_under_test.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/tests/support/comparison.h"
#include "randomtick/tests/support/game_loop.h"
#include "randomtick/world/position.h"

namespace randomtick::test {

using End = RecordedPass::End;

absl::Status SystemUnderTest::Replay(const RecordedPass& pass, Picker picker) {
  if (has_pickers() && picker == Picker::kSequence) return ReplaySequence(pass);
  return ReplaySampled(pass, /*sample=*/has_pickers());
}

absl::Status SystemUnderTest::CheckStoppedPasses(uint32_t seed) {
  if (!has_pickers() || model_.HasUnknownState()) return absl::OkStatus();
  constexpr size_t kMaxHits = 60;
  const int speed = 1 + static_cast<int>(seed % 40);
  // The hits, and the chunks whose turns come between them.
  using Events = std::vector<std::variant<BlockPos, ChunkPos>>;
  constexpr size_t kMaxPasses = 20;
  struct Run {
    Events events;
    size_t hit_count = 0;
    size_t first_pass_hit_count = 0;
  };
  const auto run_passes = [&](size_t budget) -> absl::StatusOr<Run> {
    SeedSequence(seed).value = seed;
    Run run;
    for (size_t pass = 0; pass < kMaxPasses && run.hit_count < kMaxHits;
         ++pass) {
      const size_t end = std::min(run.hit_count + budget, kMaxHits);
      ABSL_RETURN_IF_ERROR(TickSequence(
          speed,
          [&](const TickedBlock& hit) {
            run.events.emplace_back(hit.pos);
            return ++run.hit_count == end ? Pass::kStop : Pass::kContinue;
          },
          [&](ChunkPos chunk, PositionGenerator& generator) {
            run.events.emplace_back(chunk);
            if (chunk.x < 0) generator.NextCell();
          },
          std::nullopt));
      if (pass == 0) run.first_pass_hit_count = run.hit_count;
      // A complete pass restores the default order.
      if (run.hit_count != end && budget < kMaxHits) break;
    }
    return run;
  };
  const size_t budget = 1 + seed % 7;
  ABSL_ASSIGN_OR_RETURN(const Run complete, run_passes(kMaxHits));
  ABSL_ASSIGN_OR_RETURN(const Run stopped, run_passes(budget));
  // Either every pass spent its budget, or one covered every trial.
  ABSL_RETURN_IF_ERROR(
      Require(stopped.hit_count >=
                  std::min(complete.first_pass_hit_count, kMaxPasses * budget),
              "stopped passes deliver too few hits"));
  return Require(std::ranges::starts_with(complete.events, stopped.events),
                 "stopped passes do not resume at the next trial");
}

absl::Status SystemUnderTest::ReplaySequence(const RecordedPass& pass) {
  PositionGenerator& generator = SeedSequence(pass.seed);
  generator.value = pass.first_value;
  absl::Status status;
  size_t taken = 0;
  const auto take_turn = [&](std::optional<TickedBlock> hit, ChunkPos chunk) {
    if (taken == pass.turns.size() || pass.turns[taken].hit != hit ||
        pass.turns[taken].chunk != chunk) {
      return status.Update(absl::InternalError(
          absl::StrCat("sequence leaves the game's at turn ", taken, ", speed ",
                       pass.speed)));
    }
    const RecordedPass::Turn& turn = pass.turns[taken++];
    for (int i = 0; i < turn.own_draws; ++i) generator.NextCell();
    if (turn.change.has_value()) status.Update(Apply(*turn.change));
  };
  const auto handler = [&](TickedBlock hit) {
    hit.handle = nullptr;
    take_turn(hit, ChunkOf(hit.pos));
    if (taken == pass.turns.size() && pass.end == End::kThrew)
      throw std::runtime_error("from a handler");
    return !status.ok() ||
                   (taken == pass.turns.size() && pass.end == End::kStopped)
               ? Pass::kStop
               : Pass::kContinue;
  };
  const auto before_chunk = [&](ChunkPos chunk,
                                PositionGenerator& /*generator*/) {
    take_turn(std::nullopt, chunk);
  };

  End end = End::kThrew;
  try {
    const absl::Status ticked = TickSequence(
        pass.speed, handler,
        pass.has_callback ? std::optional<BeforeChunk>(before_chunk)
                          : std::nullopt,
        std::ranges::equal(order(), pass.order)
            ? std::nullopt
            : SequencePicker::Order(pass.order));
    end = !ticked.ok()                ? End::kFailed
          : pass.end == End::kStopped ? End::kStopped
                                      : End::kFinished;
  } catch (const std::runtime_error&) {
    end = End::kThrew;
  }
  ABSL_RETURN_IF_ERROR(status);
  if (taken == pass.turns.size() && end == pass.end &&
      generator.value == pass.last_value)
    return absl::OkStatus();
  return absl::InternalError(
      absl::StrCat("sequence ends unlike the game, after ", taken, " of ",
                   pass.turns.size(), " turns"));
}

absl::Status SystemUnderTest::ReplaySampled(const RecordedPass& pass,
                                            bool sample) {
  absl::Status status;
  size_t next = 0;
  bool met_unknown_state = sample && model_.HasUnknownState();
  const auto make_next_change = [&] {
    while (next < pass.turns.size()) {
      const std::optional<Change>& change = pass.turns[next++].change;
      if (!change.has_value()) continue;
      status.Update(Apply(*change));
      met_unknown_state |= sample && model_.HasUnknownState();
      return;
    }
  };
  size_t hits = 0;
  const auto handler = [&](const TickedBlock& hit) {
    const ChunkPos chunk = ChunkOf(hit.pos);
    if (!model_.Ticks(chunk) || !model_.facts().Ticks(hit.state) ||
        model_.cells(chunk, model_.height().SectionAt(
                                hit.pos.y))[CellOf(hit.pos)] != hit.state) {
      status.Update(
          absl::InternalError(absl::StrCat("sampled delivered block ", hit.pos,
                                           ", which does not tick as that")));
    }
    make_next_change();
    if (++hits == 5 && pass.end == End::kThrew)
      throw std::runtime_error("from a handler");
    return hits < 2000 ? Pass::kContinue : Pass::kStop;
  };
  try {
    const absl::Status ticked =
        sample ? TickSampled(pass.speed, handler) : absl::OkStatus();
    if (!met_unknown_state) status.Update(ticked);
  } catch (const std::runtime_error&) {
    if (pass.end != End::kThrew) throw;
  }
  while (next < pass.turns.size()) make_next_change();
  return status;
}

}  // namespace randomtick::test
