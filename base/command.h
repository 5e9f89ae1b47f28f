#ifndef RANDOMTICK_BASE_COMMAND_H_
#define RANDOMTICK_BASE_COMMAND_H_

#include <span>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace randomtick {

// The main() of this project's programs. Moves to the folder that `bazel run`
// was called in, so that relative paths mean what the user expects, parses the
// flags, and gives `run` the other arguments. An error, failed output and lack
// of memory included, becomes one line on standard error and a failing exit
// code.
int RunCommand(int argc, char** argv, std::string_view usage,
               absl::FunctionRef<absl::Status(std::span<char* const>)> run);

// Refuses arguments, for a program that takes only flags.
absl::Status CheckNoArguments(std::span<char* const> arguments);

}  // namespace randomtick

#endif  // RANDOMTICK_BASE_COMMAND_H_
