#include "randomtick/census/awake_counter.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <ranges>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/internal/region_file.h"
#include "randomtick/world/anvil/internal/section_stream.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"
#include "randomtick/world/section.h"
#include "randomtick/world/state_id.h"

namespace randomtick::census {
namespace {

using Chunks = std::map<ChunkPos, anvil::ChunkSections>;

// The blocks of these tests lie from y = -16 to 31.
constexpr int kFloor = -16;
constexpr int kTop = 31;

std::vector<ChunkPos> InStreamOrder(std::vector<ChunkPos> positions) {
  std::ranges::sort(positions, {}, [](ChunkPos pos) {
    return std::pair(anvil::RegionOriginOf(pos), anvil::SlotOf(pos));
  });
  return positions;
}

anvil::WorldFolder FolderOf(const std::vector<ChunkPos>& positions) {
  anvil::WorldFolder folder;
  for (const ChunkPos origin :
       std::set(std::from_range,
                std::views::transform(positions, anvil::RegionOriginOf)))
    folder.region_files.emplace_back(
        absl::StrCat("r.", origin.x / 32, ".", origin.z / 32, ".mca"));
  return folder;
}

// The definition of awake, block by block.
bool IsAwake(const Chunks& chunks, const RestRules& rules, BlockPos pos) {
  const auto role = [&](BlockPos at) {
    const anvil::ChunkSections& chunk = chunks.at(ChunkOf(at));
    const auto section = static_cast<size_t>((at.y - chunk.min_y) >> 4);
    const int cell = (at.y & 15) << 8 | (at.z & 15) << 4 | (at.x & 15);
    return rules.roles()[rules.RoleOf(section < chunk.sections.size()
                                          ? chunk.sections[section].Get(cell)
                                          : 0)];
  };
  if (!role(pos).covered) return true;
  for (size_t waker = 0; waker < rules.boxes().size(); ++waker) {
    if ((role(pos).woken_by >> waker & 1) == 0) continue;
    const OffsetBox& box = rules.boxes()[waker];
    for (const auto [x, y, z] : std::views::cartesian_product(
             std::views::iota(pos.x + box.x.min, pos.x + box.x.max + 1),
             std::views::iota(pos.y + box.y.min, pos.y + box.y.max + 1),
             std::views::iota(pos.z + box.z.min, pos.z + box.z.max + 1))) {
      if (!chunks.contains(ChunkOf({x, y, z}))) return true;
      if (y >= kFloor && y <= kTop &&
          (role({x, y, z}).passes_test >> waker & 1) != 0 &&
          (y == kTop || (role({x, y + 1, z}).passes_above >> waker & 1) != 0))
        return true;
    }
  }
  return false;
}

TEST(AwakeCounter, AgreesWithBruteForceAcrossRegionsHolesAndNewStates) {
  const std::string rule_file = testing::TempDir() + "/mod.rules";
  std::ofstream(rule_file) << "block mod:.*\nno-tag fuel|bright mod:.*\n"
                              "rest mod:.* until air at x=-4..-2 y=-4 z=1..4";
  for (int seed = 0; seed < 3; ++seed) {
    std::mt19937 random(seed);
    StateCatalog catalog = StateCatalog::Load({.rules = rule_file}).value();
    std::vector<StateId> states;
    for (const char* name :
         {"grass_block", "dirt", "lava", "snow", "ice", "cactus", "kelp",
          "water", "wheat", "air", "warped_nylium", "torch", "oak_log"})
      states.push_back(catalog.registry().Parse(name).value());
    const std::array fills = {states[9],
                              catalog.registry().Parse("stone").value()};

    std::vector<ChunkPos> positions;
    for (int i = 0; i < 36; ++i) {
      if (random() % 6 != 0) positions.push_back({i % 6 - 3, i / 6 + 29});
    }
    AwakeCounter counter(FolderOf(positions), catalog);
    Chunks chunks;
    for (const ChunkPos pos : InStreamOrder(positions)) {
      // With the first seed nothing is new, so that no chunk waits in a
      // backlog.
      if (seed != 0 && random() % 12 == 0)
        states.push_back(catalog.ResolveSaved(
            {absl::StrCat("mod:", states.size()), {}}, 3953));
      const bool is_short =
          seed == 2 ? random() % 2 == 0 : chunks.size() % 5 == 4;
      anvil::ChunkSections chunk = {pos, is_short ? 0 : kFloor, {}};
      while (chunk.sections.size() < (is_short ? 1U : 3U)) {
        Section& section = chunk.sections.emplace_back(fills[random() % 2]);
        for (int i = 0; i < 60; ++i)
          section.Set(static_cast<int>(random() % kSectionCells),
                      states[random() % states.size()]);
      }
      chunks.emplace(pos, chunk);
      ASSERT_TRUE(counter.Add(std::move(chunk)).ok());
    }

    const RestRules rules = catalog.MakeRestRules();
    std::vector<uint64_t> expected(rules.size());
    int resting = 0;
    for (const auto& [pos, chunk] : chunks) {
      for (int i = 0; i < kSectionCells * std::ssize(chunk.sections); ++i) {
        const StateId state = chunk.sections[i >> 12].Get(i & 4095);
        if (catalog.flags(state) == TickFlags()) continue;
        if (IsAwake(chunks, rules,
                    {16 * pos.x + (i & 15), chunk.min_y + (i >> 8),
                     16 * pos.z + (i >> 4 & 15)})) {
          ++expected[state];
        } else {
          ++resting;
        }
      }
    }
    EXPECT_GT(resting, 500);
    EXPECT_TRUE(counter.Finish().value() == expected) << "seed " << seed;
  }
}

TEST(AwakeCounter, HoldsOnlyAStripOfALargeWorld) {
  constexpr int kSide = 128;
  std::vector<ChunkPos> positions;
  positions.reserve(size_t{kSide} * kSide);
  for (int i = 0; i < kSide * kSide; ++i)
    positions.push_back({i % kSide - 64, i / kSide - 64});
  StateCatalog catalog = StateCatalog::Load().value();
  const StateId lava = catalog.registry().Parse("lava").value();
  Section section;
  section.Set(0, lava);
  AwakeCounter counter(FolderOf(positions), catalog);
  size_t most_held = 0;
  for (const ChunkPos pos : InStreamOrder(positions)) {
    ASSERT_TRUE(counter.Add({pos, 0, {section}}).ok());
    most_held = std::max(most_held, counter.chunks_held());
  }
  EXPECT_LT(most_held, 3 * kSide);
  // Only the lava along the world's north and west edges is awake.
  EXPECT_EQ(counter.Finish().value()[lava], 2 * kSide - 1);
}

}  // namespace
}  // namespace randomtick::census
