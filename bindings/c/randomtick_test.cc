#include "randomtick/randomtick.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/base/random.h"
#include "randomtick/resources/facts.h"
#include "randomtick/selection/hit.h"
#include "randomtick/selection/sampled.h"
#include "randomtick/selection/sequence.h"
#include "randomtick/selection/tracker.h"
#include "randomtick/selection/views.h"
#include "randomtick/tests/support/c_calls.h"
#include "randomtick/world/height.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

using testing::HasSubstr;

using Hits = std::vector<std::tuple<BlockPos, StateId, uint32_t>>;

constexpr randomtick_status kOk = RANDOMTICK_OK;
constexpr size_t kStates = 64;

// One chunk of one section. The odd states tick.
class CInterface : public testing::Test {
 protected:
  CInterface() {
    internal::Random random(1);
    for (uint8_t& state : cells_) state = random.Below(kStates);
    for (size_t state = 0; state < kStates; ++state) facts_[state] = state % 2;
    view_ = Plain();
    EXPECT_EQ(randomtick_tracker_create(&def_, &tracker_), kOk);
    EXPECT_EQ(randomtick_set_ticking(tracker_, chunk_, true), kOk);
    EXPECT_EQ(randomtick_chunk_loaded(tracker_, chunk_, this, nullptr), kOk);
    EXPECT_EQ(randomtick_picker_create(tracker_, RANDOMTICK_PICKER_SAMPLED, 1,
                                       &sampled_),
              kOk);
    EXPECT_EQ(randomtick_picker_create(tracker_, RANDOMTICK_PICKER_SEQUENCE, 1,
                                       &sequence_),
              kOk);
  }
  ~CInterface() override {
    EXPECT_EQ(randomtick_picker_destroy(sampled_), kOk);
    EXPECT_EQ(randomtick_picker_destroy(sequence_), kOk);
    EXPECT_EQ(randomtick_tracker_destroy(tracker_), kOk);
  }

  static bool Copy(void* context, randomtick_chunk_pos /*chunk*/,
                   int32_t /*section*/, void* /*handle*/,
                   randomtick_view* view) {
    *view = *static_cast<randomtick_view*>(context);
    return true;
  }

  randomtick_view Plain() const {
    randomtick_view view = {};
    view.layout = RANDOMTICK_LAYOUT_ARRAY;
    view.data = cells_.data();
    view.element_size = 1;
    view.element_count = cells_.size();
    return view;
  }

  randomtick_status Begin(randomtick_picker* picker, int speed) {
    const randomtick_pass_def def = {sizeof def, speed, 0, nullptr, 0};
    return randomtick_pass_begin(picker, storage_, &def);
  }

  Hits Next(randomtick_picker* picker, size_t capacity) {
    std::vector<randomtick_hit> batch(capacity);
    size_t count = 0;
    EXPECT_EQ(randomtick_pass_next(picker, storage_, batch.data(), capacity,
                                   sizeof batch[0], &count),
              kOk)
        << randomtick_last_error();
    Hits hits;
    for (const randomtick_hit& hit : std::span(batch).first(count)) {
      EXPECT_EQ(hit.handle, this);
      hits.emplace_back(BlockPos{hit.pos.x, hit.pos.y, hit.pos.z}, hit.state,
                        hit.flags);
    }
    return hits;
  }

  // One pass from seed 1.
  Hits Tick(randomtick_picker* picker, int speed, size_t capacity) {
    EXPECT_EQ(randomtick_picker_seed(picker, 1), kOk);
    EXPECT_EQ(randomtick_picker_set_generator(sequence_, 0), kOk);
    EXPECT_EQ(Begin(picker, speed), kOk) << randomtick_last_error();
    Hits hits;
    for (Hits batch; !(batch = Next(picker, capacity)).empty();)
      hits.append_range(batch);
    EXPECT_EQ(randomtick_pass_end(picker), kOk);
    return hits;
  }

  template <class Picker>
  Hits TickInCpp(int speed) {
    Tracker tracker(*WorldHeight::Create(0, 1), Facts(kStates, [](StateId id) {
      return TickFlags{id % 2 == 1};
    }));
    EXPECT_TRUE(tracker.ChunkLoaded({0, 0}, true).ok());
    Hits hits;
    const auto blocks = [&](ChunkPos, int) {
      return ArrayView<uint8_t>{cells_};
    };
    const auto keep = [&](const TickedBlock& hit) {
      hits.emplace_back(hit.pos, hit.state, RANDOMTICK_BLOCK_TICKS);
    };
    EXPECT_TRUE(Picker(tracker, 1).Tick(blocks, speed, keep).ok());
    return hits;
  }

  randomtick_status Check() {
    randomtick_view plain_view = Plain();
    const randomtick_storage plain = {Copy, &plain_view};
    return randomtick_check(tracker_, storage_, &chunk_, 1, &plain);
  }

  // `view_` must describe `cells_`, in bulk and cell by cell.
  void ExpectSameBlocks() {
    ASSERT_EQ(randomtick_section_replaced(tracker_, chunk_, 0, nullptr), kOk);
    EXPECT_EQ(Check(), kOk) << randomtick_last_error();
    EXPECT_EQ(Tick(sequence_, 500, 64), TickInCpp<SequencePicker>(500));
  }

  std::array<uint8_t, kSectionCells> cells_;
  std::array<uint8_t, kStates> facts_;
  randomtick_tracker_def def_ = {sizeof def_, 0, 1, facts_.data(), kStates};
  randomtick_chunk_pos chunk_ = {0, 0};
  randomtick_view view_;
  randomtick_storage storage_ = {Copy, &view_};
  randomtick_tracker* tracker_ = nullptr;
  randomtick_picker* sampled_ = nullptr;
  randomtick_picker* sequence_ = nullptr;
};

TEST_F(CInterface, BatchesOfAnySizeGiveTheHitsOfCpp) {
  for (const int speed : {0, 3, 20000}) {
    for (const size_t capacity : {1, 7, 256, 50000}) {
      EXPECT_EQ(Tick(sampled_, speed, capacity),
                TickInCpp<SampledPicker>(speed));
      EXPECT_EQ(Tick(sequence_, speed, capacity),
                TickInCpp<SequencePicker>(speed));
    }
  }
  EXPECT_GT(Tick(sampled_, 20000, 256).size(), 9000);
}

// The handler here takes a draw, as the game's do for precipitation.
TEST_F(CInterface, OnlyBatchesOfOneKeepTheSequenceWhenHandlersDisturbIt) {
  const auto run_game = [&](int speed) {
    std::vector<int> game;
    PositionGenerator generator;
    for (int draw = 0; draw < speed; ++draw) {
      const int cell = generator.NextCell();
      if (cells_[cell] % 2 == 0) continue;
      game.push_back(cell);
      generator.NextCell();
    }
    return game;
  };
  const auto play = [&](int speed, size_t capacity) {
    const randomtick_pass_def def = {sizeof def, speed, RANDOMTICK_PASS_TURNS,
                                     nullptr, 0};
    EXPECT_EQ(randomtick_picker_set_generator(sequence_, 0), kOk);
    EXPECT_EQ(randomtick_pass_begin(sequence_, storage_, &def), kOk);
    EXPECT_EQ(Next(sequence_, capacity), Hits({{{}, 0, RANDOMTICK_HIT_TURN}}));
    std::vector<int> cells;
    for (Hits batch; !(batch = Next(sequence_, capacity)).empty();) {
      for (const auto& [pos, state, flags] : batch) {
        cells.push_back(CellOf(pos));
        int32_t cell = 0;
        EXPECT_EQ(randomtick_picker_draw(sequence_, &cell), kOk);
      }
    }
    EXPECT_EQ(randomtick_pass_end(sequence_), kOk);
    return cells;
  };
  EXPECT_EQ(play(16, 1), run_game(16));
  EXPECT_NE(play(16, 8), run_game(16));
  // Above speed 16, every batch has one hit.
  EXPECT_EQ(play(100, 1), run_game(100));
  EXPECT_EQ(play(100, 8), run_game(100));
}

TEST_F(CInterface, ReadsByteIndicesAtAnyAddress) {
  std::array<uint16_t, kStates> palette;
  for (size_t i = 0; i < kStates; ++i) palette[i] = kStates - 1 - i;
  view_.palette = palette.data();
  view_.entry_size = 2;
  view_.entry_count = kStates;
  for (size_t offset = 0; offset < 4; ++offset) {
    std::vector<uint8_t> indices(offset);
    for (const uint8_t state : cells_) indices.push_back(kStates - 1 - state);
    view_.data = indices.data() + offset;
    ExpectSameBlocks();
  }
}

TEST_F(CInterface, ReadsTypesAndMetas) {
  std::array<uint8_t, kSectionCells> types;
  std::array<uint8_t, kSectionCells / 2> metas = {};
  for (int cell = 0; cell < kSectionCells; ++cell) {
    const int index = StoredIndex(cell, AxisOrder::kXzy);
    types[index] = cells_[cell] / 16;
    metas[index / 2] |= cells_[cell] % 16 << (index % 2 * 4);
  }
  view_.layout = RANDOMTICK_LAYOUT_TYPE_AND_META;
  view_.axes = RANDOMTICK_AXES_XZY;
  view_.data = types.data();
  view_.metas = metas.data();
  ExpectSameBlocks();
  view_.metas = nullptr;
  for (uint8_t& state : cells_) state -= state % 16;
  ExpectSameBlocks();
}

TEST_F(CInterface, TheCheckFindsWrongViewsAndMissedNotifications) {
  EXPECT_EQ(Check(), kOk);
  view_.axes = RANDOMTICK_AXES_ZYX;
  EXPECT_EQ(Check(), RANDOMTICK_ERROR_MISMATCH);
  EXPECT_THAT(randomtick_last_error(), HasSubstr("axis order"));
  view_ = Plain();
  cells_[77] ^= 1;
  EXPECT_EQ(Check(), RANDOMTICK_ERROR_MISMATCH);
  EXPECT_THAT(randomtick_last_error(), HasSubstr("cell 77"));
}

// Its storages share one buffer, which each callback overwrites.
struct ScratchEngine {
  template <class Id>
  static bool Describe(void* context, randomtick_chunk_pos /*chunk*/,
                       int32_t /*section*/, void* /*handle*/,
                       randomtick_view* view) {
    auto& [cells, buffer] = *static_cast<ScratchEngine*>(context);
    std::ranges::copy(cells, reinterpret_cast<Id*>(buffer.data()));
    view->layout = RANDOMTICK_LAYOUT_ARRAY;
    view->data = buffer.data();
    view->element_size = sizeof(Id);
    view->element_count = kSectionCells;
    return true;
  }

  std::array<uint8_t, kSectionCells> cells;
  std::array<uint16_t, kSectionCells> buffer = {};
};

TEST_F(CInterface, TheCheckReadsNoViewAfterTheNextCallback) {
  ScratchEngine engine = {cells_};
  const randomtick_storage storage = {ScratchEngine::Describe<uint8_t>,
                                      &engine};
  const randomtick_storage plain = {ScratchEngine::Describe<uint16_t>, &engine};
  EXPECT_EQ(randomtick_check(tracker_, storage, &chunk_, 1, &plain), kOk)
      << randomtick_last_error();
}

TEST_F(CInterface, AnAuditGivesRestingHitsOneAtATime) {
  const randomtick_rest_rule rule = {sizeof rule, facts_.data(), nullptr, 0};
  ASSERT_EQ(randomtick_set_rest_rules(tracker_, &rule, 1, kStates), kOk);
  EXPECT_EQ(Tick(sampled_, 100, 64), Hits());
  ASSERT_EQ(randomtick_picker_set_audit(sampled_, true), kOk);
  ASSERT_EQ(Begin(sampled_, 100), kOk);
  const Hits hits = Next(sampled_, 64);
  ASSERT_EQ(hits.size(), 1);
  EXPECT_EQ(std::get<2>(hits[0]),
            RANDOMTICK_HIT_RESTING | uint32_t{RANDOMTICK_BLOCK_TICKS});
}

TEST_F(CInterface, RejectsCallsOutOfOrder) {
  EXPECT_EQ(randomtick_pass_end(sampled_), RANDOMTICK_ERROR_ORDER);
  EXPECT_EQ(randomtick_tracker_destroy(tracker_), RANDOMTICK_ERROR_ORDER);
  ASSERT_EQ(Begin(sampled_, 100), kOk);
  EXPECT_EQ(Begin(sampled_, 3), RANDOMTICK_ERROR_ORDER);
  EXPECT_EQ(Begin(sequence_, 3), RANDOMTICK_ERROR_ORDER);

  randomtick_hit hit;
  size_t count = 9;
  const auto next = [&] {
    return randomtick_pass_next(sampled_, storage_, &hit, 1, sizeof hit,
                                &count);
  };
  view_.element_count = 4095;
  EXPECT_EQ(next(), RANDOMTICK_ERROR_ARGUMENT);
  EXPECT_THAT(
      randomtick_last_error(),
      HasSubstr("chunk 0,0, section 0, invalid view: element_count is 4095"));
  EXPECT_EQ(count, 0);
  view_ = Plain();
  EXPECT_EQ(next(), RANDOMTICK_ERROR_ORDER);
  EXPECT_EQ(randomtick_pass_end(sampled_), kOk);
  EXPECT_EQ(Tick(sampled_, 100, 9), TickInCpp<SampledPicker>(100));
}

TEST_F(CInterface, NoExceptionCrossesIt) {
  storage_.describe = [](void*, randomtick_chunk_pos, int32_t, void*,
                         randomtick_view*) -> bool { throw std::bad_alloc(); };
  EXPECT_EQ(Begin(sampled_, 3), RANDOMTICK_ERROR_MEMORY);
  storage_.describe = Copy;
  EXPECT_EQ(Check(), kOk);
}

TEST_F(CInterface, StructsCanGrow) {
  EXPECT_EQ(randomtick_version(), RANDOMTICK_VERSION);
  struct {
    randomtick_tracker_def known;
    uint64_t later;
  } def = {def_, 0};
  def.known.struct_size = sizeof def;
  randomtick_tracker* made = nullptr;
  EXPECT_EQ(randomtick_tracker_create(&def.known, &made), kOk);
  EXPECT_EQ(randomtick_tracker_destroy(made), kOk);
  def.later = 1;
  EXPECT_EQ(randomtick_tracker_create(&def.known, &made),
            RANDOMTICK_ERROR_ARGUMENT);
  EXPECT_EQ(made, nullptr);

  struct LaterHit {
    randomtick_hit known = {};
    uint64_t later = 1;
  };
  std::array<LaterHit, 2> hits;
  size_t count = 0;
  ASSERT_EQ(Begin(sampled_, 100), kOk);
  ASSERT_EQ(randomtick_pass_next(sampled_, storage_, &hits[0].known, 2,
                                 sizeof hits[0], &count),
            kOk);
  EXPECT_EQ(hits[1].known.handle, this);
  EXPECT_EQ(hits[1].later, 0);
}

TEST(CCalls, AnySequenceLeavesTheTrackerRight) {
  internal::Random random(1);
  std::set<randomtick_status> codes;
  for (int run = 0; run < 200; ++run) {
    std::vector<uint8_t> script(1000);
    std::ranges::generate(script, [&] { return random.Below(256); });
    codes.merge(test::PlayCCalls(script));
  }
  // Every code but that for a lack of memory.
  EXPECT_EQ(codes, std::set<randomtick_status>({0, 1, 2, 3, 4, 5, 6}));
}

}  // namespace
}  // namespace randomtick
