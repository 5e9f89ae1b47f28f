// Fails each of a load's allocations in turn.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <new>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "randomtick/tests/support/failing_allocator.h"
#include "randomtick/world/anvil/internal/compression.h"
#include "randomtick/world/anvil/internal/test_saves.h"
#include "randomtick/world/anvil/loader.h"
#include "randomtick/world/anvil/saved_chunk.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"

namespace randomtick::anvil {
namespace {

WorldFolder SaveSmallWorld() {
  std::vector<std::string> many(20);
  for (size_t i = 0; i < many.size(); ++i) many[i] = absl::StrCat("block_", i);
  std::vector<TestChunk> chunks = {{{1, 0}, 2, "damaged"}};
  for (int z = 0; z < 6; ++z) {
    const std::string nbt =
        ChunkNbt({0, z}, kLayouts[z],
                 {{0, {"stone", "wheat age 3"}},
                  {2, z == 3 ? many : std::vector<std::string>{"dirt"}}});
    chunks.push_back(Stored({0, z}, nbt, static_cast<Compression>(1 + z % 4)));
  }
  const std::filesystem::path file = testing::TempDir() + "/region/r.0.0.mca";
  SaveFile(file, RegionBytes(chunks));
  return FindWorld(file).value();
}

TEST(Loader, AFailedAllocationIsThrownToTheCallerAndLeaksNothing) {
  const WorldFolder folder = SaveSmallWorld();
  for (const int threads : {1, 3}) {
    const LoadOptions options = {
        .threads = threads,
        .on_damage = [](const absl::Status&) { return absl::OkStatus(); }};
    const auto resolve = [](const SavedState& state) {
      return static_cast<StateId>(state.name.size());
    };
    // The number of chunks read, or -1 for bad_alloc.
    const auto load = [&]() -> int {
      try {
        int chunks = 0;
        const auto count = [&](const SavedChunk&) {
          ++chunks;
          return absl::OkStatus();
        };
        return ReadChunks(folder, resolve, count, options).ok() ? chunks : 0;
      } catch (const std::bad_alloc&) {
        return -1;
      }
    };
    ASSERT_EQ(load(), 6);
    int64_t failing = 1;
    for (bool reached = true; reached; ++failing) {
      const int64_t before = test::LiveBlocks();
      test::FailAllocation(failing);
      const int chunks = load();
      reached = !test::FailureIsPending();
      test::FailAllocation(0);
      const int64_t leaked = test::LiveBlocks() - before;
      ASSERT_EQ(chunks, reached ? -1 : 6) << failing;
      ASSERT_EQ(leaked, 0) << failing;
    }
    EXPECT_GT(failing, 100);
  }
}

}  // namespace
}  // namespace randomtick::anvil
