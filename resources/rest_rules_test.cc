#include "randomtick/resources/rest_rules.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

using Role = RestRules::Role;
using testing::HasSubstr;

StateTest Is(StateId wanted) {
  return [wanted](StateId state) { return state == wanted; };
}

Role RoleOf(const RestRules& rules, StateId state) {
  return rules.roles()[rules.RoleOf(state)];
}

std::string GetError(const std::vector<RestRule>& rules) {
  return std::string(RestRules::Create(4, rules).status().message());
}

TEST(RestRules, GiveEachStateItsRole) {
  const RestRules rules =
      RestRules::Create(6, {{Is(1), {{{.y = {-3, 1}}, Is(2), Is(0)}}},
                            {Is(1), {{{.x = {-4, 4}}, Is(3)}}},
                            {Is(3), {}}})
          .value();
  ASSERT_EQ(rules.boxes().size(), 2);
  EXPECT_EQ(rules.boxes()[0].y.min, -3);
  EXPECT_EQ(rules.boxes()[1].x.max, 4);
  EXPECT_EQ(RoleOf(rules, 0), (Role{false, 0b00, 0b00, 0b11}));
  EXPECT_EQ(RoleOf(rules, 1), (Role{true, 0b11, 0b00, 0b10}));
  EXPECT_EQ(RoleOf(rules, 2), (Role{false, 0b00, 0b01, 0b10}));
  EXPECT_EQ(RoleOf(rules, 3), (Role{true, 0b00, 0b10, 0b10}));
  EXPECT_EQ(rules.RoleOf(4), rules.RoleOf(5));
  for (const StateId unknown : {StateId{6}, ~StateId{0}})
    EXPECT_EQ(RoleOf(rules, unknown), (Role{false, 0b00, 0b11, 0b11}));
}

TEST(RestRules, TakeAsManyAsTheLimitsAndNoMore) {
  const Waker waker = {.test = Is(2)};
  std::vector<RestRule> rules(RestRules::kMaxRules, {Is(1), {waker, waker}});
  const RestRules full = RestRules::Create(4, rules).value();
  EXPECT_EQ(RoleOf(full, 1).woken_by, ~uint64_t{0});
  EXPECT_EQ(RoleOf(full, 4).passes_test, ~uint64_t{0});
  rules[0].wakers.push_back(waker);
  EXPECT_THAT(GetError(rules), HasSubstr("32 rest rules with 65 wakers"));
  EXPECT_THAT(GetError(std::vector<RestRule>(33, {Is(1)})),
              HasSubstr("33 rest rules with 0 wakers"));
  EXPECT_EQ(RoleOf(RestRules::Create(4, {}).value(), 1), Role());
}

TEST(RestRules, RejectBadBoxesAndMissingTests) {
  EXPECT_THAT(GetError({{Is(1)}, {Is(1), {{{.z = {-5, 0}}, Is(2)}}}}),
              HasSubstr("rest rule 1: a box's offsets are -5 to 0"));
  EXPECT_THAT(GetError({{Is(1), {{{.x = {0, 5}}, Is(2)}}}}),
              HasSubstr("0 to 5"));
  EXPECT_THAT(GetError({{Is(1), {{{.y = {1, 0}}, Is(2)}}}}),
              HasSubstr("1 to 0"));
  EXPECT_THAT(GetError({{Is(1), {Waker()}}}), HasSubstr("has no test"));
  EXPECT_THAT(GetError({RestRule()}), HasSubstr("`covers` is not set"));
}

}  // namespace
}  // namespace randomtick
