#include <algorithm>
#include <iostream>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/command.h"
#include "randomtick/base/output_file.h"
#include "randomtick/base/table.h"
#include "randomtick/census/census.h"
#include "randomtick/census/heat_map.h"
#include "randomtick/census/starter_rules.h"
#include "randomtick/resources/cli/catalog_flags.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/world_folder.h"

ABSL_FLAG(std::string, dimension, "",
          "Default: the overworld, or the only one.");
ABSL_FLAG(bool, json, false, "Prints one JSON object in place of the tables.");
ABSL_FLAG(std::string, map, "", "Also draws a heat map to this SVG file.");
ABSL_FLAG(std::string, starter_rules, "",
          "Also writes a new rule file, to be edited, that lists the blocks "
          "that no rule vouches for.");
ABSL_FLAG(int, threads, 0,
          "The threads that read chunks. Default: one a core.");

namespace randomtick::census {
namespace {

// Prints the result, and adds the map to `outputs`. Fails if the census is not
// of the whole dimension.
absl::Status Present(const CensusResult& result, const std::string& map,
                     std::vector<Output>& outputs) {
  // A map with holes must not replace a whole one.
  const bool keep_old_map = result.unreadable != 0 && ReplacesAFile(map);
  if (!map.empty() && !keep_old_map)
    outputs.push_back({map, DrawHeatMap(result)});
  // An output that is sent to standard output has it to itself.
  std::ostream& out =
      std::ranges::any_of(outputs, IsStandardOutput, &Output::path) ? std::cerr
                                                                    : std::cout;
  if (absl::GetFlag(FLAGS_json)) {
    std::cout << result.ToJson();
  } else {
    for (const Table& table : result.ToTables()) out << table.ToMarkdown();
  }
  if (result.unreadable == 0) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat(
      result.unreadable,
      " chunks or files could not be read, and are not counted",
      keep_old_map ? "; the existing map was left as it was" : ""));
}

absl::Status Run(std::span<char* const> arguments) {
  constexpr int kMaxThreads = 1024;
  if (arguments.size() != 1) {
    return absl::InvalidArgumentError(
        "give one path: a save, a server's root, a dimension, a region folder "
        "or an .mca file");
  }
  const int threads = absl::GetFlag(FLAGS_threads);
  if (threads < 0 || threads > kMaxThreads)
    return absl::InvalidArgumentError(
        absl::StrCat("--threads is from 0 to ", kMaxThreads));
  const std::string map = absl::GetFlag(FLAGS_map);
  const std::string starter = absl::GetFlag(FLAGS_starter_rules);
  ABSL_RETURN_IF_ERROR(
      CheckOutputs({map, starter, absl::GetFlag(FLAGS_json) ? "-" : ""}));
  if (ReplacesAFile(starter)) {
    return absl::AlreadyExistsError(absl::StrCat(
        starter,
        " exists, and may hold your edits; give --starter_rules a new name"));
  }
  ABSL_ASSIGN_OR_RETURN(
      const anvil::WorldFolder folder,
      anvil::FindWorld(arguments[0], absl::GetFlag(FLAGS_dimension)));
  ABSL_ASSIGN_OR_RETURN(StateCatalog catalog, LoadCatalogFromFlags());
  ABSL_ASSIGN_OR_RETURN(
      const CensusResult result,
      CountBlocks(folder, catalog, {!map.empty(), threads}, std::cerr));
  WarnOfMistakes(catalog);

  std::vector<Output> outputs = {{starter, StarterRules(catalog, result.uses)}};
  absl::Status status = catalog.CheckSavedStates();
  if (status.ok()) {
    status = Present(result, map, outputs);
  } else if (starter.empty() && !catalog.unknown_names().empty()) {
    status = absl::FailedPreconditionError(absl::StrCat(
        status.message(),
        ". --starter_rules=FILE lists them all, as rules to edit"));
  }
  absl::Status written = WriteOutputs(outputs);
  if (status.ok()) return written;
  if (!written.ok()) std::cerr << "error: " << written.message() << '\n';
  return status;
}

}  // namespace
}  // namespace randomtick::census

int main(int argc, char** argv) {
  return randomtick::RunCommand(
      argc, argv,
      "Says what ticks in a saved world. Usage: census PATH [flags]",
      randomtick::census::Run);
}
