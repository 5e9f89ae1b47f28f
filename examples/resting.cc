// A lawn that rests until someone digs in it.

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <utility>

#include "absl/log/absl_check.h"
#include "absl/strings/str_format.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"

using namespace randomtick;

enum Block : uint8_t { kAir, kDirt, kGrass, kBlockCount };
using Cube = std::array<uint8_t, kSectionCells>;  // 256 y + 16 z + x.

int main() {
  const auto is = [](Block block) {
    return [block](StateId state) { return state == block; };
  };
  const Facts facts(kBlockCount,
                    [](StateId id) { return TickFlags{id == kGrass}; });
  Tracker tracker(WorldHeight::Create(/*min_y=*/0, /*sections=*/1).value(),
                  facts);
  SampledPicker picker(tracker, /*seed=*/1);

  // Grass can do nothing unless there is dirt near it, with air above.
  const Waker bare_dirt = {.box = {.x = {-1, 1}, .y = {-3, 1}, .z = {-1, 1}},
                           .test = is(kDirt),
                           .above = is(kAir)};
  const RestRule grass = {.covers = is(kGrass), .wakers = {bare_dirt}};
  tracker.SetRestRules(RestRules::Create(kBlockCount, {grass}).value());

  // Nine chunks of lawn, of which the middle one ticks.
  std::map<ChunkPos, Cube> chunks;
  for (int i = 0; i < 9; ++i) {
    const ChunkPos pos = {i % 3 - 1, i / 3 - 1};
    std::fill_n(chunks[pos].begin(), 256, kDirt);
    std::fill_n(chunks[pos].begin() + 256, 256, kGrass);
    ABSL_CHECK_OK(tracker.ChunkLoaded(pos, /*ticking=*/i == 4));
  }
  const auto blocks = [&](ChunkPos pos, int /*section*/) {
    return ArrayView<uint8_t>{chunks.at(pos)};
  };
  const auto block_at = [&](BlockPos pos) -> uint8_t& {
    return chunks.at(ChunkOf(pos))[CellOf(pos)];
  };
  const auto set_block = [&](BlockPos pos, Block block) {
    tracker.BlockChanged(pos, std::exchange(block_at(pos), block), block);
  };
  // Returns true if the grass has spread to the dirt one down and one east.
  const auto spread = [&](BlockPos from) {
    const BlockPos to = {from.x + 1, 0, from.z};
    if (block_at(to) != kDirt || block_at({to.x, 1, to.z}) != kAir)
      return false;
    set_block(to, kGrass);
    return true;
  };

  int hits = 0;
  const auto run = [&] {
    hits = 0;
    for (int tick = 0; tick < 10000; ++tick) {
      ABSL_CHECK_OK(picker.Tick(blocks, /*speed=*/3, [&](TickedBlock hit) {
        const bool acted = spread(hit.pos);
        ABSL_CHECK(!(hit.resting && acted)) << "a rest rule is wrong";
        ++hits;
      }));
    }
    return hits;
  };
  absl::PrintF("an even lawn gets %d hits", run());
  set_block({8, 1, 8}, kAir);
  absl::PrintF(", one with a hole %d", run());
  picker.SetAudit(true);
  absl::PrintF(", and an audit %d\n", run());
}
