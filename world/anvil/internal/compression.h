#ifndef RANDOMTICK_WORLD_ANVIL_INTERNAL_COMPRESSION_H_
#define RANDOMTICK_WORLD_ANVIL_INTERNAL_COMPRESSION_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "libdeflate.h"

namespace randomtick::anvil {

// The largest real chunk known inflates to 25 MB.
inline constexpr size_t kMaxChunkBytes = size_t{64} << 20;

// The numbers that region files use.
enum class Compression : uint8_t {
  kGzip = 1,
  kZlib = 2,
  kNone = 3,
  kLz4 = 4,
  kCustom = 127
};

// Inflates chunks into one buffer, which it keeps. One per thread.
class Decompressor {
 public:
  // Valid until the next call, and while `bytes` is. Checksums are verified.
  absl::StatusOr<std::string_view> Inflate(Compression method,
                                           std::string_view bytes);

 private:
  absl::StatusOr<std::string_view> InflateDeflate(Compression method,
                                                  std::string_view bytes);
  absl::StatusOr<std::string_view> InflateLz4(std::string_view bytes);

  std::unique_ptr<libdeflate_decompressor,
                  decltype(&libdeflate_free_decompressor)>
      deflate_ = {nullptr, libdeflate_free_decompressor};
  std::string buffer_ = std::string(size_t{256} << 10, '\0');
};

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_INTERNAL_COMPRESSION_H_
