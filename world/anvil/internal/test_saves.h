// Writes small saved worlds, for tests and as seeds for the fuzzers.

#ifndef RANDOMTICK_WORLD_ANVIL_INTERNAL_TEST_SAVES_H_
#define RANDOMTICK_WORLD_ANVIL_INTERNAL_TEST_SAVES_H_

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "randomtick/world/anvil/internal/compression.h"
#include "randomtick/world/anvil/internal/nbt.h"
#include "randomtick/world/position.h"

namespace randomtick::anvil {

// NBT, as bytes. Text(), Compound() and List() make values.
std::string BigEndian(uint64_t value, int bytes);
std::string Text(std::string_view text);
std::string Field(Tag tag, std::string_view name, std::string_view value);
std::string Compound(std::string_view fields);
std::string List(Tag tag, const std::vector<std::string>& values);
std::string Root(std::string_view fields);

// The data versions at which the layout changes, and the last.
inline constexpr std::array<int, 6> kLayouts = {1631, 2586, 2836,
                                                3953, 5006, 5023};

struct TestSection {
  int y;
  std::vector<std::string> palette;  // "name", or "name key value".
  int bits = 0;                      // Zero for the least that fits.
  uint32_t extra_index = 0;          // Added to the last cell's.
};

// Cell i of each section holds entry i modulo the palette's size.
std::string ChunkNbt(ChunkPos pos, int data_version,
                     const std::vector<TestSection>& sections,
                     std::string_view status = "full");

std::string Compress(Compression method, std::string_view bytes);

struct TestChunk {
  ChunkPos pos;
  uint8_t kind;  // The compression byte.
  std::string payload;
};

TestChunk Stored(ChunkPos pos, std::string_view nbt,
                 Compression method = Compression::kZlib);

// The last sector is left short, as Paper leaves it.
std::string RegionBytes(const std::vector<TestChunk>& chunks);

// Makes the folders too.
void SaveFile(const std::filesystem::path& path, std::string_view bytes);

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_INTERNAL_TEST_SAVES_H_
