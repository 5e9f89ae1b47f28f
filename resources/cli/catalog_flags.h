// Defines --resources, --rules and --unknown_blocks.

#ifndef RANDOMTICK_RESOURCES_CLI_CATALOG_FLAGS_H_
#define RANDOMTICK_RESOURCES_CLI_CATALOG_FLAGS_H_

#include "absl/status/statusor.h"
#include "randomtick/resources/state_catalog.h"

namespace randomtick {

absl::StatusOr<StateCatalog> LoadCatalogFromFlags();

// Tells standard error about the user's rules that are probably mistakes.
void WarnOfMistakes(const StateCatalog& catalog);

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_CLI_CATALOG_FLAGS_H_
