#include "randomtick/world/internal/chunk_slots.h"

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "randomtick/world/position.h"

namespace randomtick::internal {
namespace {

TEST(ChunkSlots, FollowsAPlainListThroughRandomChanges) {
  std::mt19937 random(1);
  ChunkSlots slots(ChunkSlots::Table::kSmall);
  std::vector<std::pair<ChunkPos, bool>> beside;
  const auto swap = [&](int a, int b) { std::swap(beside[a], beside[b]); };
  for (int step = 0; step < 20000; ++step) {
    // Far-apart positions collide as a square does not.
    const ChunkPos pos = {static_cast<int>(random() % 20) * 65536,
                          static_cast<int>(random() % 20) * -4099};
    const int slot = slots.Find(pos);
    ASSERT_EQ(slot != ChunkSlots::kNone,
              std::ranges::count(beside, pos,
                                 &std::pair<ChunkPos, bool>::first) == 1);
    if (slot == ChunkSlots::kNone) {
      ASSERT_EQ(slots.Add(pos), beside.size());
      beside.emplace_back(pos, false);
      continue;
    }
    ASSERT_EQ(beside[slot], std::pair(pos, slots.IsTicking(slot)));
    if (slots.IsTicking(slot) || random() % 2 == 0) {
      beside[slot].second ^= true;
      slots.SetTicking(slot, beside[slot].second, swap);
    } else {
      slots.Remove(slot, swap);
      beside.pop_back();
    }
  }
}

TEST(ChunkSlots, CapacityGrowsAndShrinksWithTheChunkCount) {
  ChunkSlots slots;
  size_t owner_capacity = 0;
  const auto set_capacity = [&](size_t capacity) { owner_capacity = capacity; };
  for (int x = 0; x < 5000; ++x) {
    slots.AdjustCapacity(x + 1, set_capacity);
    slots.Add({x, -x});
    ASSERT_EQ(slots.capacity(), owner_capacity);
  }
  for (int x = 100; x < 5000; ++x) {
    slots.AdjustCapacity(slots.size(), set_capacity);
    slots.Remove(slots.Find({x, -x}), [](int, int) {});
  }
  EXPECT_EQ(slots.capacity(), owner_capacity);
  EXPECT_LT(owner_capacity, 200);
  for (int x = 0; x < 100; ++x) EXPECT_EQ(slots.Find({x, -x}), x);
}

}  // namespace

}  // namespace randomtick::internal
