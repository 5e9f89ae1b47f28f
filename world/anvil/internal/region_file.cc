#include "randomtick/world/anvil/internal/region_file.h"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <ios>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "randomtick/base/files.h"
#include "randomtick/world/anvil/internal/compression.h"
#include "randomtick/world/anvil/internal/nbt.h"
#include "randomtick/world/position.h"

namespace randomtick::anvil {
namespace {

constexpr size_t kSectorBytes = 4096;
constexpr size_t kHeaderSectors = 2;
constexpr size_t kPrefixBytes = 5;  // A length, then the compression.
constexpr uint8_t kExternal = 128;

}  // namespace

std::optional<ChunkPos> RegionOrigin(const std::filesystem::path& path) {
  constexpr int kMaxRegion = kMaxChunkCoordinate / RegionFile::kSide;
  const std::string name = absl::AsciiStrToLower(path.filename().string());
  const std::vector<std::string_view> parts = absl::StrSplit(name, '.');
  int x = 0;
  int z = 0;
  if (parts.size() != 4 || !absl::SimpleAtoi(parts[1], &x) ||
      !absl::SimpleAtoi(parts[2], &z) ||
      name != absl::StrCat("r.", x, ".", z, ".mca") ||
      std::min(x, z) < -kMaxRegion || std::max(x, z) > kMaxRegion) {
    return std::nullopt;
  }
  return ChunkPos{x * RegionFile::kSide, z * RegionFile::kSide};
}

absl::StatusOr<RegionFile> RegionFile::Open(const std::filesystem::path& path) {
  ABSL_RETURN_IF_ERROR(CheckPlainFile(path));
  RegionFile region(path);
  region.file_->rdbuf()->pubsetbuf(nullptr, 0);  // Reads are large and apart.
  region.file_->open(path, std::ios::binary);
  if (!*region.file_) return absl::ErrnoToStatus(errno, path.string());
  std::string buffer;
  const absl::StatusOr<std::string_view> header =
      region.ReadAt(0, kSectorBytes, buffer);
  if (!header.ok()) return ErrorIn(path.string(), header.status());
  if (header->empty()) return region;
  if (header->size() < kSectorBytes)
    return absl::DataLossError(path.string() + ": its header is cut off");
  for (size_t slot = 0; slot < kSlots; ++slot)
    region.locations_[slot] = LoadBigEndian<uint32_t>(&(*header)[4 * slot]);
  return region;
}

absl::StatusOr<std::string_view> RegionFile::ReadAt(uint64_t offset,
                                                    size_t size,
                                                    std::string& buffer) const {
  if (buffer.size() < size) buffer.resize(size);
  file_->clear();
  file_->seekg(static_cast<std::streamoff>(offset));
  file_->read(buffer.data(), static_cast<std::streamsize>(size));
  if (file_->bad()) return absl::ErrnoToStatus(errno, "cannot read it");
  return std::string_view(buffer.data(), file_->gcount());
}

absl::StatusOr<RegionFile::Payload> RegionFile::Read(
    int slot, std::string& buffer) const {
  const uint64_t sector = locations_[slot] >> 8;
  if (sector < kHeaderSectors)
    return absl::DataLossError("its place is inside the file's header");
  // The sector count only saves a read: some servers write one that is too
  // small.
  const size_t likely_bytes =
      std::max<size_t>(locations_[slot] & 255, 1) * kSectorBytes;
  ABSL_ASSIGN_OR_RETURN(std::string_view bytes,
                        ReadAt(sector * kSectorBytes, likely_bytes, buffer));
  if (bytes.size() < kPrefixBytes)
    return absl::DataLossError("its place is past the end of the file");

  const size_t length = LoadBigEndian<uint32_t>(bytes.data());
  const auto kind = static_cast<uint8_t>(bytes[4]);
  const auto method = static_cast<Compression>(kind & ~kExternal);
  if ((kind & kExternal) != 0) {
    ABSL_ASSIGN_OR_RETURN(bytes, ReadExternal(slot, buffer));
    return Payload{method, bytes};
  }
  if (length == 0) return absl::DataLossError("its length is zero");
  if (length > kMaxChunkBytes) {
    return absl::ResourceExhaustedError(
        absl::StrCat("its length, ", length, ", is past the limit of ",
                     kMaxChunkBytes >> 20, " MiB"));
  }
  if (4 + length > bytes.size()) {
    ABSL_ASSIGN_OR_RETURN(bytes,
                          ReadAt(sector * kSectorBytes, 4 + length, buffer));
    if (4 + length > bytes.size())
      return absl::DataLossError("it is cut off by the end of the file");
  }
  return Payload{method, bytes.substr(kPrefixBytes, length - 1)};
}

absl::StatusOr<std::string_view> RegionFile::ReadExternal(
    int slot, std::string& buffer) const {
  const std::optional<ChunkPos> origin = RegionOrigin(path_);
  if (!origin.has_value())
    return absl::NotFoundError(
        "it is in an .mcc file, which can be found only from a name like "
        "r.0.0.mca");
  const ChunkPos pos = SlotPosition(*origin, slot);
  const std::string name = absl::StrCat("c.", pos.x, ".", pos.z, ".mcc");
  ABSL_ASSIGN_OR_RETURN(
      buffer, ReadPlainFile(path_.parent_path() / name, kMaxChunkBytes));
  return std::string_view(buffer);
}

}  // namespace randomtick::anvil
