#include "randomtick/world/anvil/loader.h"

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "randomtick/world/anvil/internal/compression.h"
#include "randomtick/world/anvil/internal/nbt.h"
#include "randomtick/world/anvil/internal/test_saves.h"
#include "randomtick/world/anvil/saved_chunk.h"
#include "randomtick/world/anvil/world_folder.h"
#include "randomtick/world/position.h"
#include "randomtick/world/state_id.h"
#include "randomtick/world/ticking_area.h"
#include "randomtick/world/world.h"

namespace randomtick::anvil {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> Numbered(std::string_view prefix, int count) {
  std::vector<std::string> states(count);
  for (int i = 0; i < count; ++i) states[i] = absl::StrCat(prefix, i);
  return states;
}

std::string Plain(ChunkPos pos) {
  return ChunkNbt(pos, 3953, {{0, {"stone", "dirt"}}});
}

// A chunk with nothing but one section, which has `fields` and a Y.
std::string InSection(const std::string& fields) {
  const std::string y = Field(Tag::kByte, "Y", BigEndian(0, 1));
  return Root(Field(Tag::kList, "Sections",
                    List(Tag::kCompound, {Compound(y + fields)})));
}

// `nbt` with more fields at the end of its root.
std::string With(std::string nbt, std::string_view fields) {
  return nbt.insert(nbt.size() - 1, fields);
}

// `nbt` with these fields under names that mean nothing.
std::string Without(std::string nbt, const std::vector<std::string>& names) {
  for (const std::string& name : names)
    absl::StrReplaceAll({{name, std::string(name.size(), '?')}}, &nbt);
  return nbt;
}

class Loader : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::remove_all(folder_); }

  void Save(const std::vector<TestChunk>& chunks,
            const std::string& name = "r.0.0.mca") {
    SaveFile(folder_ / name, RegionBytes(chunks));
  }

  absl::StatusOr<std::unique_ptr<World>> Load(const LoadOptions& options = {}) {
    names_.clear();
    std::map<std::string, StateId> ids;
    const auto resolve = [&](const SavedState& state) {
      std::string text = state.name;
      for (const auto& [key, value] : state.properties)
        absl::StrAppend(&text, " ", key, " ", value);
      const auto [entry, added] = ids.emplace(text, names_.size());
      if (added) names_.push_back(text);
      return entry->second;
    };
    return LoadWorld(FindWorld(folder_).value(), resolve, options);
  }
  std::string Error() { return std::string(Load().status().message()); }
  std::string At(const World& world, BlockPos pos) {
    return names_.at(world.GetBlock(pos).value());
  }

  std::filesystem::path folder_ = testing::TempDir() + "/mon été/region";
  std::vector<std::string> names_;
};

TEST_F(Loader, ReadsEveryLayoutInEveryCompression) {
  const std::vector<TestSection> sections = {{-5, {}},
                                             {-2, {"stone"}},
                                             {0, {"air", "wheat age 3", "air"}},
                                             {1, Numbered("a", 17)},
                                             {2, Numbered("b", 5), 7},
                                             {4, Numbered("c", 300)},
                                             {5, Numbered("d", 4097)}};
  for (const int version : kLayouts) {
    for (const Compression method : {Compression::kGzip, Compression::kZlib,
                                     Compression::kNone, Compression::kLz4}) {
      SCOPED_TRACE(absl::StrCat(version, " ", method));
      const ChunkPos pos = {-1, -32};
      Save({Stored(pos, ChunkNbt(pos, version, sections), method)},
           "r.-1.-1.mca");
      const std::unique_ptr<World> world = Load().value();
      EXPECT_EQ(world->height().min_y(), -32);
      EXPECT_EQ(At(*world, {-1, 48, -512}), "minecraft:air");
      for (const TestSection& section : std::span(sections).subspan(1)) {
        for (int cell = 0; cell < kSectionCells; ++cell) {
          ASSERT_EQ(
              At(*world, world->height().BlockAt(pos, section.y + 2, cell)),
              section.palette[cell % section.palette.size()]);
        }
      }
    }
  }
}

TEST_F(Loader, TakesOnlyFinishedChunksAndPadsShortOnes) {
  std::vector<TestChunk> chunks;
  for (const char* status : {"full", "minecraft:full", "postprocessed",
                             "fullchunk", "minecraft:features", "empty"}) {
    const int x = static_cast<int>(chunks.size());
    chunks.push_back(
        Stored({x, 0}, ChunkNbt({x, 0}, 3953, {{x, {"stone"}}}, status)));
  }
  Save(chunks);
  SaveFile(folder_ / "r.1.0.mca", "");
  const std::unique_ptr<World> world = Load().value();
  EXPECT_EQ(world->chunk_count(), 4);
  EXPECT_EQ(At(*world, {16, 16, 0}), "stone");
  EXPECT_EQ(At(*world, {16, 48, 0}), "minecraft:air");
}

TEST_F(Loader, AChunkThatAnUpgradeSetBackIsFinishedIfItWas) {
  for (const auto& [version, key, target, finished] :
       {std::tuple(2865, "below_zero_retrogen", "minecraft:heightmaps", true),
        {2865, "below_zero_retrogen", "spawn", false},
        {2865, "below_zero_retrogen", "features", false},
        {3450, "below_zero_retrogen", "minecraft:spawn", true},
        {5132, "retrogen", "minecraft:full", true},
        {5132, "retrogen", "minecraft:spawn", false}}) {
    const std::string note =
        Field(Tag::kCompound, key,
              Compound(Field(Tag::kString, "target_status", Text(target))));
    const std::string nbt = absl::StrReplaceAll(
        ChunkNbt({1, 0}, version, {{0, {"stone"}}}, "empty"),
        {{"Status", version >= 5116 ? "status" : "Status"}});
    // The note may come before the status or after it.
    const std::string noted =
        version == 3450 ? std::string(nbt).insert(3, note) : With(nbt, note);
    Save({Stored({0, 0}, Plain({0, 0})), Stored({1, 0}, noted)});
    std::vector<ChunkPos> unfinished;
    const auto left_out = [&](ChunkPos pos) { unfinished.push_back(pos); };
    EXPECT_EQ(Load({.on_unfinished = left_out}).value()->chunk_count(),
              finished ? 2 : 1)
        << version << " " << target;
    EXPECT_EQ(unfinished, std::vector(finished ? 0 : 1, ChunkPos{1, 0}));
  }
}

TEST_F(Loader, ADimensionWithNothingFinishedIsAnError) {
  Save({Stored({0, 0}, ChunkNbt({0, 0}, 3953, {{0, {"stone"}}}, "features"))});
  EXPECT_THAT(Error(), HasSubstr("no finished chunk, and 1 unfinished"));
}

TEST_F(Loader, AChunkWithoutAPositionVersionOrStatusIsReadByWhatItHolds) {
  const std::vector<std::string> states = Numbered("a", 17);
  for (const int version : kLayouts) {
    for (const std::vector<std::string>& missing :
         std::vector<std::vector<std::string>>{
             {},
             {"xPos", "zPos"},
             {"DataVersion"},
             {"Status"},
             {"xPos", "DataVersion", "Status"}}) {
      // It names another place than its slot's.
      const std::string nbt = ChunkNbt({70, 7}, version, {{1, states}});
      Save({Stored({2, 3}, Without(nbt, missing))});
      const std::unique_ptr<World> world = Load().value();
      for (int x = 0; x < 16; ++x)
        ASSERT_EQ(At(*world, {32 + x, 16, 48}), states[x]) << version;
    }
  }
}

TEST_F(Loader, SectionsArePlacedByTheirOwnYWhateverTheFloor) {
  const auto load = [&](int floor, const std::vector<TestSection>& sections) {
    Save({Stored({0, 0}, With(ChunkNbt({0, 0}, 2865, sections),
                              Field(Tag::kInt, "yPos", BigEndian(floor, 4))))});
    return Load().value();
  };
  std::unique_ptr<World> world = load(-4, {{0, {"stone"}}});
  EXPECT_EQ(world->height().min_y(), -64);
  EXPECT_EQ(At(*world, {0, -1, 0}), "minecraft:air");
  EXPECT_EQ(At(*world, {0, 0, 0}), "stone");
  EXPECT_EQ(At(*load(0, {{-4, {"stone"}}}), {0, -64, 0}), "stone");
  EXPECT_EQ(
      load(0, {{-1, {"minecraft:air"}}, {0, {"stone"}}})->height().min_y(), 0);
  EXPECT_EQ(load(-2032, {{0, {"stone"}}})->height().min_y(), 0);
}

TEST_F(Loader, AFinishedChunkWithNoSectionsIsAir) {
  Save({Stored({0, 0}, Plain({0, 0})),
        Stored({1, 0}, Without(Plain({1, 0}), {"sections"})),
        Stored({2, 0}, ChunkNbt({2, 0}, 3953, {}))});
  const std::unique_ptr<World> world = Load().value();
  EXPECT_EQ(world->height().sections(), 1);
  EXPECT_EQ(At(*world, {16, 0, 0}), "minecraft:air");
  EXPECT_EQ(At(*world, {32, 0, 0}), "minecraft:air");
}

TEST_F(Loader, TerrainInAnotherFormatIsNamed) {
  Save({Stored({0, 0}, Plain({0, 0}))});
  SaveFile(folder_ / "r.1.0.linear", "x");
  EXPECT_THAT(Error(),
              HasSubstr("r.1.0.linear: terrain in the .linear format"));
  EXPECT_TRUE(Load({.area = ChunkSquare{{0, 0}, 8}}).ok());
}

TEST_F(Loader, FindsExternalChunksAndIgnoresSmallSectorCounts) {
  std::string big = Plain({1, 0});
  big.insert(3, Field(Tag::kByteArray, "padding",
                      BigEndian(2 << 20, 4) + std::string(2 << 20, 'x')));
  Save({{{0, 0}, 128 + 2, ""}, Stored({1, 0}, big, Compression::kNone)});
  EXPECT_THAT(Error(), HasSubstr("c.0.0.mcc: No such file"));
  SaveFile(folder_ / "c.0.0.mcc", Compress(Compression::kZlib, Plain({0, 0})));
  EXPECT_EQ(Load().value()->chunk_count(), 2);
}

TEST_F(Loader, IdsDoNotDependOnThreads) {
  std::vector<TestChunk> chunks;
  chunks.reserve(32);
  for (int z = 0; z < 32; ++z)
    chunks.push_back(Stored(
        {z, z}, ChunkNbt({z, z}, kLayouts[z % 6],
                         {{0, Numbered(absl::StrCat(z % 11, "_"), 1 + z)}})));
  Save(chunks);
  LoadOptions options;
  options.threads = 1;
  ASSERT_TRUE(Load(options).ok());
  const std::vector<std::string> alone = names_;
  for (const int threads : {2, 3, 8, 8, 8}) {
    options.threads = threads;
    ASSERT_TRUE(Load(options).ok());
    EXPECT_EQ(names_, alone);
  }
}

TEST_F(Loader, AnAreaReadsOnlyItsOwnChunks) {
  Save({Stored({0, 0}, Plain({0, 0})), {{2, 0}, 2, "damaged"}});
  SaveFile(folder_ / "r.5.5.mca", "damaged");
  LoadOptions options;
  options.area = ChunkSquare{{0, 0}, 1};
  EXPECT_EQ(Load(options).value()->chunk_count(), 1);
}

TEST_F(Loader, TheCallerMayGoOnPastDamage) {
  Save({{{0, 0}, 2, "damaged"}, Stored({1, 0}, Plain({1, 0}))});
  SaveFile(folder_ / "r.1.0.mca", "cut");
  std::vector<std::string> damage;
  LoadOptions options;
  options.on_damage = [&](const absl::Status& status) {
    damage.emplace_back(status.message());
    return absl::OkStatus();
  };
  EXPECT_EQ(Load(options).value()->chunk_count(), 1);
  EXPECT_THAT(damage,
              ElementsAre(HasSubstr("r.0.0.mca: chunk 0,0: its zlib data"),
                          HasSubstr("r.1.0.mca: its header is cut off")));
}

TEST_F(Loader, DamageIsNamedAndNeverReadAsAir) {
  constexpr ChunkPos kPos = {3, 4};
  const auto of = [&](const std::vector<TestSection>& sections,
                      int version = 3953) {
    return Stored(kPos, ChunkNbt(kPos, version, sections));
  };
  const auto renamed = [&](std::string_view from, std::string_view to) {
    return Stored(kPos, absl::StrReplaceAll(Plain(kPos), {{from, to}}));
  };
  std::string nested;
  for (int i = 0; i < 100000; ++i) nested += Field(Tag::kCompound, "", "");
  TestChunk bad_sum = Stored(kPos, Plain(kPos), Compression::kLz4);
  bad_sum.payload[17] ^= 1;
  const std::string endless(kMaxChunkBytes + 1, '\0');

  for (const auto& [chunk, cause] :
       std::vector<std::pair<TestChunk, std::string>>{
           {{kPos, 9, "x"}, "unknown compression 9"},
           {{kPos, 127, "x"}, "custom compression"},
           {bad_sum, "checksum"},
           {{kPos, 4,
             "LZ4Block\x26" + std::string(4, '\0') + std::string(8, '\x7F')},
            "limit of 64 MiB"},
           {Stored(kPos, endless), "limit of 64 MiB"},
           {Stored(kPos, Plain(kPos).substr(0, 500)), "runs past the end"},
           {Stored(kPos, nested), "limit of 512"},
           {Stored(kPos, Root(Field(Tag::kList, "x", "\x0A\x7F\xFF\xFF\xFF"))),
            "a list runs past the end"},
           {Stored(kPos, Root("")), "not terrain"},
           {Stored(kPos, Root(Field(Tag::kInt, "Status", BigEndian(1, 4)))),
            "\"Status\" holds an int where the game has a string"},
           {Stored(kPos, InSection(Field(Tag::kByteArray, "Blocks",
                                         BigEndian(0, 4)))),
            "before Minecraft 1.13"},
           {Stored(kPos, InSection(Field(Tag::kList, "Palette",
                                         List(Tag::kInt, {BigEndian(9, 4)})))),
            "numeric state ids"},
           {Stored(kPos, InSection(Field(Tag::kIntArray, "Palette",
                                         BigEndian(0, 4)))),
            "numeric state ids"},
           {of({{0, {"a", "b"}, 0, 3}}), "section Y=0: cell 4095 has index 4"},
           {of({{0, {"a"}}, {0, {"b"}}}), "listed twice"},
           {of({{-128, {"a"}}, {127, {"b"}}}),
            "section count is 256, expected 1 to 254"},
           {of({{0, {"a", "b"}, 20}}), "do not fit a palette of 2"},
           {renamed("data", "lost"), "0 words"},
           {renamed("palette", "missing"), "no palette"},
           {renamed("Name", "Lost"), "no name"},
           {renamed("full", "fu\1l"), "garbled"},
           {of({{0, {std::string(20000, 'a')}}}), "limit of 16 KiB"}}) {
    Save({chunk});
    EXPECT_THAT(Error(),
                AllOf(HasSubstr("r.0.0.mca: chunk 3,4: "), HasSubstr(cause)));
  }
  const std::string whole = RegionBytes({Stored(kPos, Plain(kPos))});
  for (const auto& [size, cause] :
       {std::pair(whole.size() - 1, "cut off"), {8192, "past the end"}}) {
    SaveFile(folder_ / "r.0.0.mca", whole.substr(0, size));
    EXPECT_THAT(Error(), HasSubstr(cause));
  }
}

}  // namespace

}  // namespace randomtick::anvil
