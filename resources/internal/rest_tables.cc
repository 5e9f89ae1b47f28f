#include "randomtick/resources/internal/rest_tables.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>

#include "randomtick/base/error.h"
#include "randomtick/resources/rest_rule.h"
#include "randomtick/world/state_id.h"

namespace randomtick::internal {
namespace {

using enum ErrorCode;

Result<> CheckRule(const RestRule& rule, size_t index) {
  constexpr int kMaxOffset = RestRuleLimits::kMaxOffset;
  if (!rule.covers)
    return MakeError(kInvalidArgument, "rest rule ", index,
                     ": `covers` is not set");
  for (const Waker& waker : rule.wakers) {
    if (!waker.test)
      return MakeError(kInvalidArgument, "rest rule ", index,
                       ": a waker has no test");
    for (const auto [min, max] : {waker.box.x, waker.box.y, waker.box.z}) {
      if (min > max || min < -kMaxOffset || max > kMaxOffset) {
        return MakeError(kInvalidArgument, "rest rule ", index,
                         ": a box's offsets are ", min, " to ", max,
                         ", expected an ascending range within -", kMaxOffset,
                         " to ", kMaxOffset);
      }
    }
  }
  return {};
}

RestRole EvaluateTests(StateId state, std::span<const RestRule> rules) {
  RestRole role;
  uint64_t bit = 1;
  for (const RestRule& rule : rules) {
    const bool covered = rule.covers(state);
    role.covered |= covered;
    for (const Waker& waker : rule.wakers) {
      if (covered) role.woken_by |= bit;
      if (waker.test(state)) role.passes_test |= bit;
      if (!waker.above || waker.above(state)) role.passes_above |= bit;
      bit <<= 1;
    }
  }
  return role;
}

}  // namespace

Result<std::shared_ptr<const RestTables>> RestTables::Create(
    size_t state_count, std::span<const RestRule> rules) {
  auto tables = std::make_shared<RestTables>();
  for (size_t i = 0; i < rules.size(); ++i) {
    RANDOMTICK_RETURN_IF_ERROR(CheckRule(rules[i], i));
    for (const Waker& waker : rules[i].wakers)
      tables->boxes.push_back(waker.box);
  }
  const size_t waker_count = tables->boxes.size();
  if (rules.size() > RestRuleLimits::kMaxRules ||
      waker_count > RestRuleLimits::kMaxWakers) {
    return MakeError(
        kInvalidArgument, "there are ", rules.size(), " rest rules with ",
        waker_count, " wakers in total; the limit is ",
        RestRuleLimits::kMaxRules, " with ", RestRuleLimits::kMaxWakers);
  }

  const uint64_t all_wakers =
      waker_count == 0 ? 0 : ~uint64_t{} >> (64 - waker_count);
  tables->roles = {{.passes_test = all_wakers, .passes_above = all_wakers}};
  std::map<RestRole, uint32_t> indices = {{tables->roles[0], 0}};
  tables->role_indices.reserve(state_count);
  for (size_t state = 0; state < state_count; ++state) {
    const RestRole role = EvaluateTests(static_cast<StateId>(state), rules);
    const auto [entry, inserted] = indices.try_emplace(role, indices.size());
    if (inserted) tables->roles.push_back(role);
    tables->role_indices.push_back(entry->second);
  }
  return tables;
}

}  // namespace randomtick::internal
