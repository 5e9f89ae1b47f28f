// Times loading a saved world, and taking its census, beside only inflating the
// same chunks. The CPU column sums the user and system time of all threads.

#include <filesystem>
#include <iostream>
#include <span>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "benchmark/benchmark.h"
#include "randomtick/base/command.h"
#include "randomtick/base/text.h"
#include "randomtick/census/catalog_resolver.h"
#include "randomtick/census/census.h"
#include "randomtick/resources/cli/catalog_flags.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/internal/compression.h"
#include "randomtick/world/anvil/internal/region_file.h"
#include "randomtick/world/anvil/loader.h"
#include "randomtick/world/anvil/world_folder.h"

ABSL_FLAG(std::string, dimension, "",
          "Default: the overworld, or the only one.");

namespace randomtick::bench {
namespace {

using Stored = std::pair<anvil::Compression, std::string>;

absl::StatusOr<std::vector<Stored>> ReadStoredChunks(
    const anvil::WorldFolder& folder) {
  std::vector<Stored> chunks;
  std::string buffer;
  for (const std::filesystem::path& path : folder.region_files) {
    ABSL_ASSIGN_OR_RETURN(const anvil::RegionFile region,
                          anvil::RegionFile::Open(path));
    for (int slot = 0; slot < anvil::RegionFile::kSlots; ++slot) {
      if (!region.Has(slot)) continue;
      ABSL_ASSIGN_OR_RETURN(const anvil::RegionFile::Payload payload,
                            region.Read(slot, buffer));
      chunks.emplace_back(payload.method, payload.bytes);
    }
  }
  return chunks;
}

absl::Status Run(std::span<char* const> arguments) {
  if (arguments.size() != 1)
    return absl::InvalidArgumentError("give the path of one world");
  ABSL_ASSIGN_OR_RETURN(
      const anvil::WorldFolder folder,
      anvil::FindWorld(arguments[0], absl::GetFlag(FLAGS_dimension)));
  ABSL_ASSIGN_OR_RETURN(StateCatalog catalog, LoadCatalogFromFlags());
  // Any damage is reported here, with its place.
  ABSL_RETURN_IF_ERROR(
      anvil::LoadWorld(folder, census::CatalogResolver{&catalog}).status());
  ABSL_ASSIGN_OR_RETURN(const std::vector<Stored> chunks,
                        ReadStoredChunks(folder));

  const auto inflate = [&](benchmark::State& state) {
    anvil::Decompressor decompressor;
    for (auto _ : state) {
      for (const auto& [method, bytes] : chunks)
        ABSL_CHECK_OK(decompressor.Inflate(method, bytes));
    }
  };
  const auto load = [&](benchmark::State& state) {
    anvil::LoadOptions options;
    options.threads = static_cast<int>(state.range(0));
    for (auto _ : state) {
      auto world =
          anvil::LoadWorld(folder, census::CatalogResolver{&catalog}, options);
      state.PauseTiming();
      world.value().reset();
      state.ResumeTiming();
    }
  };
  const auto census = [&](benchmark::State& state) {
    const census::CensusOptions options = {
        .threads = static_cast<int>(state.range(0))};
    for (auto _ : state)
      ABSL_CHECK_OK(census::CountBlocks(folder, catalog, options, std::cerr));
  };
  const auto add = [](const char* name, const auto& run) {
    return benchmark::RegisterBenchmark(name, run)
        ->UseRealTime()
        ->MeasureProcessCPUTime()
        ->Unit(benchmark::kMillisecond);
  };
  add("inflate_from_memory", inflate);
  for (auto* threaded : {add("load_from_files", load), add("census", census)})
    threaded->ArgName("threads")->Arg(1)->Arg(
        std::thread::hardware_concurrency());
  benchmark::RunSpecifiedBenchmarks();
  return absl::OkStatus();
}

}  // namespace
}  // namespace randomtick::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  return randomtick::RunCommand(
      argc, argv,
      "Times loading a world beside only inflating it. Usage: load_time PATH",
      randomtick::bench::Run);
}
