#include "randomtick/base/command.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <new>
#include <span>
#include <string_view>
#include <system_error>
#include <vector>

#include "absl/flags/parse.h"
#include "absl/flags/usage.h"
#include "absl/flags/usage_config.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace randomtick {
namespace {

// Makes a closed output an error that can be reported, after the other outputs
// have been written.
void GuardStandardStreams() {
  std::signal(SIGPIPE, SIG_IGN);
  // Otherwise the next file opened would take a closed stream's place.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/", O_RDONLY);
  }
}

}  // namespace

int RunCommand(
    int argc, char** argv, std::string_view usage,
    absl::FunctionRef<absl::Status(std::span<char* const>)> run) try {
  GuardStandardStreams();
  absl::SetProgramUsageMessage(usage);
  absl::FlagsUsageConfig config;
  config.contains_help_flags = [](std::string_view file) {
    return !absl::StrContains(file, "absl/");
  };
  absl::SetFlagsUsageConfig(config);
  const std::vector<char*> arguments = absl::ParseCommandLine(argc, argv);

  const char* folder = std::getenv("BUILD_WORKING_DIRECTORY");
  absl::Status status = folder != nullptr && chdir(folder) != 0
                            ? absl::ErrnoToStatus(errno, folder)
                            : run(std::span(arguments).subspan(1));
  if (!std::cout.flush())
    status.Update(absl::DataLossError("cannot write to standard output"));
  if (!status.ok()) std::cerr << "error: " << status.message() << '\n';
  return status.ok() ? 0 : 1;
} catch (const std::bad_alloc&) {
  std::fputs("error: out of memory\n", stderr);
  return 1;
} catch (const std::system_error& error) {
  // A thread fails to start this way when there is no memory for its stack.
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}

absl::Status CheckNoArguments(std::span<char* const> arguments) {
  if (arguments.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("unexpected argument \"", arguments[0], "\"; see --help"));
}

}  // namespace randomtick
