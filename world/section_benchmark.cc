// The argument is the number of states in the section.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

#include "benchmark/benchmark.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

std::array<StateId, kSectionCells> Cells(int64_t states) {
  std::array<StateId, kSectionCells> cells;
  for (int cell = 0; cell < kSectionCells; ++cell)
    cells[cell * 2731 % kSectionCells] = cell % states;
  return cells;
}

void EveryWidth(benchmark::Benchmark* benchmark) {
  benchmark->Arg(1)->Arg(2)->RangeMultiplier(2)->Range(16, kSectionCells);
}

void Get(benchmark::State& state) {
  const Section section = Section::FromCells(Cells(state.range()));
  int cell = 0;
  for (auto _ : state)
    benchmark::DoNotOptimize(section.Get(cell = (cell + 1237) % kSectionCells));
}
BENCHMARK(Get)->Apply(EveryWidth);

// Every cell takes its neighbour's state, so the palette stays as large.
void Set(benchmark::State& state) {
  const std::array<StateId, kSectionCells> cells = Cells(state.range());
  Section section = Section::FromCells(cells);
  uint32_t step = 0;
  for (auto _ : state) {
    ++step;
    benchmark::DoNotOptimize(
        section.Set(static_cast<int>(step % kSectionCells),
                    cells[(step + step / kSectionCells) % kSectionCells]));
  }
}
BENCHMARK(Set)->Apply(EveryWidth);

// One state more than the width holds, then one fewer.
void FlipAtAWidthBoundary(benchmark::State& state) {
  Section section = Section::FromCells(Cells(state.range()));
  StateId flip = 0;
  for (auto _ : state) benchmark::DoNotOptimize(section.Set(0, flip ^= 5000));
}
BENCHMARK(FlipAtAWidthBoundary)->Arg(1)->Arg(16)->Arg(256)->Arg(2048);

void GrowAndShrink(benchmark::State& state) {
  Section section;
  for (auto _ : state) {
    for (int cell = 1; cell < state.range(); ++cell) section.Set(cell, cell);
    for (int cell = 1; cell < state.range(); ++cell) section.Set(cell, 0);
  }
  state.SetItemsProcessed(state.iterations() * 2 * (state.range() - 1));
}
BENCHMARK(GrowAndShrink)->Arg(40)->Arg(400)->Arg(4096);

void FromCells(benchmark::State& state) {
  const std::array<StateId, kSectionCells> cells = Cells(state.range());
  for (auto _ : state) benchmark::DoNotOptimize(Section::FromCells(cells));
}
BENCHMARK(FromCells)->Arg(1)->Arg(10)->Arg(100)->Arg(4096);

void FromPacked(benchmark::State& state) {
  std::vector<StateId> palette(state.range());
  std::iota(palette.begin(), palette.end(), 0);
  const Packing packing = {
      std::max<int>(4, std::bit_width(palette.size() - 1))};
  const std::vector<uint64_t> words =
      Pack<uint64_t>(Cells(state.range()), packing);
  for (auto _ : state)
    benchmark::DoNotOptimize(Section::FromPacked(palette, words, packing));
}
BENCHMARK(FromPacked)->Arg(10)->Arg(20)->Arg(100)->Arg(4096);

}  // namespace

}  // namespace randomtick
