// Writes each fuzzer's first inputs to FOLDER/NAME/, a small world to
// FOLDER/world/, one with a mod's block to FOLDER/modded/, and one that breaks
// the limits to FOLDER/hostile/.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "randomtick/base/random.h"
#include "randomtick/world/anvil/internal/compression.h"
#include "randomtick/world/anvil/internal/nbt.h"
#include "randomtick/world/anvil/internal/test_saves.h"
#include "randomtick/world/position.h"

namespace randomtick::anvil {
namespace {

void WriteSeeds(const std::filesystem::path& folder) {
  int number = 0;
  const auto add = [&](const char* fuzzer, std::string_view bytes) {
    SaveFile(folder / fuzzer / absl::StrCat(++number), bytes);
  };
  std::vector<TestChunk> chunks;
  for (const int version : kLayouts) {
    const ChunkPos pos = {static_cast<int>(chunks.size()), 0};
    const std::string nbt =
        ChunkNbt(pos, version,
                 {{-1, {}},
                  {0, {"air", "wheat age 3", "stone"}, 4 + pos.x},
                  {2, {"lava"}}});
    add("nbt", nbt);
    add("chunk", nbt);
    add("lz4", Compress(Compression::kLz4, nbt));
    chunks.push_back(Stored(pos, nbt, static_cast<Compression>(1 + pos.x % 4)));
    add("region", RegionBytes({chunks.back()}));
  }
  SaveFile(folder / "world/region/r.0.0.mca", RegionBytes(chunks));
  SaveFile(folder / "modded/region/r.0.0.mca",
           RegionBytes({Stored(
               {0, 0}, ChunkNbt({0, 0}, 3953, {{0, {"mod:rice age 3"}}}))}));

  std::string nested;
  for (int i = 0; i < 100000; ++i) nested += Field(Tag::kCompound, "", "");
  SaveFile(
      folder / "hostile/region/r.0.0.mca",
      RegionBytes({Stored({0, 0}, std::string(kMaxChunkBytes + 1, '\0')),
                   Stored({0, 1}, nested),
                   Stored({0, 2}, Root(Field(Tag::kLongArray, "x",
                                             BigEndian(0x7FFFFFFF, 4))))}));

  add("block_list",
      R"({"a:b":{"properties":{"x":["1","2"]},"states":[{"id":1,"default":true,"properties":{"x":"1"}},{"id":0,"properties":{"x":"2"}}]}})");
  add("block_list",
      R"([{"name":"b","defaultState":1,"minStateId":0,"maxStateId":3,"states":[{"name":"x","type":"bool"},{"name":"y","type":"int","num_values":2}]}])");
  add("rules",
      "# note\nblock wheat|mod:.* age<7 half!=a|b\r\nno-fluid (a|b)+\ndefault "
      "mod:crop age=0\nrequires stone\nolder-list\nnever x y>=2");
  add("rules",
      "tag a|b .* age>0\nno-tag a mod:.*\nno-rest wheat age=0\nrest .* age=7 "
      "until b above or a under b at x=-1..1 y=4");
  add("state", "minecraft:oak_leaves[distance=3, persistent=true]");
  internal::Random random(1);
  for (int seed = 0; seed < 8; ++seed) {
    std::string bytes;
    for (int i = 0; i < 6; ++i) bytes += BigEndian(random.Next(), 8);
    add("history", bytes);
    add("c_calls", bytes);
  }
}

}  // namespace

}  // namespace randomtick::anvil

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  randomtick::anvil::WriteSeeds(argv[1]);
}
