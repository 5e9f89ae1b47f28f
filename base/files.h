// Reading files, for block lists, rules and saved worlds. It is all in this
// header, so that the world reader links nothing of the catalog's.

#ifndef RANDOMTICK_BASE_FILES_H_
#define RANDOMTICK_BASE_FILES_H_

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"

namespace randomtick {

// `error`, with `place` and a colon before its message.
inline absl::Status ErrorIn(const absl::AlphaNum& place,
                            const absl::Status& error) {
  return {error.code(), absl::StrCat(place, ": ", error.message())};
}

// A whole file or pipe, refused if it is longer than `max_bytes`. Errors name
// the path.
inline absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path,
                                            size_t max_bytes) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return absl::ErrnoToStatus(errno, path.string());
  // A pipe has no size, so the size is only a hint.
  std::error_code no_size;
  const uintmax_t hint = std::filesystem::file_size(path, no_size);
  std::string text;
  for (size_t step = no_size ? 65536 : hint + 1; file; step = text.size()) {
    const size_t size = text.size();
    if (size > max_bytes || (!no_size && hint > max_bytes)) {
      return absl::ResourceExhaustedError(
          absl::StrCat(path.string(), ": larger than the limit of ",
                       max_bytes >> 20, " MiB"));
    }
    text.resize(std::min(size + step, max_bytes + 1));
    file.read(&text[size], static_cast<std::streamsize>(text.size() - size));
    text.resize(size + file.gcount());
  }
  if (file.bad()) return absl::ErrnoToStatus(errno, path.string());
  return text;
}

// Refuses a pipe or a device. One that lies in a world's folder was not meant
// for us, and opening it could wait for ever.
inline absl::Status CheckPlainFile(const std::filesystem::path& path) {
  std::error_code missing;  // Opening the file reports it.
  if (!std::filesystem::is_other(path, missing)) return absl::OkStatus();
  return absl::InvalidArgumentError(path.string() + ": not a plain file");
}

inline absl::StatusOr<std::string> ReadPlainFile(
    const std::filesystem::path& path, size_t max_bytes) {
  ABSL_RETURN_IF_ERROR(CheckPlainFile(path));
  return ReadFile(path, max_bytes);
}

}  // namespace randomtick

#endif  // RANDOMTICK_BASE_FILES_H_
