#include <algorithm>
#include <chrono>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "benchmark/benchmark.h"
#include "randomtick/base/command.h"
#include "randomtick/base/output_file.h"
#include "randomtick/base/table.h"
#include "randomtick/base/text.h"
#include "randomtick/base/vector_targets.h"
#include "randomtick/bench/plan.h"
#include "randomtick/bench/race.h"
#include "randomtick/bench/report/chart.h"
#include "randomtick/bench/report/report.h"
#include "randomtick/bench/report/result_tables.h"
#include "randomtick/bench/report/scene_table.h"
#include "randomtick/bench/results.h"
#include "randomtick/bench/runner.h"
#include "randomtick/bench/scenes/fixtures.h"
#include "randomtick/bench/scenes/generated.h"
#include "randomtick/bench/scenes/saved_terrain.h"
#include "randomtick/bench/scenes/scene.h"
#include "randomtick/census/census.h"
#include "randomtick/resources/cli/catalog_flags.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/world_folder.h"
// Must follow vector_targets.h.
#include "hwy/targets.h"

ABSL_FLAG(std::vector<std::string>, scenes, {},
          "terrain, crops, sparse, dense, scattered, world or all. Default: "
          "terrain for a server and sparse,dense for the rest; with --world, "
          "world.");
ABSL_FLAG(
    std::vector<std::string>, workloads, {},
    "Default: server,steady,cold,reload,edit_1pct,edit_all; with --world, "
    "all.");
ABSL_FLAG(
    std::vector<std::string>, designs, {},
    "Default: all but a few slow ones; with --workloads or --world, all.");
ABSL_FLAG(std::optional<int>, players, std::nullopt,
          "Players in a server. Default: 40, or fewer past --distance=8.");
ABSL_FLAG(int, copies, 1, "Lays the scene side by side this many times.");
ABSL_FLAG(
    std::optional<int>, ticks, std::nullopt,
    "Ticks in a sample. Default: 20 for servers and cold fills, else 300.");
ABSL_FLAG(int, samples, 7, "Samples kept, after one that is discarded.");
ABSL_FLAG(bool, verbose, false, "Prints every table, after the summary.");
ABSL_FLAG(std::string, csv, "", "Also writes the results to this CSV file.");
ABSL_FLAG(std::string, report, "", "Also writes one self-contained HTML page.");
ABSL_FLAG(std::string, chart, "",
          "Also writes the first scene's chart as SVG.");
ABSL_FLAG(
    std::string, world, "",
    "A save, a server's root, a dimension, a region folder or an .mca file.");
ABSL_FLAG(std::string, dimension, "",
          "Of --world. Default: the overworld, or the only one.");
ABSL_FLAG(std::string, center, "",
          "X,Z in chunks. Default: the fullest square nearest to spawn.");
ABSL_FLAG(int, distance, 8, "The simulation distance, in chunks.");

// These three stand in for Google Benchmark's. It would ignore a failed write,
// and it would warm up every sample by itself.
ABSL_FLAG(std::string, benchmark_out, "",
          "Also writes Google Benchmark's log of every sample.");
ABSL_FLAG(std::string, benchmark_out_format, "json", "json, csv or console.");
ABSL_FLAG(double, benchmark_min_warmup_time, 0,
          "Seconds to repeat each workload's discarded round for. Servers "
          "run it once.");

namespace randomtick::bench {
namespace {

using Clock = std::chrono::steady_clock;

double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

std::string CpuName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name"))
      return std::string(
          absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
  }
  return "unnamed CPU";
}

Table SetupTable(const Request& request, const StateCatalog& catalog,
                 double load_seconds) {
  const benchmark::CPUInfo& cpu = benchmark::CPUInfo::Get();
  const int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
  return {"Machine and method",
          {"what", "value"},
          {{"machine",
            absl::StrFormat("%s, %d cores, %.1f GHz, vectors: %s", CpuName(),
                            cpu.num_cpus, cpu.cycles_per_second / 1e9,
                            hwy::TargetName(targets & -targets))},
           {"compiler",
            std::string(absl::StripAsciiWhitespace(
                std::string_view(__VERSION__)
                    .substr(0, std::string_view(__VERSION__).find('('))))},
           {"build",
            "the library for any CPU; the models, the handlers and the reading "
            "of a selection for this one"},
           {"resources", absl::StrCat(catalog.registry().state_count(),
                                      " states, loaded in ",
                                      Figure(load_seconds * 1e3), " ms")},
           {"samples",
            absl::StrCat(
                request.samples, " of ",
                request.ticks.has_value() ? absl::StrCat(*request.ticks)
                                          : "20 or 300",
                " ticks after a discarded round, designs in rotating order")},
           {"spread",
            "the least and greatest sample; for a speed-up, the least and "
            "greatest ratio in one round"}},
          2};
}

absl::StatusOr<Scene> MakeScene(std::string_view name, const Plan& plan,
                                const anvil::WorldFolder& folder,
                                StateCatalog& catalog, int distance) {
  if (name == "world")
    return LoadTerrain(folder, catalog, plan.center, distance);
  if (std::ranges::contains(kFixtures, name))
    return MakeFixture(name, catalog, distance);
  return GenerateScene(name, catalog, distance);
}

// Keeps the results that have samples, and the scenes that have results.
void CollectResults(std::span<const Race> races, Report& report) {
  for (SceneResults& scene : report.scenes) {
    for (const Race& race : races) {
      for (size_t i = 0; i < race.size(); ++i) {
        if (race.scene().name == scene.name && !race.result(i).micros.empty())
          scene.results.push_back(race.result(i));
      }
    }
  }
  std::erase_if(report.scenes, [](const SceneResults& scene) {
    return scene.results.empty();
  });
}

// The paths of the outputs. An empty one is not wanted.
struct Paths {
  std::string csv = absl::GetFlag(FLAGS_csv);
  std::string html = absl::GetFlag(FLAGS_report);
  std::string chart = absl::GetFlag(FLAGS_chart);
  std::string log = absl::GetFlag(FLAGS_benchmark_out);
};

absl::Status WriteResults(const Report& report, const Paths& paths,
                          const std::string& log) {
  std::vector<Output> outputs = {{paths.log, log}};
  // There are no results if Google Benchmark only listed the samples.
  if (report.scenes.empty())
    return log.empty() ? absl::OkStatus() : WriteOutputs(outputs);
  outputs.push_back({paths.csv, ToCsv(report.scenes)});
  outputs.push_back({paths.html, report.ToHtml()});
  outputs.push_back({paths.chart, DrawChart(report.scenes[0])});
  // An output that is sent to standard output has it to itself.
  if (WantsTables() &&
      std::ranges::none_of(outputs, IsStandardOutput, &Output::path))
    std::cout << report.ToMarkdown(absl::GetFlag(FLAGS_verbose)) << std::flush;
  return WriteOutputs(outputs);
}

absl::StatusOr<RunOptions> RunOptionsFromFlags(const Paths& paths) {
  const double warm_up = absl::GetFlag(FLAGS_benchmark_min_warmup_time);
  if (!(warm_up >= 0 && warm_up <= 3600)) {
    return absl::OutOfRangeError(absl::StrCat(
        "--benchmark_min_warmup_time is from 0 to 3600, not ", warm_up));
  }
  return RunOptions{
      absl::GetFlag(FLAGS_samples), warm_up,
      paths.log.empty() ? "" : absl::GetFlag(FLAGS_benchmark_out_format)};
}

absl::Status Run(std::span<char* const> arguments) {
  ABSL_RETURN_IF_ERROR(CheckNoArguments(arguments));
  const std::string world = absl::GetFlag(FLAGS_world);
  const Request request = {.scenes = absl::GetFlag(FLAGS_scenes),
                           .workloads = absl::GetFlag(FLAGS_workloads),
                           .designs = absl::GetFlag(FLAGS_designs),
                           .has_world = !world.empty(),
                           .center = absl::GetFlag(FLAGS_center),
                           .distance = absl::GetFlag(FLAGS_distance),
                           .copies = absl::GetFlag(FLAGS_copies),
                           .samples = absl::GetFlag(FLAGS_samples),
                           .ticks = absl::GetFlag(FLAGS_ticks),
                           .players = absl::GetFlag(FLAGS_players)};
  ABSL_ASSIGN_OR_RETURN(const Plan plan, Plan::Make(request));
  if (world.empty() && !absl::GetFlag(FLAGS_dimension).empty())
    return absl::InvalidArgumentError("--dimension needs --world=PATH");
  const Paths paths;
  ABSL_ASSIGN_OR_RETURN(const RunOptions options, RunOptionsFromFlags(paths));
  ABSL_RETURN_IF_ERROR(CheckOutputs({paths.csv, paths.html, paths.chart,
                                     paths.log, WantsTables() ? "" : "-"}));

  Clock::time_point start = Clock::now();
  ABSL_ASSIGN_OR_RETURN(StateCatalog catalog, LoadCatalogFromFlags());
  Report report = {SetupTable(request, catalog, SecondsSince(start)), {}, {}};

  anvil::WorldFolder folder;
  if (!world.empty()) {
    ABSL_ASSIGN_OR_RETURN(
        folder, anvil::FindWorld(world, absl::GetFlag(FLAGS_dimension)));
  }
  std::vector<Scene> scenes;
  for (const std::string_view name : plan.scenes) {
    start = Clock::now();
    ABSL_ASSIGN_OR_RETURN(
        Scene scene, MakeScene(name, plan, folder, catalog, request.distance));
    scene.Repeat(request.copies);
    if (name == "world") {
      std::cerr << "world: " << Printable(scene.description) << ", "
                << scene.chunks.size() << " chunks\n";
    }
    report.scenes.push_back(
        {scene.name, SceneTable(scene, SecondsSince(start)), {}, plan.players});
    scenes.push_back(std::move(scene));
  }
  if (!world.empty() && !paths.html.empty()) {
    ABSL_ASSIGN_OR_RETURN(report.census,
                          census::TakeCensus(folder, catalog,
                                             /*for_map=*/true, std::cerr));
  }
  WarnOfMistakes(catalog);

  ABSL_ASSIGN_OR_RETURN(std::vector<Race> races, plan.MakeRaces(scenes));
  ABSL_ASSIGN_OR_RETURN(const std::string log, RunRaces(races, options));
  CollectResults(races, report);
  return WriteResults(report, paths, log);
}

// Lets Google Benchmark take its own flags, and returns the other arguments.
std::vector<char*> TakeGoogleBenchmarkFlags(std::span<char*> arguments) {
  std::vector<char*> theirs = {arguments[0]};
  std::vector<char*> ours = {arguments[0]};
  for (char* argument : arguments.subspan(1)) {
    const std::string_view flag = argument;
    const bool is_theirs =
        (flag.starts_with("--benchmark_") || flag.starts_with("--v=")) &&
        !flag.starts_with("--benchmark_out") &&
        !flag.starts_with("--benchmark_min_warmup_time");
    (is_theirs ? theirs : ours).push_back(argument);
  }
  int count = static_cast<int>(theirs.size());
  theirs.push_back(nullptr);
  benchmark::Initialize(&count, theirs.data());
  // Those that it does not know are left for Abseil to refuse.
  ours.insert(ours.end(), theirs.begin() + 1, theirs.begin() + count);
  return ours;
}

}  // namespace
}  // namespace randomtick::bench

int main(int argc, char** argv) {
  std::vector<char*> arguments =
      randomtick::bench::TakeGoogleBenchmarkFlags({argv, argv + argc});
  return randomtick::RunCommand(
      static_cast<int>(arguments.size()), arguments.data(),
      "Times the selectors and pickers beside models of other designs; see "
      "docs/benchmark.md. "
      "Google Benchmark's --benchmark_* flags work too.",
      randomtick::bench::Run);
}
