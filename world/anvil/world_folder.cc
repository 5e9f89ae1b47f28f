#include "randomtick/world/anvil/world_folder.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "randomtick/base/files.h"
#include "randomtick/world/anvil/internal/dimensions.h"
#include "randomtick/world/anvil/internal/formats.h"
#include "randomtick/world/anvil/internal/region_file.h"
#include "randomtick/world/position.h"

namespace randomtick::anvil {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kBedrock =
    "this is a Bedrock Edition world; only Java Edition worlds can be read";

std::string Escaped(std::string_view text) {
  return absl::Utf8SafeCHexEscape(text);
}

std::string Names(std::span<const fs::path> paths) {
  constexpr size_t kMaxShown = 20;
  std::vector<std::string> names;
  for (const fs::path& path : std::views::take(paths, kMaxShown))
    names.push_back(Escaped(path.filename().string()));
  if (paths.size() > kMaxShown) names.emplace_back("...");
  return names.empty() ? "nothing" : absl::StrJoin(names, ", ");
}

// The files of `folders` that hold terrain in a format that we do not read.
std::vector<fs::path> OtherFormatsIn(const std::set<fs::path>& folders) {
  std::vector<fs::path> files;
  for (const fs::path& folder : folders) {
    for (fs::path& file :
         ListFolder(folder).value_or(std::vector<fs::path>())) {
      if (IsOtherFormat(file) && !IsFolder(file))
        files.push_back(std::move(file));
    }
  }
  return files;
}

// The save that server.properties names, or nothing.
std::string LevelName(const fs::path& server) {
  const std::string text =
      ReadPlainFile(server / "server.properties", size_t{1} << 20).value_or("");
  std::string name;
  for (const std::string_view line : absl::StrSplit(
           absl::StripPrefix(text, "\xEF\xBB\xBF"), absl::ByAnyChar("\r\n"))) {
    const std::pair<std::string_view, std::string_view> sides =
        absl::StrSplit(line, absl::MaxSplits(absl::ByAnyChar("=:"), 1));
    if (absl::StripAsciiWhitespace(sides.first) == "level-name")
      name = absl::StripAsciiWhitespace(sides.second);
  }
  // Java escapes these, and may write other letters as \uXXXX.
  const std::string as_in_c = absl::StrReplaceAll(name, {{R"(\\)", R"(\\)"},
                                                         {R"(\:)", ":"},
                                                         {R"(\=)", "="},
                                                         {R"(\#)", "#"},
                                                         {R"(\!)", "!"},
                                                         {R"(\ )", " "}});
  std::string plain;
  return absl::CUnescape(as_in_c, &plain) ? plain : name;
}

// `path` without dots, or a slash at the end.
fs::path Normal(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

absl::StatusOr<Dimensions> DimensionsOfServer(
    const fs::path& root, std::span<const fs::path> entries) {
  const std::string level = LevelName(root);
  std::vector<fs::path> saves;
  for (const fs::path& child : level.empty()
                                   ? std::vector(std::from_range, entries)
                                   : std::vector{Normal(root / level)}) {
    const auto is_its_save = [&](const Companion& companion) {
      return std::ranges::contains(
          saves, fs::path(absl::StripSuffix(child.string(), companion.suffix)));
    };
    if (std::ranges::none_of(kCompanions, is_its_save) &&
        HoldsTerrain(DimensionsOfSave(child)))
      saves.push_back(child);
  }
  if (saves.size() == 1) return DimensionsOfSave(saves[0]);
  if (saves.size() > 1) {
    return absl::InvalidArgumentError(absl::StrCat(
        "it holds several worlds; give the path of one: ", Names(saves)));
  }
  const std::vector<fs::path> others =
      OtherFormatsIn({root, root / "slime_worlds", Normal(root / level)});
  if (!others.empty()) return OtherFormatError(others[0]);
  return absl::NotFoundError(absl::StrCat(
      level.empty() ? "no Java Edition terrain is here"
                    : absl::StrCat("server.properties names the save \"",
                                   Escaped(level), "\", which has no terrain"),
      ". It holds: ", Names(entries)));
}

absl::StatusOr<Dimensions> DimensionsAt(const fs::path& path) {
  if (!IsFolder(path)) {
    if (path.filename() == "level.dat") return DimensionsAt(path.parent_path());
    if (Extension(path) == ".mca")
      return Dimensions{
          {DimensionIn(path.parent_path().parent_path()), {{path}}}};
    if (IsOtherFormat(path)) return OtherFormatError(path.filename());
    if (Extension(path) == ".mcr")
      return absl::UnimplementedError(kBeforePalettes);
    if (Extension(path) == ".mcworld")
      return absl::UnimplementedError(kBedrock);
    return absl::InvalidArgumentError(
        "not a world's folder or an .mca file; an archive must be unpacked "
        "first");
  }
  ABSL_ASSIGN_OR_RETURN(const std::vector<fs::path> entries, ListFolder(path));
  if (Dimensions found = DimensionsOfSave(path); !found.empty()) return found;
  if (path.filename() == "region" ||
      std::ranges::contains(entries, ".mca", Extension)) {
    if (path.filename() == "entities" || path.filename() == "poi") {
      return absl::InvalidArgumentError(
          "this folder holds no terrain; give the region folder beside it");
    }
    return Dimensions{{DimensionIn(path.parent_path()), {{path}}}};
  }
  if (IsFolder(path / "db") &&
      (Exists(path / "level.dat") || Exists(path / "levelname.txt"))) {
    return absl::UnimplementedError(kBedrock);
  }
  return DimensionsOfServer(path, entries);
}

// The full name of the dimension that the user asked for.
absl::StatusOr<std::string> ChooseDimension(const Dimensions& found,
                                            std::string_view dimension) {
  if (dimension.empty()) {
    if (found.size() == 1) return found.begin()->first;
    const auto with_terrain = std::ranges::to<std::vector>(std::views::filter(
        found,
        [](const auto& entry) { return HoldsTerrain(Dimensions{entry}); }));
    if (with_terrain.size() == 1) return with_terrain[0].first;
  }
  std::string wanted =
      CanonicalDimension(dimension.empty() ? kOverworld : dimension);
  if (found.contains(wanted)) return wanted;
  std::vector<std::string> names;
  std::vector<std::string> matches;
  for (const std::string& name : std::views::keys(found)) {
    names.push_back(Escaped(name));
    if (name.ends_with(":" + wanted)) matches.push_back(name);
  }
  if (matches.size() == 1) return matches[0];
  return absl::NotFoundError(
      absl::StrCat("no single dimension is named ", wanted,
                   ". It has: ", absl::StrJoin(names, ", ")));
}

// Of a dimension's folders, the one that the server uses.
absl::StatusOr<fs::path> ChooseFolder(const std::string& dimension,
                                      std::vector<RegionFolder> folders) {
  fs::path first = folders[0].path;
  std::erase_if(folders, [](const RegionFolder& folder) {
    return !HoldsTerrain(folder);
  });
  if (folders.empty()) return first;
  // No version that knows the new layout goes back to the old.
  if (std::ranges::any_of(folders, &RegionFolder::new_layout))
    std::erase_if(
        folders, [](const RegionFolder& folder) { return !folder.new_layout; });
  for (const RegionFolder& other : std::views::drop(folders, 1)) {
    // Servers link one layout's folder to the other's.
    if (std::error_code error;
        fs::equivalent(folders[0].path, other.path, error))
      continue;
    return absl::FailedPreconditionError(absl::StrCat(
        "both ", folders[0].path.string(), " and ", other.path.string(),
        " hold terrain of ", Escaped(dimension),
        ", and either may be a leftover; give the path of the live one"));
  }
  return folders[0].path;
}

// Lists the files of `world.path`. `given` is the path that the user gave.
absl::Status ListFiles(const fs::path& given, WorldFolder& world) {
  ABSL_ASSIGN_OR_RETURN(const std::vector<fs::path> entries,
                        ListFolder(world.path));
  std::map<ChunkPos, fs::path> files;
  for (const fs::path& entry : entries) {
    // The game reads no other names; of two spellings, the lower-case one sorts
    // last.
    if (const std::optional<ChunkPos> origin = RegionOrigin(entry))
      files[*origin] = entry;
  }
  world.region_files.assign_range(std::views::values(files));
  world.other_formats =
      OtherFormatsIn({given, world.path,
                      given == world.path ? given : world.path.parent_path()});
  if (!files.empty()) return absl::OkStatus();
  if (!world.other_formats.empty())
    return OtherFormatError(world.other_formats[0]);
  if (std::ranges::contains(entries, ".mcr", Extension))
    return absl::UnimplementedError(kBeforePalettes);
  return absl::NotFoundError(
      absl::StrCat(world.path.string(),
                   " has no r.X.Z.mca files. It holds: ", Names(entries)));
}

absl::StatusOr<WorldFolder> Find(const fs::path& given,
                                 std::string_view dimension) {
  std::error_code error;
  const fs::path path = Normal(fs::absolute(given, error));
  if (!fs::exists(path, error)) {
    if (error) return absl::ErrnoToStatus(error.value(), "cannot read it");
    const absl::StatusOr<std::vector<fs::path>> beside =
        ListFolder(path.parent_path());
    return absl::NotFoundError(
        absl::StrCat("no such file or folder",
                     beside.ok() ? ". Beside it: " + Names(*beside) : ""));
  }
  ABSL_ASSIGN_OR_RETURN(const Dimensions found, DimensionsAt(path));
  WorldFolder world;
  ABSL_ASSIGN_OR_RETURN(world.dimension, ChooseDimension(found, dimension));
  ABSL_ASSIGN_OR_RETURN(
      world.path, ChooseFolder(world.dimension, found.at(world.dimension)));
  world.region_files = {world.path};
  if (IsFolder(world.path)) {
    ABSL_RETURN_IF_ERROR(ListFiles(path, world));
  }
  // At the deepest, dimensions/NAMESPACE/NAME/region/FILE.
  fs::path above = world.region_files[0];
  for (auto up = 5 + std::ranges::count(world.dimension, '/');
       up > 0 && world.level_dat.empty(); --up) {
    above = above.parent_path();
    if (Exists(above / "level.dat")) world.level_dat = above / "level.dat";
  }
  return world;
}

}  // namespace

absl::StatusOr<WorldFolder> FindWorld(const fs::path& path,
                                      std::string_view dimension) {
  absl::StatusOr<WorldFolder> world = Find(path, dimension);
  if (world.ok()) return world;
  return ErrorIn(path.string(), world.status());
}

}  // namespace randomtick::anvil
