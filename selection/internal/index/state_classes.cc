#include "randomtick/selection/internal/index/state_classes.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "randomtick/base/bits.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/internal/rest_tables.h"
#include "randomtick/resources/rest_rule.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {
namespace {

using Traits = StateClasses::Traits;
using Rules = StateClasses::Rules;

// By the flags of the facts, up to kUnknown.
constexpr std::array<Traits, 5> kPlainTraits = {
    {{}, {.ticks = true}, {.ticks = true}, {.ticks = true}, {}}};

uint8_t AddClass(const RestRole& role, bool ticks, Rules& rules) {
  Traits traits = {role.passes_test, role.passes_above, ticks};
  if (ticks && role.covered) {
    traits.waker_set = std::ranges::find(rules.waker_sets, role.woken_by) -
                       rules.waker_sets.begin();
    if (traits.waker_set == rules.waker_sets.size())
      rules.waker_sets.push_back(role.woken_by);
  }
  rules.traits.push_back(traits);
  return rules.traits.size() - 1;
}

void AssignClasses(const Facts& facts, Rules& rules) {
  const std::span<const RestRole> roles = rules.tables->roles;
  rules.traits.assign_range(kPlainTraits);
  // By role, then whether the state ticks. Zero means unassigned.
  std::vector<std::array<uint8_t, 2>> classes(roles.size());
  classes[0] = {AddClass(roles[0], false, rules),
                AddClass(roles[0], true, rules)};
  rules.table.assign(facts.size() + 1, StateClasses::kUnknown);
  for (size_t id = 0; id < facts.size(); ++id) {
    const auto state = static_cast<StateId>(id);
    const uint32_t role = rules.tables->GetRoleIndex(state);
    const bool ticks = facts.Ticks(state);
    uint8_t& state_class = classes[role][int{ticks}];
    // Past 256 classes, use the first role, which never rests and wakes all.
    if (state_class == 0) {
      state_class = rules.traits.size() < 256
                        ? AddClass(roles[role], ticks, rules)
                        : classes[0][int{ticks}];
    }
    rules.table[id] = state_class;
  }
}

void ComputeWakerMasks(Rules& rules) {
  for (size_t waker_set = 0; waker_set < rules.waker_sets.size(); ++waker_set) {
    ForEachBit(rules.waker_sets[waker_set], [&](int waker) {
      rules.tags_woken[waker] |=
          1 << StateClasses::GetTag(static_cast<int>(waker_set));
      const auto [x, y, z] = rules.tables->boxes[waker];
      const uint64_t bit = uint64_t{1} << waker;
      if ((x.min | x.max | z.min | z.max) != 0) rules.wide |= bit;
      if (y.min < 0) rules.look_down |= bit;
    });
  }
  for (const RestRole& role : rules.tables->roles)
    rules.test_above |= ~role.passes_above;
}

}  // namespace

StateClasses::StateClasses(Facts facts,
                           std::shared_ptr<const RestTables> tables)
    : table_(facts.table()),
      traits_(kPlainTraits.data()),
      facts_(std::move(facts)) {
  if (tables == nullptr) return;
  auto rules = std::make_shared<Rules>(std::move(tables));
  AssignClasses(facts_, *rules);
  ComputeWakerMasks(*rules);
  table_ = rules->table.data();
  traits_ = rules->traits.data();
  rules_ = std::move(rules);
}

StateClasses StateClasses::WithFacts(Facts facts) const {
  return StateClasses(std::move(facts),
                      rules_ == nullptr ? nullptr : rules_->tables);
}

}  // namespace randomtick::internal
