#include "randomtick/tests/support/change_maker.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "randomtick/base/random.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/tests/support/model.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

template <class T, size_t kSize>
T OneOf(const T (&choices)[kSize], internal::Random& random) {
  return choices[random.Below(kSize)];
}

std::shared_ptr<const Cells> Filled(StateId state) {
  auto cells = std::make_shared<Cells>();
  cells->fill(state);
  return cells;
}

}  // namespace

ChangeMaker::ChangeMaker(WorldHeight height, StateId max_state)
    : height_(height), max_state_(max_state) {
  const auto add = [&](size_t size, StateId period, StateId phase) {
    facts_.emplace_back(size, [=](StateId state) {
      return TickFlags{state % period == phase, state % (4 * period) == 3};
    });
  };
  add(max_state + 1, 3, 1);
  add(max_state + 1, 2, 0);
  add(max_state + 1, 997, 2);
  add(max_state, 3, 1);  // The greatest state is now one past the end.
  const auto is = [](StateId period, StateId phase) {
    return [=](StateId state) { return state % period == phase; };
  };
  // These know only the first states, and the rest wake their neighbours.
  rules_ = {std::nullopt,
            *RestRules::Create(200, {{is(1, 0), {{{.y = {1, 1}}, is(5, 2)}}}}),
            *RestRules::Create(
                5000, {{is(2, 1),
                        {{{{-1, 1}, {-3, 1}, {-1, 1}}, is(5, 3), is(2, 0)}}},
                       {is(4, 0), {{{{0, 4}, {0, 0}, {-4, 0}}, is(7, 2)}}}})};
}

StateId ChangeMaker::AnyState(internal::Random& random) const {
  if (random.Below(4) != 0) return random.Below(5);
  return std::min(max_state_,
                  OneOf<StateId>({32768, 65535, 65536 + 1, max_state_,
                                  random.Below(max_state_)},
                                 random));
}

int ChangeMaker::AnySection(internal::Random& random) const {
  const int top = height_.sections() - 1;
  return std::min(top, OneOf({0, 0, 1, 31, 32, top,
                              static_cast<int>(random.Below(top + 1))},
                             random));
}

std::shared_ptr<const Cells> ChangeMaker::AnyCells(
    internal::Random& random) const {
  const int states = OneOf({1, 2, 2, 3, 15, 16, 17, 32, 33, 64, 65, 128, 129,
                            256, 257, 512, 1025, 2048, 4096},
                           random);
  const StateId first = random.Below(5);
  // A stride of 12 keeps all the states ticking or not, under most facts.
  const StateId stride = OneOf<StateId>({1, 12}, random);
  const bool rare = random.Below(2) == 0;
  const uint32_t start = random.Below(kSectionCells);
  auto cells = std::make_shared<Cells>();
  for (int i = 0; i < kSectionCells; ++i) {
    const StateId entry = i < states ? i : rare ? 0 : random.Below(states);
    (*cells)[(start + i * 2731) % kSectionCells] =
        (first + entry * stride) % max_state_;
  }
  return cells;
}

// Enough writes to cross palette widths, upwards or downwards.
void ChangeMaker::AddBurst(Change& change, internal::Random& random) const {
  const int count = OneOf({3, 20, 70, 300, 4096}, random);
  const StateId first = random.Below(5);
  const StateId stride = OneOf<StateId>({0, 0, 1, 12}, random);
  for (int i = 0; i < count; ++i)
    change.writes.emplace_back(i, (first + i * stride) % max_state_);
}

Change ChangeMaker::Make(uint32_t kind, uint32_t position_index,
                         uint32_t seed) const {
  using enum Change::Kind;
  internal::Random random(seed);
  Change change;
  change.pos = kPositions[position_index % kPositions.size()];
  change.section = AnySection(random);
  change.flag = random.Below(3) != 0;
  change.player = static_cast<int>(random.Below(3));
  change.distance = static_cast<int>(random.Below(4));
  constexpr std::array<Change::Kind, kKinds> kByNumber = {
      kLoad,   kWrite, kWrite,          kWrite,          kWrite,        kWrite,
      kWrite,  kWrite, kReplaceSection, kReplaceSection, kLoad,         kLoad,
      kUnload, kLight, kLight,          kMovePlayer,     kRemovePlayer, kForce,
      kForce,  kFacts, kRules};
  change.timing = static_cast<Change::Timing>(seed % 3);
  change.is_queued = seed / 3 % 2 == 1;
  change.omits_before = seed / 6 % 2 == 1;
  change.rules = &rules_[seed / 12 % rules_.size()];
  change.kind = kByNumber[kind % kKinds];
  if (kind % kKinds == 7) {
    AddBurst(change, random);
  } else if (change.kind == kWrite) {
    change.writes = {
        {OneOf({0, 0, 4095, static_cast<int>(random.Below(kSectionCells))},
               random),
         AnyState(random)}};
  } else if (change.kind == kReplaceSection) {
    change.chunk.sections = {AnyCells(random)};
  } else if (change.kind == kLoad) {
    change.chunk = {
        std::vector(height_.sections(), Filled(random.Below(8) == 0 ? 1 : 0)),
        random.Below(8) != 0};
    for (uint32_t i = random.Below(3); i > 0; --i)
      change.chunk.sections[AnySection(random)] = AnyCells(random);
  } else if (change.kind == kFacts) {
    change.facts = &facts_[random.Below(facts_.size())];
  }
  return change;
}

Change ChangeMaker::WriteNear(ChunkPos pos, int section, int cell,
                              internal::Random& random) const {
  Change change;
  change.pos = pos;
  change.is_queued = random.Below(2) == 0;
  change.omits_before = random.Below(2) == 0;
  change.section =
      std::min(section + OneOf({0, 0, 1}, random), height_.sections() - 1);
  change.writes = {
      {OneOf({cell, static_cast<int>(random.Below(kSectionCells))}, random),
       AnyState(random)}};
  return change;
}

}  // namespace randomtick::test
