#include "randomtick/bench/runner.h"

#include <malloc.h>

#include <chrono>
#include <cstddef>
#include <iostream>
#include <memory>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "randomtick/bench/race.h"
#include "randomtick/bench/script.h"
#include "randomtick/resources/block_state.h"

namespace randomtick::bench {
namespace {

using Reporter = benchmark::BenchmarkReporter;

// Passes Google Benchmark's reports to any number of reporters, or to none.
struct Reporters final : Reporter {
  bool ReportContext(const Context& context) override {
    for (Reporter* reporter : all) reporter->ReportContext(context);
    return true;
  }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (Reporter* reporter : all) reporter->ReportRuns(runs);
  }
  void Finalize() override {
    for (Reporter* reporter : all) reporter->Finalize();
  }

  std::vector<Reporter*> all;
};

absl::StatusOr<std::unique_ptr<Reporter>> MakeReporter(
    std::string_view format) {
  if (format == "json") return std::make_unique<benchmark::JSONReporter>();
  if (format == "console") {
    return std::make_unique<benchmark::ConsoleReporter>(
        benchmark::ConsoleReporter::OO_None);
  }
  BENCHMARK_DISABLE_DEPRECATED_WARNING
  if (format == "csv")
    return std::unique_ptr<Reporter>(new benchmark::CSVReporter);
  BENCHMARK_RESTORE_DEPRECATED_WARNING
  return absl::InvalidArgumentError(absl::StrCat(
      "--benchmark_out_format is json, csv or console, not ", Quoted(format)));
}

// Runs the samples that Google Benchmark asks for, with one race's chunks in
// memory at a time.
class SampleRunner {
 public:
  explicit SampleRunner(double warm_up_seconds) : warm_up_(warm_up_seconds) {}
  ~SampleRunner() { SwitchTo(nullptr); }

  void Run(benchmark::State& state, Race& race, size_t design, int round) {
    while (state.KeepRunning()) {
      const absl::StatusOr<Race::Sample> sample =
          status_.ok() ? Play(race, design, round) : status_;
      if (status_.ok() && !sample.ok()) {
        status_ = absl::InternalError(
            absl::StrCat("in ", race.workload().name, " on ", race.scene().name,
                         ", ", sample.status().message()));
      }
      if (!sample.ok())
        return state.SkipWithError(std::string(status_.message()));
      state.SetIterationTime(sample->micros * race.ticks() / 1e6);
      state.counters["us_per_tick"] = sample->micros;
      state.counters["found_per_tick"] = sample->found;
      state.counters["effects_per_tick"] = sample->effects;
      state.counters["loader_us_per_tick"] = sample->loader_micros;
    }
  }

  // The first failure.
  const absl::Status& status() const { return status_; }

 private:
  absl::StatusOr<Race::Sample> Play(Race& race, size_t design, int round) {
    if (current_ != &race) SwitchTo(&race);
    // A server is meant to run cold, and its designs must stay in step.
    const bool repeats = round == 0 && race.workload().job != Job::kServe;
    const auto end = std::chrono::steady_clock::now() +
                     warm_up_ / static_cast<double>(race.size());
    absl::StatusOr<Race::Sample> sample;
    do {
      sample = race.Run(design, round);
    } while (sample.ok() && repeats && std::chrono::steady_clock::now() < end);
    return sample;
  }

  // Progress is a line for each scene, which grows by a word for each workload.
  void SwitchTo(Race* next) {
    const bool same_scene = current_ != nullptr && next != nullptr &&
                            &current_->scene() == &next->scene();
    if (current_ != nullptr) current_->Release();
    if (current_ != nullptr && !same_scene) std::cerr << '\n';
    current_ = next;
    if (next == nullptr) return;
    if (!same_scene) std::cerr << "timing " << next->scene().name << ':';
    std::cerr << ' ' << next->workload().name;
  }

  std::chrono::duration<double> warm_up_;
  Race* current_ = nullptr;
  absl::Status status_;
};

}  // namespace

bool WantsTables() {
  return dynamic_cast<benchmark::ConsoleReporter*>(
             benchmark::CreateDefaultDisplayReporter()) != nullptr;
}

absl::StatusOr<std::string> RunRaces(std::span<Race> races,
                                     const RunOptions& options) {
  // Freed memory stays with the process, so that after the discarded round no
  // design pays for page faults.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);

  Reporters reporters;
  // Google Benchmark owns its default reporter.
  if (!WantsTables())
    reporters.all.push_back(benchmark::CreateDefaultDisplayReporter());
  std::ostringstream log;
  std::unique_ptr<Reporter> logger;
  if (!options.log_format.empty()) {
    ABSL_ASSIGN_OR_RETURN(logger, MakeReporter(options.log_format));
    logger->SetOutputStream(&log);
    logger->SetErrorStream(&log);
    reporters.all.push_back(logger.get());
  }

  SampleRunner runner(options.warm_up_seconds);
  for (Race& race : races) {
    for (int round = 0; round <= options.samples; ++round) {
      for (size_t turn = 0; turn < race.size(); ++turn) {
        const size_t design = (turn + round) % race.size();
        benchmark::RegisterBenchmark(
            absl::StrCat(
                race.scene().name, "/", race.workload().name, "/",
                race.result(design).design->name, "/",
                round == 0 ? "discarded" : absl::StrCat("sample:", round)),
            [&runner, &race, design, round](benchmark::State& state) {
              runner.Run(state, race, design, round);
            })
            ->Iterations(1)
            ->UseManualTime()
            ->Unit(benchmark::kMicrosecond);
      }
    }
  }
  const size_t matched = benchmark::RunSpecifiedBenchmarks(&reporters);
  benchmark::ClearRegisteredBenchmarks();
  ABSL_RETURN_IF_ERROR(runner.status());
  if (matched == 0)
    return absl::NotFoundError("--benchmark_filter matches no sample");
  return log.str();
}

}  // namespace randomtick::bench
