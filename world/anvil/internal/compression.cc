#include "randomtick/world/anvil/internal/compression.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "libdeflate.h"
#include "lz4.h"
#include "xxhash.h"

namespace randomtick::anvil {
namespace {

absl::Status TooLarge() {
  return absl::ResourceExhaustedError(absl::StrCat(
      "inflates past the limit of ", kMaxChunkBytes >> 20, " MiB"));
}

}  // namespace

absl::StatusOr<std::string_view> Decompressor::Inflate(Compression method,
                                                       std::string_view bytes) {
  switch (method) {
    case Compression::kGzip:
    case Compression::kZlib:
      return InflateDeflate(method, bytes);
    case Compression::kNone:
      return bytes;
    case Compression::kLz4:
      return InflateLz4(bytes);
    case Compression::kCustom:
      return absl::DataLossError(
          "uses a mod's custom compression (127), which only that mod can "
          "read");
  }
  return absl::DataLossError(
      absl::StrCat("unknown compression ", static_cast<int>(method)));
}

absl::StatusOr<std::string_view> Decompressor::InflateDeflate(
    Compression method, std::string_view bytes) {
  if (deflate_ == nullptr) deflate_.reset(libdeflate_alloc_decompressor());
  if (deflate_ == nullptr) throw std::bad_alloc();
  const bool gzip = method == Compression::kGzip;
  for (;;) {
    size_t size = 0;
    const libdeflate_result result =
        (gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
            deflate_.get(), bytes.data(), bytes.size(), buffer_.data(),
            buffer_.size(), &size);
    if (result == LIBDEFLATE_SUCCESS)
      return std::string_view(buffer_.data(), size);
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
      return absl::DataLossError(absl::StrCat("its ", gzip ? "gzip" : "zlib",
                                              " data is damaged or cut off"));
    }
    if (buffer_.size() >= kMaxChunkBytes) return TooLarge();
    buffer_ = std::string(std::min(4 * buffer_.size(), kMaxChunkBytes), '\0');
  }
}

// The block stream of lz4-java, which is not the LZ4 frame format.
absl::StatusOr<std::string_view> Decompressor::InflateLz4(
    std::string_view bytes) {
  constexpr std::string_view kMagic = "LZ4Block";
  constexpr int kStored = 1;
  constexpr int kCompressed = 2;
  constexpr uint32_t kChecksumSeed = 0x9747B28C;
  struct Sizes {
    uint32_t packed, original, checksum;  // Little-endian.
  };
  constexpr size_t kHeaderBytes = kMagic.size() + 1 + sizeof(Sizes);

  size_t size = 0;
  while (!bytes.empty()) {
    if (bytes.size() < kHeaderBytes || !bytes.starts_with(kMagic))
      return absl::DataLossError("an LZ4 block has a bad header");
    const int kind = static_cast<uint8_t>(bytes[kMagic.size()]) >> 4;
    Sizes block;
    std::memcpy(&block, &bytes[kMagic.size() + 1], sizeof block);
    bytes.remove_prefix(kHeaderBytes);
    if (block.original == 0 && block.packed == 0) break;
    if (block.packed > bytes.size())
      return absl::DataLossError("an LZ4 block is cut off");
    if (block.original > kMaxChunkBytes - size) return TooLarge();
    if (size + block.original > buffer_.size())
      buffer_.resize(size + block.original);

    char* out = buffer_.data() + size;
    const auto original = static_cast<int>(block.original);
    if (kind == kStored && block.packed == block.original) {
      std::memcpy(out, bytes.data(), block.original);
    } else if (kind != kCompressed ||
               LZ4_decompress_safe(bytes.data(), out,
                                   static_cast<int>(block.packed),
                                   original) != original) {
      return absl::DataLossError("an LZ4 block is damaged");
    }
    if ((XXH32(out, block.original, kChecksumSeed) & 0xFFFFFFF) !=
        block.checksum) {
      return absl::DataLossError("an LZ4 block fails its checksum");
    }
    size += block.original;
    bytes.remove_prefix(block.packed);
  }
  return std::string_view(buffer_.data(), size);
}

}  // namespace randomtick::anvil
