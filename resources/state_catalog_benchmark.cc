#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "benchmark/benchmark.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/internal/block_list.h"
#include "randomtick/resources/internal/builtin.h"
#include "randomtick/resources/internal/rule_file.h"
#include "randomtick/resources/internal/tick_rules.h"
#include "randomtick/resources/registry.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

void ParseState(benchmark::State& state) {
  const BlockRegistry registry = BuiltinBlocks();
  for (auto _ : state)
    ABSL_CHECK_OK(registry.Parse("oak_leaves[distance=3,persistent=true]"));
}
BENCHMARK(ParseState);

void LoadBuiltinFacts(benchmark::State& state) {
  for (auto _ : state)
    benchmark::DoNotOptimize(StateCatalog::Load().value().MakeFacts());
}
BENCHMARK(LoadBuiltinFacts)->Unit(benchmark::kMillisecond);

void MakeBuiltinRestRules(benchmark::State& state) {
  const StateCatalog catalog = StateCatalog::Load().value();
  for (auto _ : state) benchmark::DoNotOptimize(catalog.MakeRestRules());
}
BENCHMARK(MakeBuiltinRestRules)->Unit(benchmark::kMillisecond);

// A report of a mod's blocks, with 25 states each.
std::string Report(int64_t states) {
  std::vector<std::string> blocks;
  for (int id = 0; id < states;) {
    std::vector<std::string> listed(25);
    for (size_t i = 0; i < listed.size(); ++i) {
      listed[i] = absl::StrFormat(
          R"({"id":%d,"default":%v,"properties":{"age":"%d","size":"%d"}})",
          id++, i == 0, i / 5, i % 5);
    }
    blocks.push_back(absl::StrFormat(
        R"("mod:block_%d":{"properties":{"age":["0","1","2","3","4"],"size":["0","1","2","3","4"]},"states":[%s]})",
        blocks.size(), absl::StrJoin(listed, ",")));
  }
  return "{" + absl::StrJoin(blocks, ",") + "}";
}

void ParseReport(benchmark::State& state) {
  const std::string report = Report(state.range());
  for (auto _ : state) ABSL_CHECK_OK(ParseBlockList(report));
}
BENCHMARK(ParseReport)
    ->ArgName("states")
    ->Arg(35000)
    ->Arg(350000)
    ->Arg(1000000)
    ->Unit(benchmark::kMillisecond);

// A rule for each block: parsed, compiled and applied.
void ApplyRules(benchmark::State& state) {
  const BlockRegistry registry =
      ParseBlockList(Report(25 * state.range())).value();
  std::string text;
  for (int i = 0; i < state.range(); ++i)
    absl::StrAppend(&text, "block mod:block_", i, " age<4\n");
  for (auto _ : state) {
    const TickRules rules =
        TickRules::Compile({}, RuleFile::Parse(text, "rules").value()).value();
    for (const BlockType& block : registry.blocks())
      ABSL_CHECK(rules.Judge(block, /*listed=*/false)->vouched);
  }
}
BENCHMARK(ApplyRules)
    ->ArgName("rules")
    ->Arg(100)
    ->Arg(1000)
    ->Arg(10000)
    ->Unit(benchmark::kMillisecond);

void MakeFacts(benchmark::State& state) {
  for (auto _ : state)
    benchmark::DoNotOptimize(Facts(
        state.range(), [](StateId id) { return TickFlags{id % 20 == 0}; }));
}
BENCHMARK(MakeFacts)->ArgName("states")->Arg(35000)->Arg(1000000)->Unit(
    benchmark::kMicrosecond);

}  // namespace

}  // namespace randomtick
