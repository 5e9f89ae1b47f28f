#include "randomtick/world/anvil/internal/test_saves.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "libdeflate.h"
#include "lz4.h"
#include "randomtick/world/anvil/internal/compression.h"
#include "randomtick/world/anvil/internal/nbt.h"
#include "randomtick/world/packing.h"
#include "randomtick/world/position.h"
#include "xxhash.h"

namespace randomtick::anvil {
namespace {

std::string IntField(std::string_view name, int value) {
  return Field(Tag::kInt, name, BigEndian(value, 4));
}

std::string Palette(const std::vector<std::string>& states, int data_version) {
  const bool new_style = data_version >= 5006;
  const bool all_bare =
      new_style && std::ranges::none_of(states, [](const std::string& s) {
        return absl::StrContains(s, ' ');
      });
  std::vector<std::string> entries;
  for (const std::string& state : states) {
    const std::vector<std::string> words = absl::StrSplit(state, ' ');
    const bool bare = words.size() == 1;
    std::string fields = Field(Tag::kString,
                               !new_style ? "Name"
                               : bare     ? ""
                                          : "id",
                               Text(words[0]));
    if (!bare)
      fields += Field(Tag::kCompound, new_style ? "properties" : "Properties",
                      Compound(Field(Tag::kString, words[1], Text(words[2]))));
    entries.push_back(all_bare ? Text(state) : Compound(fields));
  }
  return List(all_bare ? Tag::kString : Tag::kCompound, entries);
}

std::string SectionNbt(const TestSection& section, int data_version) {
  const std::string y = Field(Tag::kByte, "Y", BigEndian(section.y, 1));
  if (section.palette.empty())
    return Compound(y +
                    Field(Tag::kByteArray, "SkyLight", BigEndian(2, 4) + "ab"));
  std::array<uint32_t, kSectionCells> indices;
  for (size_t cell = 0; cell < indices.size(); ++cell)
    indices[cell] = cell % section.palette.size();
  indices.back() += section.extra_index;
  const int bits = std::max<int>(
      {4, section.bits,
       static_cast<int>(std::bit_width(section.palette.size() - 1))});
  const std::vector<uint64_t> words = Pack<uint64_t>(
      indices,
      {bits, data_version < 2527 ? Padding::kTight : Padding::kPadded});
  std::string data = BigEndian(words.size(), 4);
  for (const uint64_t word : words) data += BigEndian(word, 8);

  const std::string palette = Palette(section.palette, data_version);
  if (data_version < 2832)
    return Compound(Field(Tag::kLongArray, "BlockStates", data) +
                    Field(Tag::kList, "Palette", palette) + y);
  const std::string states =
      (section.palette.size() == 1 ? ""
                                   : Field(Tag::kLongArray, "data", data)) +
      Field(Tag::kList, "palette", palette);
  const std::string biomes =
      Field(Tag::kList, "palette", List(Tag::kString, {Text("plains")}));
  return Compound(Field(Tag::kCompound, "block_states", Compound(states)) +
                  Field(Tag::kCompound, "biomes", Compound(biomes)) + y);
}

std::string LittleEndian(uint32_t value) {
  return BigEndian(std::byteswap(value), 4);
}

// Compressed and stored blocks take turns.
std::string Lz4Blocks(std::string_view bytes) {
  std::string stream;
  for (bool stored = false; !bytes.empty(); stored = !stored) {
    const std::string_view block = bytes.substr(0, 1500);
    bytes.remove_prefix(block.size());
    std::string packed(2000, '\0');
    packed.resize(LZ4_compress_default(block.data(), packed.data(),
                                       static_cast<int>(block.size()), 2000));
    if (stored) packed = block;
    absl::StrAppend(
        &stream, "LZ4Block", stored ? "\x16" : "\x26",
        LittleEndian(packed.size()), LittleEndian(block.size()),
        LittleEndian(XXH32(block.data(), block.size(), 0x9747B28C) & 0xFFFFFFF),
        packed);
  }
  return stream + "LZ4Block\x16" + std::string(12, '\0');
}

}  // namespace

std::string BigEndian(uint64_t value, int bytes) {
  std::string out;
  while (--bytes >= 0) out += static_cast<char>(value >> (8 * bytes));
  return out;
}

std::string Text(std::string_view text) {
  return absl::StrCat(BigEndian(text.size(), 2), text);
}
std::string Field(Tag tag, std::string_view name, std::string_view value) {
  return absl::StrCat(BigEndian(static_cast<int>(tag), 1), Text(name), value);
}
std::string Compound(std::string_view fields) {
  return std::string(fields) + '\0';
}
std::string Root(std::string_view fields) {
  return Field(Tag::kCompound, "", Compound(fields));
}

std::string List(Tag tag, const std::vector<std::string>& values) {
  return absl::StrCat(BigEndian(static_cast<int>(tag), 1),
                      BigEndian(values.size(), 4), absl::StrJoin(values, ""));
}

std::string ChunkNbt(ChunkPos pos, int data_version,
                     const std::vector<TestSection>& sections,
                     std::string_view status) {
  std::vector<std::string> saved;
  saved.reserve(sections.size());
  for (const TestSection& section : sections)
    saved.push_back(SectionNbt(section, data_version));
  const bool has_level = data_version < 2842;
  std::string fields = IntField("xPos", pos.x) +
                       Field(Tag::kList, has_level ? "Sections" : "sections",
                             List(Tag::kCompound, saved)) +
                       IntField("zPos", pos.z) +
                       Field(Tag::kString, "Status", Text(status));
  if (has_level) fields = Field(Tag::kCompound, "Level", Compound(fields));
  return Root(fields + IntField("DataVersion", data_version));
}

std::string Compress(Compression method, std::string_view bytes) {
  if (method == Compression::kNone) return std::string(bytes);
  if (method == Compression::kLz4) return Lz4Blocks(bytes);
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
  std::string packed(libdeflate_gzip_compress_bound(compressor, bytes.size()),
                     '\0');
  packed.resize((method == Compression::kGzip ? libdeflate_gzip_compress
                                              : libdeflate_zlib_compress)(
      compressor, bytes.data(), bytes.size(), packed.data(), packed.size()));
  libdeflate_free_compressor(compressor);
  return packed;
}

TestChunk Stored(ChunkPos pos, std::string_view nbt, Compression method) {
  return {pos, static_cast<uint8_t>(method), Compress(method, nbt)};
}

std::string RegionBytes(const std::vector<TestChunk>& chunks) {
  constexpr size_t kSector = 4096;
  std::string file(2 * kSector, '\0');
  for (const auto& [pos, kind, payload] : chunks) {
    file.resize((file.size() + kSector - 1) / kSector * kSector);
    const size_t sectors =
        std::min<size_t>(255, (payload.size() + 5) / kSector + 1);
    file.replace(size_t{4} * ((pos.z & 31) * 32 + (pos.x & 31)), 4,
                 BigEndian(file.size() / kSector << 8 | sectors, 4));
    absl::StrAppend(&file, BigEndian(payload.size() + 1, 4), BigEndian(kind, 1),
                    payload);
  }
  return file;
}

void SaveFile(const std::filesystem::path& path, std::string_view bytes) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

}  // namespace randomtick::anvil
