#ifndef RANDOMTICK_CENSUS_CATALOG_RESOLVER_H_
#define RANDOMTICK_CENSUS_CATALOG_RESOLVER_H_

#include "randomtick/resources/block_state.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/saved_chunk.h"
#include "randomtick/world/state_id.h"

namespace randomtick::census {

// Connects the world loader to a catalog, which adds the states that it lacks.
struct CatalogResolver {
  StateId operator()(const anvil::SavedState& saved) const {
    return catalog->ResolveSaved({FullBlockName(saved.name), saved.properties},
                                 saved.data_version);
  }

  StateCatalog* catalog;
};

}  // namespace randomtick::census

#endif  // RANDOMTICK_CENSUS_CATALOG_RESOLVER_H_
