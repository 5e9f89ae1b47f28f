// The data versions at which saves changed, and what we tell users about the
// formats that we do not read.

#ifndef RANDOMTICK_WORLD_ANVIL_INTERNAL_FORMATS_H_
#define RANDOMTICK_WORLD_ANVIL_INTERNAL_FORMATS_H_

#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace randomtick::anvil {

inline constexpr int kFirstWithPalettes = 1451;
inline constexpr int kFirstPadded = 2527;
inline constexpr int kFirstWithoutHeightmapsStatus = 3450;
inline constexpr int kFirstWithBareDefaults = 5006;

// Optimize World is no cure: it leaves such chunks marked as unfinished.
inline constexpr std::string_view kBeforePalettes =
    "it was saved before Minecraft 1.13, with numeric block ids; only chunks "
    "that a later version has since loaded in play can be read";

inline std::string Extension(const std::filesystem::path& path) {
  return absl::AsciiStrToLower(path.extension().string());
}

// Whether the file holds terrain in a format that some servers use in place of
// the game's.
inline bool IsOtherFormat(const std::filesystem::path& path) {
  const std::string extension = Extension(path);
  return extension.ends_with("linear") || extension == ".slime" ||
         extension == ".polar";
}

inline absl::Status OtherFormatError(const std::filesystem::path& path) {
  return absl::UnimplementedError(
      absl::StrCat(path.string(), ": terrain in the ", Extension(path),
                   " format cannot be read; convert it to .mca files first"));
}

}  // namespace randomtick::anvil

#endif  // RANDOMTICK_WORLD_ANVIL_INTERNAL_FORMATS_H_
