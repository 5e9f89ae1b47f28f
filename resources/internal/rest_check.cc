#include "randomtick/resources/internal/rest_check.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/block_type.h"
#include "randomtick/resources/registry.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/world/state_id.h"
#include "re2/re2.h"

namespace randomtick {
namespace {

// A block's row of the table. The figures range over all its states.
struct Traits {
  int most_emitted = 0;
  int least_blocked = 0;
  int most_blocked = 0;
  int ignites = 0;
};

absl::StatusOr<std::map<std::string, Traits>> ParseTraits(
    std::string_view table) {
  const RE2 row(R"(\s*(\S+)\s+(\d+)\s+(\d+)\s+(\d+)\s+([01])\s*)");
  std::map<std::string, Traits> by_name;
  bool first = true;
  for (const std::string_view line :
       absl::StrSplit(table, absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
    const bool may_be_header = std::exchange(first, false);
    std::string name;
    Traits t;
    if (RE2::FullMatch(line, row, &name, &t.most_emitted, &t.least_blocked,
                       &t.most_blocked, &t.ignites)) {
      by_name[FullBlockName(name)] = t;
    } else if (!may_be_header) {
      return absl::InvalidArgumentError(absl::StrCat(
          "expected a block's name and four numbers, not ", Quoted(line)));
    }
  }
  return by_name;
}

struct State {
  BlockState state;
  Traits traits;
  RestRules::Role role;

  bool Is(std::initializer_list<std::string_view> names) const {
    return std::ranges::contains(names,
                                 absl::StripPrefix(state.name, kGameNamespace));
  }
  bool Has(const std::string& key, std::string_view value) const {
    const auto found = state.properties.find(key);
    return found != state.properties.end() && found->second == value;
  }

  bool MayEmit(int light) const {
    return traits.most_emitted >= light && !Has("lit", "false") &&
           !Has("berries", "false");
  }
  bool HoldsWater() const {
    return Has("waterlogged", "true") ||
           Is({"water", "bubble_column", "kelp", "kelp_plant", "seagrass",
               "tall_seagrass"});
  }
  // The table has no shapes, so the blocks that occlude by shape are listed.
  bool MayOcclude() const {
    return traits.most_blocked == 15 || state.name.ends_with("_stairs") ||
           Is({"snow", "farmland", "dirt_path", "daylight_detector", "lectern",
               "enchanting_table", "end_portal_frame", "piston_head",
               "stonecutter", "sculk_sensor", "calibrated_sculk_sensor",
               "sculk_shrieker"});
  }
};

using Test = bool (*)(const State&);

// One way for a block's tick to matter: a state that passes `test`, under one
// that passes `above`, anywhere in `box`. With no `test`, it is the block
// itself.
struct Condition {
  Test block;
  Test above = [](const State&) { return true; };
  Test test = nullptr;
  OffsetBox box = {};
};

constexpr Test kSpreads = [](const State& s) {
  return s.Is({"grass_block", "mycelium"});
};

constexpr Condition kConditions[] = {
    {.block = kSpreads,
     .above =
         [](const State& s) {
           // Only grass and mycelium survive under one snow layer.
           if (s.Is({"snow"}) && s.Has("layers", "1")) return false;
           return s.MayOcclude() || s.HoldsWater() || s.Is({"lava"});
         }},
    {.block = kSpreads,
     .above =
         [](const State& s) {
           return s.traits.least_blocked < 15 && !s.HoldsWater();
         },
     .test = [](const State& s) { return s.Is({"dirt"}); },
     .box = {{-1, 1}, {-3, 1}, {-1, 1}}},
    {.block = [](const State& s) { return s.Is({"lava"}); },
     .test = [](const State& s) { return s.traits.ignites != 0; },
     .box = {{-3, 3}, {0, 3}, {-3, 3}}},
    {.block =
         [](const State& s) {
           return s.Is({"crimson_nylium", "warped_nylium"});
         },
     .above = [](const State& s) { return s.MayOcclude(); }},
    {.block = [](const State& s) { return s.Is({"snow"}); },
     .test = [](const State& s) { return s.MayEmit(12); },
     .box = {{-3, 3}, {-3, 3}, {-3, 3}}},
    {.block = [](const State& s) { return s.Is({"ice"}); },
     .test = [](const State& s) { return s.MayEmit(11); },
     .box = {{-4, 4}, {-4, 4}, {-4, 4}}},
    {.block =
         [](const State& s) {
           return s.Is({"pointed_dripstone"}) &&
                  s.Has("vertical_direction", "down");
         },
     .above = [](const State& s) { return !s.Is({"pointed_dripstone"}); }},
    {.block = [](const State& s) { return s.Is({"kelp"}); },
     .above = [](const State& s) { return s.Is({"water"}); }},
    {.block = [](const State& s) { return s.Is({"sugar_cane", "cactus"}); },
     .above =
         [](const State& s) { return s.Is({"air", "cave_air", "void_air"}); }},
};

// The wakers whose boxes hold all of `box`.
uint64_t WakersReaching(const RestRules& rules, const OffsetBox& box) {
  const auto holds = [](OffsetBox::Range outer, OffsetBox::Range inner) {
    return outer.min <= inner.min && inner.max <= outer.max;
  };
  uint64_t wakers = 0;
  for (size_t i = 0; i < rules.boxes().size(); ++i) {
    const OffsetBox& own = rules.boxes()[i];
    if (holds(own.x, box.x) && holds(own.y, box.y) && holds(own.z, box.z))
      wakers |= uint64_t{1} << i;
  }
  return wakers;
}

// Of the states that pass, one for each role: the rules cannot tell the others
// from it.
std::vector<const State*> OnePerRole(const std::vector<State>& states,
                                     Test test) {
  std::vector<const State*> found;
  for (const State& state : states) {
    if (test(state) && !std::ranges::contains(found, state.role, &State::role))
      found.push_back(&state);
  }
  return found;
}

void Check(const Condition& condition, const RestRules& rules,
           const std::vector<State>& states, std::vector<std::string>& faults) {
  const uint64_t reaching = WakersReaching(rules, condition.box);
  const std::vector<const State*> aboves = OnePerRole(states, condition.above);
  for (const State* block : OnePerRole(states, condition.block)) {
    if (!block->role.covered) continue;
    for (const State* cell : condition.test == nullptr
                                 ? std::vector{block}
                                 : OnePerRole(states, condition.test)) {
      const auto missed = std::ranges::find_if(aboves, [&](const State* above) {
        return (block->role.woken_by & reaching & cell->role.passes_test &
                above->role.passes_above) == 0;
      });
      if (missed == aboves.end()) continue;
      faults.push_back(
          absl::StrCat(block->state.ToString(), " may rest",
                       cell == block ? "" : " near " + cell->state.ToString(),
                       " under ", (*missed)->state.ToString()));
    }
  }
}

}  // namespace

absl::StatusOr<RestCheck> CheckRestRules(const BlockRegistry& registry,
                                         const RestRules& rules,
                                         std::string_view traits_table) {
  ABSL_ASSIGN_OR_RETURN(const auto traits, ParseTraits(traits_table));
  RestCheck check;
  std::vector<State> states;
  for (const BlockType& block : registry.blocks()) {
    const auto row = traits.find(block.name);
    if (row == traits.end()) continue;
    ++check.blocks_checked;
    for (const StateId id : block.ids) {
      states.push_back(
          {registry.StateOf(id), row->second, rules.roles()[rules.RoleOf(id)]});
    }
  }
  if (states.empty())
    return absl::InvalidArgumentError(
        "the table has none of the list's blocks");
  for (const Condition& condition : kConditions)
    Check(condition, rules, states, check.faults);
  return check;
}

}  // namespace randomtick
