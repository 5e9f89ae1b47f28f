#include "randomtick/resources/cli/catalog_flags.h"

#include <iostream>
#include <string>

#include "absl/flags/flag.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/state_catalog.h"

ABSL_FLAG(std::string, resources, "",
          "A block list: the data generator's folder, its reports folder, or a "
          "blocks.json. Default: 26.1, built in.");
ABSL_FLAG(std::string, rules, "",
          "A file of tick rules, applied after the built-in ones.");
ABSL_FLAG(std::string, unknown_blocks, "refuse",
          "For blocks that no rule vouches for: refuse, or inert (they do not "
          "tick).");

namespace randomtick {

absl::StatusOr<StateCatalog> LoadCatalogFromFlags() {
  const std::string unknown =
      absl::AsciiStrToLower(absl::GetFlag(FLAGS_unknown_blocks));
  if (unknown != "refuse" && unknown != "inert") {
    return absl::InvalidArgumentError(absl::StrCat(
        "--unknown_blocks is refuse or inert, not ", Quoted(unknown)));
  }
  return StateCatalog::Load(
      {absl::GetFlag(FLAGS_resources), absl::GetFlag(FLAGS_rules),
       unknown == "inert" ? UnknownBlocks::kInert : UnknownBlocks::kRefuse});
}

void WarnOfMistakes(const StateCatalog& catalog) {
  for (const std::string& warning : catalog.Warnings())
    std::cerr << "warning: " << warning << '\n';
}

}  // namespace randomtick
