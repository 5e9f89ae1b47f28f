// Pins each picker's hits for one seed and history, on every vector target.
// tools/check_arm runs it on aarch64 too. A change to a hash changes what a
// seed gives users, so it belongs in the changelog.

#include <array>
#include <cstdint>
#include <vector>

#include "gtest/gtest.h"
#include "randomtick/base/random.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"
#include "randomtick/tests/support/for_each_vector_target.h"
#include "randomtick/world/height.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

// 3 x 3 chunks. Section s has 2 + s bits a cell, and more of state 1, which
// ticks, than the one below. A few cells hold state 2, which wakes it.
class PinnedHistory {
 public:
  explicit PinnedHistory(bool has_rules) {
    for (int i = 0; i < kChunkCount * kSectionCount; ++i) {
      const int section = i % kSectionCount;
      std::array<uint32_t, kSectionCells> cells;
      for (uint32_t& cell : cells) {
        const uint32_t draw = random_.Below(kSectionCells);
        cell = draw < 3 ? 2 : uint32_t{draw < 6U + (1U << 2 * section)};
      }
      words_.push_back(Pack<uint64_t>(cells, {2 + section}));
    }
    for (int i = 0; i < kChunkCount; ++i)
      EXPECT_TRUE(tracker_.ChunkLoaded(GetPosition(i), true).ok());
    if (!has_rules) return;
    const Waker waker = {{{-1, 1}, {-1, 1}, {-1, 1}},
                         [](StateId id) { return id == 2; }};
    tracker_.SetRestRules(
        *RestRules::Create(3, {{[](StateId id) { return id == 1; }, {waker}}}));
  }

  // Runs passes at speeds 1 to 60, with writes, reloads and stops.
  template <class Picker>
  uint64_t HashHits() {
    Picker picker(tracker_, 1);
    uint64_t hash = 0;
    for (int speed = 1; speed <= 60; ++speed) {
      const ChunkPos chunk = GetPosition(random_.Below(kChunkCount));
      EXPECT_TRUE((speed % 3 == 0 ? tracker_.ChunkLoaded(chunk, true)
                                  : tracker_.SetTicking(chunk, speed % 4 != 0))
                      .ok());
      int budget = speed % 10 == 0 ? 25 : -1;
      EXPECT_TRUE(picker
                      .Tick(*this, speed,
                            [&](const TickedBlock& hit) {
                              for (const int32_t coordinate :
                                   {hit.pos.x, hit.pos.y, hit.pos.z})
                                hash = hash * 1000003 + coordinate;
                              if (random_.Below(4) == 0)
                                Write({hit.pos.x ^ 1, hit.pos.y, hit.pos.z},
                                      random_.Below(3));
                              return --budget == 0 ? Pass::kStop
                                                   : Pass::kContinue;
                            })
                      .ok());
    }
    return hash;
  }

  PaletteView<uint64_t> operator()(ChunkPos chunk, int section) const {
    return {kPalette, words_[GetIndex(chunk, section)], {2 + section}};
  }

 private:
  static constexpr int kChunkCount = 9;
  static constexpr int kSectionCount = 7;
  static constexpr std::array<StateId, 3> kPalette = {0, 1, 2};

  static ChunkPos GetPosition(int index) {
    return {index % 3 - 1, index / 3 - 1};
  }
  static int GetIndex(ChunkPos chunk, int section) {
    return ((chunk.z + 1) * 3 + chunk.x + 1) * kSectionCount + section;
  }

  void Write(BlockPos pos, StateId state) {
    const int section = pos.y / 16;
    const int bits = 2 + section;
    const int cell = CellOf(pos);
    const StateId before = (*this)(ChunkOf(pos), section)(cell);
    words_[GetIndex(ChunkOf(pos), section)][cell / (64 / bits)] ^=
        uint64_t{before ^ state} << cell % (64 / bits) * bits;
    tracker_.BlockChanged(pos, before, state);
  }

  internal::Random random_{1};
  std::vector<std::vector<uint64_t>> words_;
  Tracker tracker_{*WorldHeight::Create(0, kSectionCount),
                   Facts(3, [](StateId id) { return TickFlags{id == 1}; })};
};

TEST(Determinism, HitsHaveTheCommittedHash) {
  ForEachVectorTarget([] {
    EXPECT_EQ(PinnedHistory(false).HashHits<SampledPicker>(),
              0xF2899DC08E7E4EC2);
    EXPECT_EQ(PinnedHistory(true).HashHits<SampledPicker>(),
              0xBAC7521DE41C0DFF);
    EXPECT_EQ(PinnedHistory(false).HashHits<SequencePicker>(),
              0xCBB2814C36618D4A);
  });
}

}  // namespace
}  // namespace randomtick::test
