#ifndef RANDOMTICK_WORLD_ANVIL_INTERNAL_REGION_FILE_H_
#define RANDOMTICK_WORLD_ANVIL_INTERNAL_REGION_FILE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "randomtick/world/anvil/internal/compression.h"
#include "randomtick/world/position.h"

namespace randomtick::anvil {

// The chunk in the first slot of a file named r.X.Z.mca; nothing for other
// names.
std::optional<ChunkPos> RegionOrigin(const std::filesystem::path& path);

// One .mca file: 32 x 32 chunks, in slots numbered 32 z + x. Reading a chunk
// touches only its own sectors. The file is not mapped, because a running
// server may shorten it.
class RegionFile {
 public:
  static constexpr int kSide = 32;
  static constexpr int kSlots = kSide * kSide;

  struct Payload {
    Compression method;
    std::string_view bytes;
  };

  // Errors name the file.
  static absl::StatusOr<RegionFile> Open(const std::filesystem::path& path);

  bool Has(int slot) const { return locations_[slot] != 0; }

  // The chunk as stored, from its .mcc file if it has one. It lies in `buffer`.
  // Errors do not name the file or the chunk.
  absl::StatusOr<Payload> Read(int slot, std::string& buffer) const;

 private:
  explicit RegionFile(std::filesystem::path path) : path_(std::move(path)) {}

  // Up to `size` bytes, fewer if the file ends. They lie in `buffer`.
  absl::StatusOr<std::string_view> ReadAt(uint64_t offset, size_t size,
                                          std::string& buffer) const;
  absl::StatusOr<std::string_view> ReadExternal(int slot,
                                                std::string& buffer) const;

  std::filesystem::path path_;
  std::unique_ptr<std::ifstream> file_ = std::make_unique<std::ifstream>();
  std::array<uint32_t, kSlots> locations_ = {};
};

// The first chunk of the region that holds `pos`, and the slot of `pos` in it.
inline ChunkPos RegionOriginOf(ChunkPos pos) {
  return {pos.x & -RegionFile::kSide, pos.z & -RegionFile::kSide};
}
inline int SlotOf(ChunkPos pos) {
  const ChunkPos origin = RegionOriginOf(pos);
  return (pos.z - origin.z) * RegionFile::kSide + (pos.x - origin.x);
}

inline ChunkPos SlotPosition(ChunkPos origin, int slot) {
  return {origin.x + slot % RegionFile::kSide,
          origin.z + slot / RegionFile::kSide};
}

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_INTERNAL_REGION_FILE_H_
