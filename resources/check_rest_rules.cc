#include <cstddef>
#include <iostream>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "randomtick/base/command.h"
#include "randomtick/base/files.h"
#include "randomtick/resources/cli/catalog_flags.h"
#include "randomtick/resources/internal/rest_check.h"
#include "randomtick/resources/state_catalog.h"

namespace randomtick {
namespace {

absl::Status Run(std::span<char* const> arguments) {
  if (arguments.size() != 1)
    return absl::InvalidArgumentError("give the path of one table of traits");
  ABSL_ASSIGN_OR_RETURN(const std::string traits,
                        ReadFile(arguments[0], size_t{16} << 20));
  ABSL_ASSIGN_OR_RETURN(const StateCatalog catalog, LoadCatalogFromFlags());
  ABSL_ASSIGN_OR_RETURN(
      const RestCheck check,
      CheckRestRules(catalog.registry(), catalog.MakeRestRules(), traits));
  for (const std::string& fault : check.faults) std::cout << fault << '\n';
  if (!check.faults.empty())
    return absl::FailedPreconditionError("the rest rules are not safe");
  std::cout << "The rest rules are safe for the " << check.blocks_checked
            << " blocks that the table has, of the list's "
            << catalog.registry().blocks().size() << ".\n";
  return absl::OkStatus();
}

}  // namespace
}  // namespace randomtick

int main(int argc, char** argv) {
  return randomtick::RunCommand(
      argc, argv,
      "Checks that no rest rule skips a tick that could matter. Usage: "
      "check_rest_rules TRAITS_TSV",
      randomtick::Run);
}
