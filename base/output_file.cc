#include "randomtick/base/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace randomtick {
namespace {

namespace fs = std::filesystem;

absl::Status CannotWrite(const fs::path& path, int error) {
  return absl::ErrnoToStatus(error, "cannot write " + path.string());
}

// The errno, or zero.
int Write(const fs::path& path, std::string_view text) {
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  return file.fail() ? errno : 0;
}

bool IsDevice(const fs::path& path) {
  std::error_code missing;
  return fs::is_other(path, missing);
}

// What tells one file from another, under any of its names.
using FileId = std::pair<dev_t, ino_t>;

std::optional<FileId> IdOfStream(int descriptor) {
  struct stat status = {};
  if (fstat(descriptor, &status) != 0) return std::nullopt;
  return FileId(status.st_dev, status.st_ino);
}

std::optional<FileId> IdOf(const fs::path& path) {
  if (path == "-") return IdOfStream(STDOUT_FILENO);
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileId(status.st_dev, status.st_ino);
}

// The descriptor, if `path` leads to a stream that the shell opened for us.
// Opening it again would cut off what is there, and write over what follows.
std::optional<int> StreamOf(const fs::path& path) {
  if (path == "-") return STDOUT_FILENO;
  const std::optional<FileId> id = IdOf(path);
  if (!id.has_value()) return std::nullopt;
  if (id == IdOfStream(STDOUT_FILENO)) return STDOUT_FILENO;
  std::error_code error;
  for (const fs::path& entry : fs::directory_iterator("/dev/fd", error)) {
    int descriptor = 0;
    if (absl::SimpleAtoi(entry.filename().string(), &descriptor) &&
        id == IdOfStream(descriptor) &&
        (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
      return descriptor;
  }
  return std::nullopt;
}

// The errno, or zero.
int WriteToStream(int descriptor, std::string_view text) {
  std::cout.flush();
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0) return errno;
    text.remove_prefix(written);
  }
  return 0;
}

// Writes `text` beside the file, and with `replace` moves it into place.
absl::Status WriteBeside(const fs::path& path, std::string_view text,
                         bool replace) {
  std::error_code error;
  const fs::path target =
      fs::weakly_canonical(path, error);  // A link stays a link.
  if (error) return CannotWrite(path, error.value());
  const fs::path draft =
      target.parent_path() / absl::StrCat(".randomtick-", getpid());
  int failure = Write(draft, text);
  if (failure == 0 && replace) {
    if (const fs::file_status old = fs::status(target, error); !error)
      fs::permissions(draft, old.permissions(), error);
    fs::rename(draft, target, error);
    failure = error.value();
  }
  fs::remove(draft, error);
  return failure == 0 ? absl::OkStatus() : CannotWrite(path, failure);
}

absl::Status CheckOutput(const fs::path& path) {
  const std::string extension =
      absl::AsciiStrToLower(path.extension().string());
  if (extension == ".mca" || extension == ".mcc" || extension == ".dat") {
    return absl::InvalidArgumentError(
        absl::StrCat("will not write ", path.string(),
                     ": that is the name of a world's file"));
  }
  std::error_code missing;
  if (StreamOf(path).has_value()) return absl::OkStatus();
  if (fs::is_directory(path, missing)) return CannotWrite(path, EISDIR);
  if (fs::exists(path, missing) && access(path.c_str(), W_OK) != 0)
    return CannotWrite(path, errno);
  return IsDevice(path) ? absl::OkStatus()
                        : WriteBeside(path, "\n", /*replace=*/false);
}

absl::Status WriteOutput(const fs::path& path, std::string_view text) {
  const std::optional<int> stream = StreamOf(path);
  if (!stream.has_value() && !IsDevice(path))
    return WriteBeside(path, text, /*replace=*/true);
  const int failure =
      stream.has_value() ? WriteToStream(*stream, text) : Write(path, text);
  return failure == 0 ? absl::OkStatus() : CannotWrite(path, failure);
}

bool LeadToOnePlace(const fs::path& a, const fs::path& b) {
  if (const std::optional<FileId> id = IdOf(a))
    return id == IdOf(b) && id != IdOf("/dev/null");
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(a, error), error) ==
         fs::weakly_canonical(fs::absolute(b, error), error);
}

}  // namespace

absl::Status CheckOutputs(const std::vector<fs::path>& paths) {
  std::vector<fs::path> checked;
  for (const fs::path& path : paths) {
    if (path.empty()) continue;
    ABSL_RETURN_IF_ERROR(CheckOutput(path));
    for (const fs::path& other : checked) {
      if (!LeadToOnePlace(other, path)) continue;
      return absl::InvalidArgumentError(
          absl::StrCat("two outputs go to the same file: ", other.string(),
                       " and ", path.string()));
    }
    checked.push_back(path);
  }
  return absl::OkStatus();
}

absl::Status WriteOutputs(const std::vector<Output>& outputs) {
  std::vector<std::string> failures;
  for (const auto& [path, text] : outputs) {
    if (path.empty()) continue;
    if (const absl::Status status = WriteOutput(path, text); !status.ok())
      failures.emplace_back(status.message());
  }
  return failures.empty() ? absl::OkStatus()
                          : absl::DataLossError(absl::StrJoin(failures, "; "));
}

bool IsStandardOutput(const fs::path& path) {
  return StreamOf(path) == STDOUT_FILENO;
}

bool ReplacesAFile(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing) && !StreamOf(path).has_value();
}

}  // namespace randomtick
