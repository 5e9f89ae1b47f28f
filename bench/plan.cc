#include "randomtick/bench/plan.h"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "randomtick/bench/design.h"
#include "randomtick/bench/race.h"
#include "randomtick/bench/scenes/fixtures.h"
#include "randomtick/bench/scenes/generated.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/bench/script.h"
#include "randomtick/bench/selectors/baselines.h"
#include "randomtick/bench/selectors/foreign_designs.h"
#include "randomtick/bench/selectors/world_designs.h"
#include "randomtick/bench/server/server_c.h"
#include "randomtick/bench/server/server_library.h"
#include "randomtick/bench/server/server_models.h"
#include "randomtick/bench/workloads.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/world/position.h"
#include "randomtick/world/ticking_area.h"

namespace randomtick::bench {
namespace {

template <class T>
using Choices = std::vector<std::pair<std::string_view, T>>;

// Those named, once each, in the order given. "all" names every one.
template <class T>
absl::StatusOr<std::vector<T>> Choose(std::string_view kind,
                                      std::span<const std::string> names,
                                      const Choices<T>& choices) {
  std::vector<T> chosen;
  for (const std::string& typed : names) {
    const std::string name =
        absl::AsciiStrToLower(absl::StripAsciiWhitespace(typed));
    bool known = name.empty();
    for (const auto& [choice_name, choice] : choices) {
      if (name != choice_name && name != "all") continue;
      known = true;
      if (std::ranges::count(chosen, choice) == 0) chosen.push_back(choice);
    }
    if (known) continue;
    std::vector<std::string_view> known_names;
    for (const auto& choice : choices) {
      if (!std::ranges::contains(known_names, choice.first))
        known_names.push_back(choice.first);
    }
    return absl::NotFoundError(
        absl::StrCat("no ", kind, " is named ", Quoted(typed),
                     "; choose from all, ", absl::StrJoin(known_names, ", ")));
  }
  return chosen;
}

absl::Status CheckRange(std::string_view flag, int value, int least, int most) {
  if (value >= least && value <= most) return absl::OkStatus();
  return absl::OutOfRangeError(absl::StrCat("--", flag, " is from ", least,
                                            " to ", most, ", not ", value));
}

absl::StatusOr<ChunkPos> ParseCenter(std::string_view text) {
  const std::vector<std::string_view> parts = absl::StrSplit(text, ',');
  ChunkPos center;
  // The game's border. Copies and moving players need room beyond it.
  constexpr int kBorder = 1875000;
  if (parts.size() != 2 || !absl::SimpleAtoi(parts[0], &center.x) ||
      !absl::SimpleAtoi(parts[1], &center.z) ||
      !ChunkSquare{{0, 0}, kBorder}.Contains(center)) {
    return absl::InvalidArgumentError(
        absl::StrCat("--center is X,Z in chunks, within ", kBorder,
                     " of the origin; not ", Quoted(text)));
  }
  return center;
}

// Designs of one name run different workloads, so choosing it chooses them all.
Choices<const Design*> AllDesigns() {
  Choices<const Design*> designs;
  for (const std::span<const Design> family : {
           WorldDesigns(),
           ForeignDesigns(),
           BaselineDesigns(),
           ServerLibraryDesigns(),
           ServerCDesigns(),
           ServerModelDesigns(),
       }) {
    for (const Design& design : family)
      designs.emplace_back(design.name, &design);
  }
  return designs;
}

absl::Status CheckSizes(const Request& request) {
  ABSL_RETURN_IF_ERROR(CheckRange("distance", request.distance, 0, 64));
  const int side = 2 * request.distance + 1;
  ABSL_RETURN_IF_ERROR(
      CheckRange("copies", request.copies, 1,
                 std::min(1000, Plan::kMaxChunks / (side * side))));
  ABSL_RETURN_IF_ERROR(
      CheckRange("ticks", request.ticks.value_or(1), 1, Plan::kMaxTicks));
  return CheckRange("samples", request.samples, 1, Plan::kMaxSamples);
}

// Forty; or, at a great distance, as many as load no more chunks than forty do
// at the usual one.
absl::StatusOr<int> ChoosePlayers(const Request& request) {
  const int each = (2 * request.distance + 3) * (2 * request.distance + 3);
  const int players =
      request.players.value_or(std::clamp(40 * 19 * 19 / each, 1, 40));
  ABSL_RETURN_IF_ERROR(
      CheckRange("players", players, 1, Plan::kMaxServerChunks / each));
  return players;
}

bool IsUsualPair(std::string_view scene, const Workload& workload) {
  return std::ranges::contains(kGeneratedScenes, scene) ==
         (workload.job == Job::kServe);
}

}  // namespace

absl::StatusOr<Plan> Plan::Make(const Request& request) {
  ABSL_RETURN_IF_ERROR(CheckSizes(request));
  if (!request.has_world && (std::ranges::contains(request.scenes, "world") ||
                             !request.center.empty())) {
    return absl::InvalidArgumentError(
        "the scene \"world\" and --center need --world=PATH");
  }
  Plan plan;
  plan.ticks = request.ticks;
  ABSL_ASSIGN_OR_RETURN(plan.players, ChoosePlayers(request));
  if (!request.center.empty()) {
    ABSL_ASSIGN_OR_RETURN(plan.center, ParseCenter(request.center));
  }

  Choices<std::string_view> scenes;
  for (const std::string_view name : kGeneratedScenes)
    scenes.emplace_back(name, name);
  for (const std::string_view name : kFixtures) scenes.emplace_back(name, name);
  if (request.has_world) scenes.emplace_back("world", "world");
  Choices<const Workload*> workloads;
  for (const Workload& workload : AllWorkloads())
    workloads.emplace_back(workload.name, &workload);

  using Names = std::vector<std::string>;
  const auto named_or = [&](const Names& named, const Names& usual,
                            const Names& with_world) {
    if (!named.empty()) return named;
    return request.has_world ? with_world : usual;
  };
  ABSL_ASSIGN_OR_RETURN(
      plan.scenes, Choose("scene",
                          named_or(request.scenes,
                                   {"terrain", "sparse", "dense"}, {"world"}),
                          scenes));
  ABSL_ASSIGN_OR_RETURN(plan.workloads,
                        Choose("workload",
                               named_or(request.workloads,
                                        {"server", "steady", "cold", "reload",
                                         "edit_1pct", "edit_all"},
                                        {"all"}),
                               workloads));
  ABSL_ASSIGN_OR_RETURN(
      plan.designs,
      Choose("design", named_or(request.designs, {"all"}, {"all"}),
             AllDesigns()));
  if (request.has_world) return plan;

  if (request.workloads.empty() && request.designs.empty()) {
    std::erase_if(plan.designs,
                  [](const Design* design) { return !design->in_default_run; });
  }
  plan.keeps_to_usual_scenes =
      request.scenes.empty() || request.workloads.empty();
  std::erase_if(plan.scenes, [&](std::string_view scene) {
    return plan.keeps_to_usual_scenes &&
           std::ranges::none_of(plan.workloads, [&](const Workload* workload) {
             return IsUsualPair(scene, *workload);
           });
  });
  return plan;
}

absl::StatusOr<std::vector<Race>> Plan::MakeRaces(
    std::span<const Scene> built) const {
  std::vector<Race> races;
  for (const Scene& scene : built) {
    for (const Workload* workload : workloads) {
      if (keeps_to_usual_scenes && !IsUsualPair(scene.name, *workload))
        continue;
      std::vector<const Design*> running = designs;
      std::erase_if(running, [&](const Design* design) {
        return !design->Runs(*workload, scene);
      });
      if (running.empty()) continue;
      races.emplace_back(scene, *workload, running,
                         ticks.value_or(workload->usual_ticks), players);
    }
  }
  if (!races.empty()) return races;
  return absl::InvalidArgumentError(
      "none of those designs runs those workloads on those scenes; pickers "
      "need --workloads=pick_speed_3 or the like, and a server needs "
      "--scenes=terrain or the like");
}

}  // namespace randomtick::bench
