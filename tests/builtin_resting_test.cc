// The built-in rest rules must not change the game, and a rule whose box is one
// too small must be seen to.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/base/random.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/tests/support/game_handlers.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"
#include "randomtick/world/world.h"

namespace randomtick::test {
namespace {

const StateCatalog& Catalog() {
  static const auto* const catalog =
      new StateCatalog(StateCatalog::Load().value());
  return *catalog;
}

// The same rules, but the boxes that `name` asks about end one sooner on
// `axis`.
RestRules Shrunk(const RestRules& rules, std::string_view name,
                 OffsetBox::Range OffsetBox::* axis) {
  const auto role = [&](StateId state) {
    return rules.roles()[rules.RoleOf(state)];
  };
  const uint64_t shrinks =
      role(Catalog().registry().Parse(name).value()).woken_by;
  std::vector<RestRule> rebuilt = {
      {[=](StateId state) { return role(state).covered; }}};
  for (size_t i = 0; i < rules.boxes().size(); ++i) {
    const auto has = [=](uint64_t RestRules::Role::* mask) {
      return [=](StateId state) { return (role(state).*mask >> i & 1) != 0; };
    };
    OffsetBox box = rules.boxes()[i];
    if ((shrinks >> i & 1) != 0 && (box.*axis).min < (box.*axis).max)
      --(box.*axis).max;
    rebuilt.push_back({has(&RestRules::Role::woken_by),
                       {{box, has(&RestRules::Role::passes_test),
                         has(&RestRules::Role::passes_above)}}});
  }
  return RestRules::Create(rules.size(), rebuilt).value();
}

// Four by four ticking chunks of air, in a ring of loaded ones.
class Game {
 public:
  static constexpr int kWidth = 64;

  Game(const std::optional<RestRules>& rules, uint64_t seed)
      : handlers(Catalog().registry(), world, seed), picker(selector, seed) {
    selector.SetRestRules(rules);
    for (int i = 0; i < 36; ++i) {
      const ChunkPos pos = {i % 6 - 1, i / 6 - 1};
      EXPECT_TRUE(world.Load(pos, Chunk(world.height(), 0)).ok());
      world.SetForced(
          pos, std::min(pos.x, pos.z) >= 0 && std::max(pos.x, pos.z) < 4);
    }
  }

  void Set(BlockPos pos, std::string_view name) {
    EXPECT_TRUE(world.SetBlock(pos, handlers.Id(name)).ok());
  }
  // Has the index read the blocks afresh, since writes leave it generous.
  void Settle() { selector.SetFacts(Catalog().MakeFacts()); }

  World world{*WorldHeight::Create(0, 2)};
  TrackedSelector selector{world, Catalog().MakeFacts()};
  GameHandlers handlers;
  WorldPicker<SampledPicker> picker;
};

// Audits a scatter of every known block. Returns, by state, the number of
// resting hits whose handler did something, and adds up those that did not.
std::map<StateId, int> Audit(const RestRules& rules,
                             std::map<StateId, int>& idle) {
  std::map<StateId, int> faults;
  const std::vector<std::string_view> palette = GameHandlers::Palette();
  for (const int blocks : {0, 2000, 10000, 40000}) {
    Game game(rules, blocks);
    internal::Random random(blocks);
    const auto below = [&](size_t bound) {
      return static_cast<int>(random.Below(bound));
    };
    for (int i = 0; i < blocks; ++i)
      game.Set({below(Game::kWidth), below(32), below(Game::kWidth)},
               palette[below(palette.size())]);
    // Chance seldom leaves a block with just one waker, at the end of its
    // reach.
    for (int i = 0; blocks == 0 && i < 50; ++i) {
      const BlockPos pos = {i % 5 * 12 + 2, i / 25 * 12 + 8,
                            i / 5 % 5 * 12 + 2};
      game.Set(pos, std::array{"grass_block", "snow", "ice"}[i % 3]);
      game.Set({pos.x + 1 + i % 4, pos.y, pos.z},
               i % 3 == 0 ? "dirt" : "glowstone");
    }
    game.picker.SetAudit(true);
    for (int pass = 0; pass < 30; ++pass) {
      if (pass % 10 == 0) game.Settle();
      EXPECT_TRUE(game.picker
                      .Tick(400,
                            [&](TickedBlock hit) {
                              const bool acted = game.handlers.Tick(hit.pos);
                              if (hit.resting)
                                ++(acted ? faults : idle)[hit.state];
                            })
                      .ok());
    }
  }
  return faults;
}

TEST(GameHandlers, NyliumAndGrassDieUnderDifferentBlocks) {
  Game game(std::nullopt, 1);
  const auto dies_under = [&](std::string_view block, std::string_view above) {
    game.Set({8, 8, 8}, block);
    game.Set({8, 9, 8}, above);
    return game.handlers.Tick({8, 8, 8});
  };
  for (const std::string_view above :
       {"stone", "snow[layers=8]", "stone_slab[type=bottom]", "dirt_path"}) {
    EXPECT_TRUE(dies_under("warped_nylium", above)) << above;
    EXPECT_TRUE(dies_under("grass_block", above)) << above;
  }
  EXPECT_TRUE(dies_under("warped_nylium", "snow[layers=1]"));
  EXPECT_FALSE(dies_under("grass_block", "snow[layers=1]"));
  EXPECT_FALSE(dies_under("warped_nylium", "water"));
  EXPECT_TRUE(dies_under("grass_block", "water"));
}

TEST(BuiltinRules, NoHandlerActsOnARestingHit) {
  std::map<StateId, int> idle;
  EXPECT_THAT(Audit(Catalog().MakeRestRules(), idle), testing::IsEmpty());
  for (const std::string_view name : GameHandlers::Palette()) {
    const StateId state = Catalog().registry().Parse(name).value();
    EXPECT_EQ(idle.contains(state), Catalog().MakeFacts().Ticks(state)) << name;
  }
}

TEST(BuiltinRules, TheAuditFindsABoxThatIsOneTooSmall) {
  for (const std::string_view name : {"grass_block", "snow", "ice"}) {
    std::map<StateId, int> idle;
    EXPECT_TRUE(
        Audit(Shrunk(Catalog().MakeRestRules(), name, &OffsetBox::x), idle)
            .contains(Catalog().registry().Parse(name).value()))
        << name;
  }
}

constexpr int kPasses = 150;
using Times = std::vector<int>;

// For each of `watched`, the first pass after which it is no longer as it was.
void AddTimes(Game& game, int speed, const std::vector<BlockPos>& watched,
              Times& times) {
  const StateId was = game.world.GetBlock(watched[0]).value();
  const size_t first = times.size();
  times.resize(first + watched.size());
  game.Settle();
  for (int pass = 0; pass < kPasses; ++pass) {
    EXPECT_TRUE(
        game.picker
            .Tick(speed, [&](TickedBlock hit) { game.handlers.Tick(hit.pos); })
            .ok());
    for (size_t i = 0; i < watched.size(); ++i)
      times[first + i] += int{game.world.GetBlock(watched[i]).value() == was};
  }
}

// Strips of field, lawn in the west and dirt in the east, at every offset from
// the borders of chunks and sections. Times grass's way to the far end.
Times GrassTimes(const std::optional<RestRules>& rules, uint64_t seed) {
  Times times;
  for (int round = 0; round < 4; ++round) {
    Game game(rules, seed + round);
    std::vector<BlockPos> ends;
    for (int z = 0; z < Game::kWidth - 2; z += 3) {
      for (int x = round; x < Game::kWidth - 8; x += 9) {
        for (int i = 0; i < 16; ++i)
          game.Set({x + i % 8, 15 + i % 8 / 4, z + i / 8},
                   i % 8 < 4 ? "grass_block" : "dirt");
        ends.push_back({x + 7, 16, z});
      }
    }
    AddTimes(game, 4000, ends, times);
  }
  return times;
}

// Small lava lakes, each with planks just within reach. Times the first fire.
Times FireTimes(const std::optional<RestRules>& rules, uint64_t seed) {
  Times times;
  for (int round = 0; round < 8; ++round) {
    Game game(rules, seed + round);
    std::vector<BlockPos> gaps;
    for (int z = 1; z < Game::kWidth - 4; z += 7) {
      for (int x = round; x < Game::kWidth - 8; x += 9) {
        for (int i = 0; i < 9; ++i)
          game.Set({x + i % 3, 14, z + i / 3}, "lava");
        game.Set({x + 5, 16, z + 1}, "oak_planks");
        gaps.push_back({x + 4, 16, z + 1});
      }
    }
    AddTimes(game, 2000, gaps, times);
  }
  return times;
}

// The two-sample Kolmogorov-Smirnov statistic, scaled: chance takes it past
// kLimit once in a thousand times.
constexpr double kLimit = 1.95;
double Distance(const Times& a, const Times& b) {
  double widest = 0;
  for (int time = 0; time <= kPasses; ++time) {
    const auto by_then = [time](int each) { return each <= time; };
    widest =
        std::max<double>(widest, std::abs(std::ranges::count_if(a, by_then) -
                                          std::ranges::count_if(b, by_then)));
  }
  return widest / std::sqrt(2 * a.size());
}

void ExpectTheSameTimes(Times (*measure)(const std::optional<RestRules>&,
                                         uint64_t),
                        std::string_view name) {
  const RestRules rules = Catalog().MakeRestRules();
  const Times plain = measure(std::nullopt, 100);
  EXPECT_LT(std::ranges::count(plain, kPasses), plain.size() / 2);
  EXPECT_LT(Distance(plain, measure(rules, 200)), kLimit);
  EXPECT_GT(Distance(plain, measure(Shrunk(rules, name, &OffsetBox::x), 200)),
            kLimit);
}

TEST(BuiltinRules, GrassCrossesAFieldInTheSameTime) {
  ExpectTheSameTimes(GrassTimes, "grass_block");
}

TEST(BuiltinRules, FireStartsByALavaLakeInTheSameTime) {
  ExpectTheSameTimes(FireTimes, "lava");
}

}  // namespace
}  // namespace randomtick::test
