#include <cstdint>
#include <optional>
#include <vector>

#include "absl/log/absl_check.h"
#include "benchmark/benchmark.h"
#include "randomtick/world/arc.h"
#include "randomtick/world/chunk.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/ticking_area.h"
#include "randomtick/world/world.h"

namespace randomtick {
namespace {

// Every section has a dozen states.
Chunk MixedChunk(WorldHeight height) {
  Chunk chunk(height, 0);
  for (int section = 0; section < height.sections(); ++section) {
    for (int cell = 1; cell < 12; ++cell)
      chunk.Set(section, cell, section % 20 + cell);
  }
  return chunk;
}

WorldHeight Sections(const benchmark::State& state) {
  return WorldHeight::Create(0, static_cast<int>(state.range())).value();
}

void Snapshot(benchmark::State& state) {
  World world(Sections(state));
  ABSL_CHECK_OK(world.Load({0, 0}, MixedChunk(world.height())));
  for (auto _ : state) benchmark::DoNotOptimize(world.Snapshot({0, 0}));
}
BENCHMARK(Snapshot)->ArgName("sections")->Arg(24)->Arg(254);

void FirstWriteAfterASnapshot(benchmark::State& state) {
  World world(Sections(state));
  ABSL_CHECK_OK(world.Load({0, 0}, MixedChunk(world.height())));
  for (uint32_t flip = 0; auto _ : state) {
    const Arc<Chunk> snapshot = world.Snapshot({0, 0});
    ABSL_CHECK_OK(world.SetBlock({0, 0, 0}, flip ^= 1));
  }
}
BENCHMARK(FirstWriteAfterASnapshot)->ArgName("sections")->Arg(24)->Arg(254);

void BuildChunk(benchmark::State& state) {
  const Chunk from = MixedChunk(Sections(state));
  for (auto _ : state)
    benchmark::DoNotOptimize(
        Chunk(std::vector(from.sections().begin(), from.sections().end())));
}
BENCHMARK(BuildChunk)->ArgName("sections")->Arg(24)->Arg(254);

// The argument is the simulation distance.
ChunkSquare Populate(World& world, const benchmark::State& state) {
  const ChunkSquare square = {{0, 0}, static_cast<int>(state.range())};
  const Arc<Chunk> chunk(MixedChunk(world.height()));
  ForEachChunk({{0, 0}, square.distance + 1}, std::nullopt,
               [&](ChunkPos pos) { ABSL_CHECK_OK(world.Load(pos, chunk)); });
  ABSL_CHECK_OK(world.SetPlayer(0, square));
  return square;
}

void UnloadAndLoad(benchmark::State& state) {
  World world;
  Populate(world, state);
  const Arc<Chunk> chunk = world.Snapshot({0, 0});
  for (int x = 0; auto _ : state) {
    x = (x + 1) % 8;
    ABSL_CHECK_OK(world.Unload({x, 0}));
    ABSL_CHECK_OK(world.Load({x, 0}, chunk));
  }
}
BENCHMARK(UnloadAndLoad)->ArgName("distance")->Arg(8)->Arg(32);

void MovePlayer(benchmark::State& state) {
  World world;
  ChunkSquare square = Populate(world, state);
  for (auto _ : state) {
    square.center.x ^= 1;
    ABSL_CHECK_OK(world.SetPlayer(0, square));
  }
}
BENCHMARK(MovePlayer)->ArgName("distance")->Arg(8)->Arg(32);

}  // namespace

}  // namespace randomtick
