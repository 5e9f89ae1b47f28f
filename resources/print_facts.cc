#include <iostream>
#include <span>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "randomtick/base/command.h"
#include "randomtick/resources/cli/catalog_flags.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

absl::Status Run(std::span<char* const> arguments) {
  ABSL_RETURN_IF_ERROR(CheckNoArguments(arguments));
  ABSL_ASSIGN_OR_RETURN(const StateCatalog catalog, LoadCatalogFromFlags());
  const Facts facts = catalog.MakeFacts();
  for (StateId id = 0; id < facts.size(); ++id) {
    std::cout << absl::StrCat(id, "\t",
                              catalog.registry().StateOf(id).ToString(),
                              facts.Ticks(id) ? "\t1\n" : "\t0\n");
  }
  WarnOfMistakes(catalog);
  return absl::OkStatus();
}

}  // namespace

}  // namespace randomtick

int main(int argc, char** argv) {
  return randomtick::RunCommand(
      argc, argv,
      "Prints each block state: its id, its name, and 1 if it ticks randomly.",
      randomtick::Run);
}
