// Random histories with random rest rules, against the brute-force oracle.
// RESTING_HISTORIES sets how many; the default is quick.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/base/random.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/selection/check.h"
#include "randomtick/selection/examine.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/notifier.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"
#include "randomtick/tests/support/awake.h"
#include "randomtick/tests/support/for_each_vector_target.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::test {
namespace {

using testing::HasSubstr;

constexpr int kSide = 3;  // Chunks -1 to 1 on both axes.
constexpr StateId kStates = 24;

// An engine whose blocks are mostly state 0, which neither ticks nor wakes. The
// others crowd at the borders of sections, where faults would hide.
class Engine {
 public:
  explicit Engine(uint64_t seed) : random_(seed), picker_(tracker_, seed) {
    SetRules();
    for (int i = 0; i < kSide * kSide; ++i)
      Load({i % kSide - 1, i / kSide - 1});
  }

  // Makes a few changes, between passes or from a handler.
  void Step() {
    const auto change = [&] {
      for (int i = Below(4); i >= 0; --i) Change();
    };
    if (Below(3) != 0) return change();
    int changes = 3;
    picker_.SetAudit(Below(2) == 0);
    if (Below(2) == 0) Flush();  // Else the engine still holds notifications.
    Tick(300, [&](TickedBlock hit) {
      EXPECT_EQ(hit.state, At(hit.pos));
      EXPECT_FALSE(hit.resting && Awake(hit.pos)) << absl::StrCat(hit.pos);
      if (Below(4) != 0 || changes-- <= 0) return;
      change();
      if (Below(2) == 0) Flush();
    });
  }

  void ExpectNoAwakeBlockIsMissing() {
    Flush();
    const absl::Status check = Check();
    ASSERT_TRUE(check.ok()) << check;
    const std::set<BlockPos> delivered = GetDeliveredBlocks();
    for (const ChunkPos pos : ticking_) {
      for (int at = 0; at < height_.sections() * kSectionCells; ++at) {
        if (!tracker_.facts().Ticks(chunks_[Index(pos)][at])) continue;
        const BlockPos block =
            height_.BlockAt(pos, at / kSectionCells, at % kSectionCells);
        if (delivered.contains(block)) continue;
        ++resting_seen;
        ASSERT_FALSE(Awake(block)) << absl::StrCat(block);
      }
    }
  }

  void ExpectToConvergeToANewIndex() {
    for (int pass = 0; pass < 1100; ++pass) Tick(1, [](TickedBlock) {});
    const std::set<BlockPos> settled = GetDeliveredBlocks();
    tracker_.SetFacts(tracker_.facts());
    Tick(1, [](TickedBlock) {});
    EXPECT_EQ(settled, GetDeliveredBlocks());
  }

  int resting_seen = 0;

 private:
  struct Notification {
    BlockPos pos;
    StateId before, after;
  };

  static size_t Index(ChunkPos pos) { return (pos.z + 1) * kSide + pos.x + 1; }
  int Below(size_t bound) { return static_cast<int>(random_.Below(bound)); }
  int NearEdge() { return Below(4) == 0 ? Below(16) : (Below(10) - 5) & 15; }
  int AnyCell() { return NearEdge() << 8 | NearEdge() << 4 | NearEdge(); }

  std::optional<StateId> At(BlockPos pos) const {
    const ChunkPos chunk = ChunkOf(pos);
    if (std::abs(chunk.x) > 1 || std::abs(chunk.z) > 1 ||
        chunks_[Index(chunk)].empty())
      return std::nullopt;
    return chunks_[Index(chunk)]
                  [height_.SectionAt(pos.y) * kSectionCells + CellOf(pos)];
  }
  bool Awake(BlockPos pos) const {
    return IsAwake(
        rules_, height_, [this](BlockPos at) { return At(at); }, pos);
  }
  ArrayView<uint8_t> View(ChunkPos pos, int section) const {
    return {std::span(chunks_[Index(pos)])
                .subspan(static_cast<size_t>(section) * kSectionCells)
                .first<kSectionCells>()};
  }
  void Tick(int speed, absl::FunctionRef<void(TickedBlock)> handler) {
    ASSERT_TRUE(
        picker_.Tick(std::bind_front(&Engine::View, this), speed, handler)
            .ok());
  }
  absl::Status Check() const {
    return CheckTracker(tracker_, std::bind_front(&Engine::View, this),
                        std::vector(std::from_range, ticking_));
  }

  // The blocks that the picker delivers. It misses one with probability e^-24.
  std::set<BlockPos> GetDeliveredBlocks() {
    std::vector<bool> is_delivered(chunks_.size() * height_.sections() *
                                   kSectionCells);
    std::set<BlockPos> blocks;
    picker_.SetAudit(false);
    Tick(24 * kSectionCells, [&](TickedBlock hit) {
      const size_t section = Index(ChunkOf(hit.pos)) * height_.sections() +
                             height_.SectionAt(hit.pos.y);
      auto flag = is_delivered[section * kSectionCells + CellOf(hit.pos)];
      if (!flag) blocks.insert(hit.pos);
      flag = true;
    });
    return blocks;
  }

  // Each state but 0 passes with a probability of one in `odds`.
  StateTest AnyTest(int odds, bool zero_passes = false) {
    uint32_t states = zero_passes ? 1 : 0;
    for (StateId state = 1; state < kStates; ++state)
      states |= uint32_t{Below(odds) == 0} << state;
    return [states](StateId state) { return (states >> state & 1) != 0; };
  }
  OffsetBox::Range AnyRange() {
    const int min = Below(9) - 4;
    return {min, min + Below(5 - min)};
  }
  Facts AnyFacts() {
    return {kStates, [ticks = AnyTest(2)](StateId state) {
              return TickFlags{ticks(state)};
            }};
  }

  void SetRules() {
    rules_.assign(Below(5) == 0 ? 20 : 1 + Below(4), {});
    for (RestRule& rule : rules_) {
      rule.covers = AnyTest(rules_.size() > 4 ? 10 : 2);
      for (int i = Below(4); i > 0; --i) {
        const OffsetBox box =
            Below(3) == 0 ? OffsetBox{.y = AnyRange()}
                          : OffsetBox{AnyRange(), AnyRange(), AnyRange()};
        rule.wakers.push_back(
            {box, AnyTest(8, Below(12) == 0),
             Below(2) == 0 ? AnyTest(2, Below(2) == 0) : nullptr});
      }
    }
    tracker_.SetRestRules(RestRules::Create(kStates, rules_).value());
  }

  void Fill(ChunkPos pos, int section) {
    const auto cells =
        chunks_[Index(pos)].begin() + ptrdiff_t{section} * kSectionCells;
    std::fill_n(cells, kSectionCells, Below(40) == 0 ? Below(kStates) : 0);
    for (int i = Below(3) * 40; i > 0; --i) cells[AnyCell()] = Below(kStates);
  }

  Notifier& GetNotifier() {
    return Below(2) == 0 ? static_cast<Notifier&>(queue_) : tracker_;
  }

  bool RecordTicking(ChunkPos pos, bool ticking) {
    ticking_.erase(pos);
    if (ticking) ticking_.insert(pos);
    return ticking;
  }

  void Load(ChunkPos pos) {
    chunks_[Index(pos)].resize(static_cast<size_t>(height_.sections()) *
                               kSectionCells);
    for (int section = 0; section < height_.sections(); ++section)
      Fill(pos, section);
    ExaminedChunk examined;
    if (Below(2) == 0)
      examined = tracker_.examiner()
                     .Examine(std::bind_front(&Engine::View, this, pos))
                     .value();
    ASSERT_TRUE(GetNotifier()
                    .ChunkLoaded(pos, std::move(examined),
                                 {RecordTicking(pos, Below(4) != 0)})
                    .ok());
  }

  void Write(ChunkPos pos, int section) {
    std::vector<uint8_t>& cells = chunks_[Index(pos)];
    const int start = section * kSectionCells;
    // Half the writes are at or just above a block that is already there.
    int at = start + AnyCell();
    for (int tries = Below(2) * 200; tries > 0 && cells[at] == 0; --tries)
      at = start + AnyCell();
    if (at + 256 < std::ssize(cells) && Below(2) == 0) at += 256;
    const StateId state = Below(3) == 0 ? 0 : Below(kStates);
    const Notification notification = {
        height_.BlockAt(pos, at / kSectionCells, at % kSectionCells),
        std::exchange(cells[at], state), state};
    held_.insert(held_.end(), 1 + Below(2), notification);
    if (Below(3) != 0) return Flush();
    if (Below(4) != 0) return;
    // The chunk is read before its notifications come.
    ASSERT_TRUE(tracker_.SectionReplaced(pos, section).ok());
    Check().IgnoreError();
  }

  void Flush() {
    for (const auto [pos, before, after] : std::exchange(held_, {})) {
      Below(2) == 0 ? GetNotifier().BlockChanged(pos, after)
                    : GetNotifier().BlockChanged(pos, before, after);
    }
  }

  void Change() {
    const ChunkPos pos = {Below(kSide) - 1, Below(kSide) - 1};
    const int section = Below(height_.sections());
    const int roll = Below(100);
    if (roll < 85 && !chunks_[Index(pos)].empty()) return Write(pos, section);
    Flush();
    if (chunks_[Index(pos)].empty() || roll < 87) return Load(pos);
    if (roll < 90) {
      chunks_[Index(pos)] = std::vector<uint8_t>();
      ticking_.erase(pos);
      ASSERT_TRUE(GetNotifier().ChunkUnloaded(pos).ok());
    } else if (roll < 95) {
      ASSERT_TRUE(GetNotifier()
                      .SetTicking(pos, RecordTicking(pos, Below(3) != 0))
                      .ok());
    } else if (roll < 98) {
      Fill(pos, section);
      ASSERT_TRUE(tracker_.SectionReplaced(pos, section).ok());
    } else if (roll < 99) {
      tracker_.SetFacts(AnyFacts());
    } else {
      SetRules();
    }
  }

  internal::Random random_;
  WorldHeight height_ = *WorldHeight::Create(-16, 1 + Below(3));
  std::array<std::vector<uint8_t>, size_t{kSide} * kSide> chunks_;
  std::vector<RestRule> rules_;
  std::set<ChunkPos> ticking_;
  std::vector<Notification> held_;  // Not yet sent.
  Tracker tracker_{height_, AnyFacts()};
  NotificationQueue queue_ = tracker_.queue();
  SampledPicker picker_;
};

void PlayHistories(int first, int count) {
  int resting_seen = 0;
  for (int seed = first; seed < first + count; ++seed) {
    SCOPED_TRACE(seed);
    Engine engine(seed);
    for (int step = 0; step < 90; ++step) {
      engine.Step();
      if (step % 6 == 5) engine.ExpectNoAwakeBlockIsMissing();
      ASSERT_FALSE(testing::Test::HasFailure()) << "at step " << step;
    }
    engine.ExpectToConvergeToANewIndex();
    resting_seen += engine.resting_seen;
  }
  EXPECT_GT(resting_seen, 100 * count);
}

TEST(Resting, NoAwakeBlockIsEverMissingAndNoneStaysAwakeForGood) {
  int histories = 40;
  if (const char* given = std::getenv("RESTING_HISTORIES")) {
    ASSERT_TRUE(absl::SimpleAtoi(given, &histories));
  }
  PlayHistories(0, histories);
}

TEST(Resting, OnEveryInstructionSet) {
  ForEachVectorTarget([] { PlayHistories(1, 2); });
}

TEST(Resting, TheCheckNamesAnAwakeBlockThatWouldBeSkipped) {
  Tracker tracker(*WorldHeight::Create(0, 1), Facts(3, [](StateId state) {
    return TickFlags{state == 1};
  }));
  tracker.SetRestRules(*RestRules::Create(
      3, {{[](StateId) { return true; },
           {{{.x = {1, 1}}, [](StateId state) { return state == 2; }}}}}));
  const SampledPicker picker(tracker, 1);
  ASSERT_TRUE(tracker.ChunkLoaded({0, 0}, true).ok());
  ASSERT_TRUE(tracker.ChunkLoaded({1, 0}, false).ok());
  const std::array<ChunkPos, 1> ticking = {};
  StateId beside = 0;
  const auto blocks = [&](ChunkPos pos, int) {
    return [&, pos](int cell) -> StateId {
      return pos.x == 0 ? StateId{cell == 15} : beside;
    };
  };
  EXPECT_TRUE(CheckTracker(tracker, blocks, ticking).ok());
  beside = 2;
  EXPECT_THAT(CheckTracker(tracker, blocks, ticking).message(),
              HasSubstr("cell 15 (block 15,0,0) is awake in the engine"));
}

}  // namespace
}  // namespace randomtick::test
