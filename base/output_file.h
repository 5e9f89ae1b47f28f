// Writes a program's results to the paths that the user gave.
//
// A plain file is replaced in one step, so a failed run leaves it as it was.
// All else is written in place: a device, a pipe, a stream that the shell
// opened
// (/dev/stdout, /dev/fd/3), and "-", which is standard output. An empty path
// means no output.

#ifndef RANDOMTICK_BASE_OUTPUT_FILE_H_
#define RANDOMTICK_BASE_OUTPUT_FILE_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace randomtick {

// Call before the work. Fails if a path could not be written, is a world's
// file, or leads to the same place as another.
absl::Status CheckOutputs(const std::vector<std::filesystem::path>& paths);

struct Output {
  std::filesystem::path path;
  std::string text;
};

// Writes all that it can. The error names each one that failed.
absl::Status WriteOutputs(const std::vector<Output>& outputs);

// Whether writing to `path` writes to standard output.
bool IsStandardOutput(const std::filesystem::path& path);

// Whether writing to `path` replaces a file that exists.
bool ReplacesAFile(const std::filesystem::path& path);

}  // namespace randomtick

#endif  // RANDOMTICK_BASE_OUTPUT_FILE_H_
