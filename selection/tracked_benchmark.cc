// Selectors and pickers on worlds of every size, where nothing, a layer or
// everything ticks.

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "benchmark/benchmark.h"
#include "randomtick/base/random.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/cached.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/position_generator.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/scan.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracked.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"
#include "randomtick/world/world.h"

namespace randomtick {
namespace {

constexpr StateId kGrass = 999999;

enum Ticking : uint8_t { kNothing, kALayer, kEverything };

class Plain {
 public:
  explicit Plain(const benchmark::State& state)
      : world(
            WorldHeight::Create(0, static_cast<int>(state.range(1))).value()) {
    const ChunkSquare square = {{0, 0}, static_cast<int>(state.range(0))};
    ABSL_CHECK_OK(world.SetPlayer(0, square));
    ForEachChunk(square, std::nullopt, [&](ChunkPos pos) {
      Chunk chunk(world.height(), state.range(2) == kEverything ? kGrass : 0);
      for (int cell = 0; cell < 256 && state.range(2) == kALayer; ++cell)
        chunk.Set(4, cell, cell % 8 == 0 ? cell : kGrass);
      ABSL_CHECK_OK(world.Load(pos, std::move(chunk)));
    });
  }

  Facts facts = Facts(kGrass + 1,
                      [](StateId state) { return TickFlags{state == kGrass}; });
  World world;
};

void Worlds(benchmark::Benchmark* benchmark) {
  benchmark->ArgNames({"distance", "sections", "ticking"})
      ->Unit(benchmark::kMicrosecond);
  for (const int ticking : {kNothing, kALayer, kEverything})
    benchmark->Args({8, 24, ticking})
        ->Args({32, 24, ticking})
        ->Args({8, 254, ticking});
}

void ScanAll(benchmark::State& state) {
  const Plain plain(state);
  for (auto _ : state) ABSL_CHECK_OK(Scan(plain.world, plain.facts));
}
BENCHMARK(ScanAll)->Apply(Worlds);

template <class Selector>
void FirstSelection(benchmark::State& state) {
  Plain plain(state);
  for (auto _ : state)
    ABSL_CHECK_OK(Selector(plain.world, plain.facts).Select());
}
BENCHMARK(FirstSelection<CachedSelector>)->Apply(Worlds);
BENCHMARK(FirstSelection<TrackedSelector>)->Apply(Worlds);

// The same hundred writes, which all flip eligibility, in a world of any size.
void SameChanges(benchmark::State& state) {
  Plain plain(state);
  TrackedSelector selector(plain.world, plain.facts);
  internal::Random random(1);
  std::vector<BlockPos> places(100);
  for (BlockPos& pos : places) {
    pos = {static_cast<int>(random.Below(256)) - 128,
           100 + static_cast<int>(random.Below(256)),
           static_cast<int>(random.Below(256)) - 128};
    ABSL_CHECK_OK(plain.world.SetBlock({pos.x ^ 1, pos.y, pos.z}, 1));
  }
  for (StateId flip = 0; auto _ : state) {
    flip ^= kGrass;
    for (const BlockPos pos : places)
      ABSL_CHECK_OK(plain.world.SetBlock(pos, flip));
    ABSL_CHECK_OK(selector.Select());
  }
}
BENCHMARK(SameChanges)
    ->ArgNames({"distance", "sections", "ticking"})
    ->ArgsProduct({{8, 27, 85}, {24}, {kALayer}})
    ->Unit(benchmark::kMicrosecond);

template <class Picker>
void PickAtSpeed3(benchmark::State& state) {
  Plain plain(state);
  TrackedSelector selector(plain.world, plain.facts);
  WorldPicker<Picker> picker(selector, 1);
  int64_t hits = 0;
  const auto count = [&](TickedBlock hit) { hits += int{hit.state == kGrass}; };
  ABSL_CHECK_OK(picker.Tick(3, count));
  for (auto _ : state) ABSL_CHECK_OK(picker.Tick(3, count));
  state.SetItemsProcessed(hits);
}
BENCHMARK(PickAtSpeed3<SequencePicker>)->Apply(Worlds);
BENCHMARK(PickAtSpeed3<SampledPicker>)->Apply(Worlds);

// The engine draws before one chunk in `odds`. In the game that is one in 16.
void ReplayAtSpeed3(benchmark::State& state) {
  Plain plain(state);
  TrackedSelector selector(plain.world, plain.facts);
  WorldPicker<SequencePicker> picker(selector, 1);
  int64_t hits = 0;
  const auto count = [&](TickedBlock hit) { hits += int{hit.state == kGrass}; };
  auto rain = [random = internal::Random(1), odds = state.range(3)](
                  ChunkPos /*pos*/, PositionGenerator& generator) mutable {
    if (random.Below(odds) == 0) generator.NextCell();
  };
  ABSL_CHECK_OK(picker.Tick(3, count));
  for (auto _ : state) ABSL_CHECK_OK(picker.Tick(3, count, rain));
  state.SetItemsProcessed(hits);
}
BENCHMARK(ReplayAtSpeed3)
    ->ArgNames({"distance", "sections", "ticking", "odds"})
    ->ArgsProduct({{8, 32}, {24}, {kALayer, kEverything}, {1, 16, 1000000}})
    ->Unit(benchmark::kMicrosecond);

template <class Picker>
void BuildIndex(benchmark::State& state) {
  Plain plain(state);
  for (auto _ : state) {
    TrackedSelector selector(plain.world, plain.facts);
    const WorldPicker<Picker> picker(selector, 1);
    ABSL_CHECK_OK(selector.Select());
  }
}
BENCHMARK(BuildIndex<SequencePicker>)->Apply(Worlds);
BENCHMARK(BuildIndex<SampledPicker>)->Apply(Worlds);

}  // namespace

}  // namespace randomtick
