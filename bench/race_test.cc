#include "randomtick/bench/race.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/bench/design.h"
#include "randomtick/bench/plan.h"
#include "randomtick/bench/scenes/fixtures.h"
#include "randomtick/bench/scenes/generated.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/workloads.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::bench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Races : public testing::Test {
 protected:
  static const Workload& Named(std::string_view name) {
    return *std::ranges::find(AllWorkloads(), name, &Workload::name);
  }

  // One round of every race that the request makes on the scene.
  static absl::Status RunRound(const Request& request, const Scene& scene) {
    ABSL_ASSIGN_OR_RETURN(const Plan plan, Plan::Make(request));
    ABSL_ASSIGN_OR_RETURN(std::vector<Race> races, plan.MakeRaces({&scene, 1}));
    for (Race& race : races) {
      for (size_t design = 0; design < race.size(); ++design) {
        ABSL_ASSIGN_OR_RETURN(const Race::Sample sample, race.Run(design, 0));
        if (race.workload().name == "edit_all") {
          EXPECT_DOUBLE_EQ(sample.found, 18 * 8);
        }
      }
      race.Release();
    }
    return absl::OkStatus();
  }

  // A design that finds the same in every sample.
  template <Outcome kOutcome>
  static Design Fixed(Promise promise) {
    struct Player final : Contestant {
      void Start() override {}
      absl::StatusOr<Outcome> Play(uint64_t /*seed*/,
                                   Stopwatches& /*watches*/) override {
        return kOutcome;
      }
    };
    return {"fixed", promise, false, [](const Script& /*script*/) {
              return std::unique_ptr<Contestant>(new Player);
            }};
  }

  bool Agree(std::string_view workload, const Design& a, const Design& b,
             int rounds = 1) const {
    Race race(sparse_, Named(workload), {&a, &b}, 1, 1);
    for (int round = 0; round < rounds; ++round) {
      if (!race.Run(0, round).ok() || !race.Run(1, round).ok()) return false;
    }
    return true;
  }

  StateCatalog catalog_ = StateCatalog::Load().value();
  Scene sparse_ = MakeFixture("sparse", catalog_, 0).value();
};

TEST_F(Races, AllDesignsAgreeOnTheFixtures) {
  Request request = {.scenes = {"all"}, .ticks = 5};
  for (const Workload& workload : AllWorkloads()) {
    // The crowd's size is fixed, and takes gigabytes.
    if (workload.name != "crowd" && workload.job != Job::kServe)
      request.workloads.emplace_back(workload.name);
  }
  for (const std::string_view name : kFixtures) {
    Scene scene = MakeFixture(name, catalog_, 1).value();
    scene.Repeat(2);
    EXPECT_EQ(RunRound(request, scene), absl::OkStatus()) << name;
  }
}

TEST_F(Races, AllDesignsAgreeInTheServers) {
  // The first tick moves a player, so it has every kind of event.
  EXPECT_EQ(
      RunRound({.workloads = {"server", "server_no_loader", "server_busy"},
                .ticks = 2,
                .players = 2},
               GenerateScene("terrain", catalog_, 2).value()),
      absl::OkStatus());
}

TEST_F(Races, TheAuditCatchesARuleThatIsWrong) {
  Scene scene = GenerateScene("crops", catalog_, 2).value();
  const Request audit = {
      .designs = {"resting_audit"}, .ticks = 2, .players = 1};
  EXPECT_EQ(RunRound(audit, scene), absl::OkStatus());
  const RestRule all_rest = {.covers = [](StateId /*state*/) { return true; }};
  scene.rest_rules = RestRules::Create(scene.facts.size(), {all_rest}).value();
  EXPECT_THAT(RunRound(audit, scene).message(), HasSubstr("the audit failed"));
}

TEST_F(Races, ExactDesignsMustMatchExactly) {
  const Design a = Fixed<Outcome{8, 0, 1}>(Promise::kSequence);
  EXPECT_TRUE(Agree("grow", a, a));
  EXPECT_FALSE(Agree("grow", a, Fixed<Outcome{8, 0, 2}>(Promise::kSequence)));
  EXPECT_TRUE(Agree("grow", a, Fixed<Outcome{9, 0, 2}>(Promise::kLaw)));
}

TEST_F(Races, OthersMustMatchWithinChanceOverAllRounds) {
  const Design a = Fixed<Outcome{10000, 100}>(Promise::kLaw);
  const Design b = Fixed<Outcome{10500, 100}>(Promise::kLaw);
  EXPECT_TRUE(Agree("grow", a, b));
  EXPECT_FALSE(Agree("grow", a, b, 8));
  // A design that lets blocks rest has fewer hits, but as many effects.
  EXPECT_TRUE(
      Agree("server", a, Fixed<Outcome{500, 105}>(Promise::kEffects), 8));
  EXPECT_FALSE(
      Agree("server", a, Fixed<Outcome{500, 60}>(Promise::kEffects), 8));
}

TEST(Outcome, TheDigestTellsOrderAndAxesApart) {
  const auto digest = [](BlockPos first, BlockPos second) {
    Outcome outcome;
    outcome.AddHit(first, 1);
    outcome.AddHit(second, 1);
    return outcome.digest;
  };
  const uint64_t right = digest({1, 2, 3}, {4, 5, 6});
  EXPECT_NE(digest({4, 5, 6}, {1, 2, 3}), right);
  EXPECT_NE(digest({3, 2, 1}, {6, 5, 4}), right);
  EXPECT_NE(digest({2, 1, 3}, {5, 4, 6}), right);
}

TEST_F(Races, TheCrowdHasItsSize) {
  const Script script = Named("crowd").Prepare(sparse_, 3, 0);
  EXPECT_EQ(script.players.size(), 100);
  EXPECT_EQ(script.chunks.size(), 174 * 174);
  EXPECT_EQ(script.writes[2].size(), 1000);
}

TEST(Plan, WhatIsLeftOutFollowsWhatIsNamed) {
  EXPECT_THAT(Plan::Make({})->scenes,
              ElementsAre("terrain", "sparse", "dense"));
  EXPECT_THAT(Plan::Make({.workloads = {"server"}})->scenes,
              ElementsAre("terrain"));
  EXPECT_THAT(Plan::Make({.workloads = {"cold"}})->scenes,
              ElementsAre("sparse", "dense"));
  EXPECT_EQ(Plan::Make({})->players, 40);
  EXPECT_EQ(Plan::Make({.distance = 32})->players, 3);
}

TEST(Plan, BadRequestsAreNamed) {
  const auto error = [](const Request& request) {
    return std::string(Plan::Make(request).status().message());
  };
  EXPECT_EQ(error({.scenes = {" Dense", "dense", ""}}), "");
  EXPECT_THAT(error({.scenes = {"moon"}}),
              HasSubstr("choose from all, terrain, crops, sparse"));
  EXPECT_THAT(error({.designs = {"fast"}}),
              HasSubstr("no design is named \"fast\""));
  EXPECT_THAT(error({.scenes = {"world"}}), HasSubstr("--world=PATH"));
  EXPECT_THAT(error({.distance = 100000}),
              HasSubstr("--distance is from 0 to 64"));
  EXPECT_THAT(error({.copies = 100000}), HasSubstr("--copies"));
  EXPECT_THAT(error({.ticks = 0}), HasSubstr("--ticks"));
  EXPECT_THAT(error({.players = 0}), HasSubstr("--players is from 1 to 277"));
  EXPECT_THAT(error({.has_world = true, .center = "1;2"}), HasSubstr("X,Z"));
}

}  // namespace
}  // namespace randomtick::bench
