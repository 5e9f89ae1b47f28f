#include "randomtick/world/anvil/internal/dimensions.h"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <ranges>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "randomtick/world/anvil/internal/formats.h"
#include "randomtick/world/anvil/internal/region_file.h"

namespace randomtick::anvil {
namespace {

namespace fs = std::filesystem;

// The most folders that a dimension's name may span. Links can make a loop.
constexpr int kMaxNameDepth = 8;

std::vector<fs::path> Subfolders(const fs::path& folder) {
  std::vector<fs::path> entries =
      ListFolder(folder).value_or(std::vector<fs::path>());
  std::erase_if(entries, std::not_fn(IsFolder));
  return entries;
}

// "mod/caves/deep" is the folder of mod:caves/deep.
std::string NameAt(const fs::path& folder, const fs::path& base) {
  std::string name = folder.lexically_relative(base).generic_string();
  if (name.contains('/')) name[name.find('/')] = ':';
  return absl::AsciiStrToLower(name);
}

// A dimension's name may hold slashes, so one can lie inside another.
void AddNamedDimensions(const fs::path& folder, const fs::path& base, int depth,
                        Dimensions& found) {
  for (const fs::path& child : Subfolders(folder)) {
    if (depth > 0 && IsFolder(child / "region"))
      found[NameAt(child, base)].push_back({child / "region", true});
    if (depth < kMaxNameDepth)
      AddNamedDimensions(child, base, depth + 1, found);
  }
}

Dimensions OwnDimensions(const fs::path& save) {
  Dimensions found;
  AddNamedDimensions(save / "dimensions", save / "dimensions", 0, found);
  if (IsFolder(save / "region"))
    found[DimensionIn(save)].push_back({save / "region"});
  for (const fs::path& child : Subfolders(save)) {
    if (child.filename().string().starts_with("DIM") &&
        IsFolder(child / "region"))
      found[DimensionIn(child)].push_back({child / "region"});
  }
  return found;
}

bool FileHoldsTerrain(const fs::path& file) {
  if (!RegionOrigin(file).has_value())
    return IsOtherFormat(file) || Extension(file) == ".mcr";
  const absl::StatusOr<RegionFile> region = RegionFile::Open(file);
  return !region.ok() ||
         std::ranges::any_of(std::views::iota(0, RegionFile::kSlots),
                             [&](int slot) { return region->Has(slot); });
}

}  // namespace

Dimensions DimensionsOfSave(const fs::path& save) {
  Dimensions found = OwnDimensions(save);
  if (found.empty()) return found;
  for (const auto [suffix, dimension] : kCompanions) {
    for (auto& [name, folders] :
         OwnDimensions(absl::StrCat(save.string(), suffix))) {
      // A companion's other dimensions are its own, and not rivals of the
      // save's.
      if (name == dimension || (name != kOverworld && !found.contains(name)))
        found[name].append_range(folders);
    }
  }
  return found;
}

std::string DimensionIn(const fs::path& folder) {
  const std::string name = folder.filename().string();
  int number = 0;
  if (name.starts_with("DIM") && absl::SimpleAtoi(name.substr(3), &number))
    return CanonicalDimension(name);
  fs::path above = folder;
  for (int up = 0; up <= kMaxNameDepth + 1; ++up, above = above.parent_path()) {
    if (up >= 2 && above.filename() == "dimensions")
      return NameAt(folder, above);
    if (!Exists(above / "level.dat")) continue;
    // Before 1.16, mods kept their dimensions in the save's own folder.
    if (up == 1 || up == 2) return NameAt(folder, above);
    if (up > 0 || folder.parent_path().parent_path().filename() != "dimensions")
      break;
  }
  return std::string(kOverworld);
}

std::string CanonicalDimension(std::string_view given) {
  std::string lower = absl::AsciiStrToLower(absl::StripAsciiWhitespace(given));
  const std::string_view name = absl::StripPrefix(lower, "minecraft:");
  if (name == "overworld") return std::string(kOverworld);
  if (name == "nether" || name == "the_nether" || name == "dim-1")
    return "minecraft:the_nether";
  if (name == "end" || name == "the_end" || name == "dim1")
    return "minecraft:the_end";
  return lower;
}

bool HoldsTerrain(const RegionFolder& folder) {
  const absl::StatusOr<std::vector<fs::path>> files = ListFolder(folder.path);
  return !files.ok() || std::ranges::any_of(*files, FileHoldsTerrain);
}

bool HoldsTerrain(const Dimensions& dimensions) {
  return std::ranges::any_of(
      dimensions | std::views::values | std::views::join,
      [](const RegionFolder& folder) { return HoldsTerrain(folder); });
}

absl::StatusOr<std::vector<fs::path>> ListFolder(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error);
       !error && at != fs::directory_iterator(); at.increment(error)) {
    entries.push_back(at->path());
  }
  if (error) return absl::ErrnoToStatus(error.value(), folder.string());
  std::ranges::sort(entries);
  return entries;
}

bool IsFolder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

bool Exists(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

}  // namespace randomtick::anvil
