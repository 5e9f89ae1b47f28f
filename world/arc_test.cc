#include "randomtick/world/arc.h"

#include <memory>
#include <thread>
#include <vector>

#include "gtest/gtest.h"

namespace randomtick {
namespace {

using Blocks = std::shared_ptr<int>;  // Its use count shows who keeps it alive.

TEST(Arc, AWriteCopiesOnlyASharedValue) {
  Arc<int> arc(1);
  const int* address = &*arc;
  EXPECT_EQ(&arc.Mutate(), address);
  const Arc<int> snapshot = arc;
  arc.Mutate() = 2;
  EXPECT_EQ(*snapshot, 1);
  EXPECT_EQ(*arc, 2);
}

TEST(Weak, AWriteMovesAWatchedValueWithoutCopyingIt) {
  Arc<std::vector<int>> arc(std::vector<int>(100));
  const int* blocks = arc->data();
  const Weak weak(arc);
  EXPECT_TRUE(weak.Watches(arc));
  EXPECT_EQ(weak.Lock()->data(), blocks);
  EXPECT_EQ(arc.Mutate().data(), blocks);
  EXPECT_FALSE(weak.Watches(arc));
  EXPECT_FALSE(weak.Lock());
}

TEST(Weak, KeepsNothingAliveAndIsNotFooledByNewValues) {
  const Blocks blocks = std::make_shared<int>();
  Arc<Blocks> arc(blocks);
  const Weak weak(arc);
  arc = {};
  EXPECT_EQ(blocks.use_count(), 1);
  for (int i = 0; i < 100; ++i) EXPECT_FALSE(weak.Watches(Arc<Blocks>(blocks)));
}

TEST(Weak, LockRacesSafelyWithWrites) {
  for (int round = 0; round < 300; ++round) {
    Arc<std::vector<int>> arc(std::vector<int>(8, round));
    const std::jthread reader([weak = Weak(arc), round] {
      for (int i = 0; i < 100; ++i) {
        if (const auto held = weak.Lock()) {
          EXPECT_EQ(held->at(7), round);
        }
      }
    });
    std::this_thread::yield();
    arc.Mutate()[7] = -1;
  }
}

}  // namespace

}  // namespace randomtick
