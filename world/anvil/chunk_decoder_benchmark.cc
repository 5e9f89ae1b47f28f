#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "randomtick/world/anvil/internal/chunk_decoder.h"
#include "randomtick/world/anvil/internal/test_saves.h"

namespace randomtick::anvil {
namespace {

void Decode(benchmark::State& state) {
  std::vector<std::string> palette(state.range(1));
  for (size_t i = 0; i < palette.size(); ++i)
    palette[i] =
        absl::StrCat("minecraft:block_", i, i % 3 == 0 ? " facing north" : "");
  std::vector<TestSection> sections;
  sections.reserve(state.range(0));
  for (int y = 0; y < state.range(0); ++y)
    sections.push_back({y - 127, palette});
  const std::string nbt = ChunkNbt({0, 0}, 3953, sections);
  ChunkDecoder decoder;
  for (auto _ : state) ABSL_CHECK_OK(decoder.Decode(nbt));
  state.SetBytesProcessed(state.iterations() *
                          static_cast<int64_t>(nbt.size()));
}
BENCHMARK(Decode)
    ->ArgNames({"sections", "states"})
    ->Args({24, 10})
    ->Args({254, 10})
    ->Args({24, 100})
    ->Args({24, 4096});

}  // namespace

}  // namespace randomtick::anvil
