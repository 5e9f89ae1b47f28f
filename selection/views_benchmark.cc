// Adding a chunk to a tracker through each view. It has ten mixed sections, as
// an overworld chunk does.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

#include "absl/log/absl_check.h"
#include "benchmark/benchmark.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"
#include "randomtick/world/height.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

// The argument is the number of states; one in sixteen ticks.
std::array<uint32_t, kSectionCells> Cells(const benchmark::State& state) {
  std::array<uint32_t, kSectionCells> cells;
  for (int cell = 0; cell < kSectionCells; ++cell)
    cells[cell * 2731 % kSectionCells] = cell % state.range();
  return cells;
}

template <class View>
void Time(benchmark::State& state, const View& view) {
  const Facts facts(1000000,
                    [](StateId id) { return TickFlags{id % 16 == 1}; });
  Tracker tracker(WorldHeight::Create(0, 10).value(), facts);
  for (auto _ : state) {
    ABSL_CHECK_OK(tracker.ChunkLoaded({0, 0}, /*ticking=*/true));
    ABSL_CHECK_OK(
        tracker.Select([&](ChunkPos, int) -> const View& { return view; }));
  }
}

void Uniform(benchmark::State& state) { Time(state, UniformView{1}); }
BENCHMARK(Uniform);

void Callable(benchmark::State& state) {
  Time(state, [cells = Cells(state)](int cell) { return cells[cell]; });
}
BENCHMARK(Callable)->Arg(16);

template <class Id, AxisOrder kOrder>
void Array(benchmark::State& state) {
  std::array<Id, kSectionCells> ids;
  std::ranges::copy(Cells(state), ids.begin());
  Time(state, ArrayView<Id>{ids, kOrder});
}
BENCHMARK(Array<uint8_t, AxisOrder::kYzx>)->Arg(16);
BENCHMARK(Array<uint16_t, AxisOrder::kYzx>)->Arg(16)->Arg(4096);
BENCHMARK(Array<uint32_t, AxisOrder::kZyx>)->Arg(16);

void Direct(benchmark::State& state) {
  Time(state, DirectView<uint64_t>{Pack<uint64_t>(Cells(state), {15}), {15}});
}
BENCHMARK(Direct)->Arg(4096);

template <class Word, AxisOrder kOrder,
          BitOrder kBitOrder = BitOrder::kLowFirst>
void Palette(benchmark::State& state) {
  std::vector<StateId> palette(state.range());
  std::iota(palette.begin(), palette.end(), 0);
  const Packing packing = {static_cast<int>(std::bit_width(palette.size() - 1)),
                           Padding::kPadded, kBitOrder};
  Time(state, PaletteView<Word>{palette, Pack<Word>(Cells(state), packing),
                                packing, kOrder});
}
BENCHMARK(Palette<uint64_t, AxisOrder::kYzx>)
    ->Arg(16)
    ->Arg(32)
    ->Arg(160)
    ->Arg(4096);
BENCHMARK(Palette<uint32_t, AxisOrder::kXzy>)->Arg(16)->Arg(32);
BENCHMARK(Palette<uint64_t, AxisOrder::kYzx, BitOrder::kHighFirst>)->Arg(16);

}  // namespace

}  // namespace randomtick
