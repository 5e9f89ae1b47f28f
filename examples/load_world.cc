// Loads a saved world. Usage: load_world PATH

#include <memory>

#include "absl/log/absl_check.h"
#include "absl/strings/str_format.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/anvil/loader.h"
#include "randomtick/world/anvil/world_folder.h"

using namespace randomtick;

int main(int argc, char** argv) {
  ABSL_CHECK_EQ(argc, 2) << "give the path of a world";
  StateCatalog catalog = StateCatalog::Load().value();
  const auto resolve = [&](const anvil::SavedState& saved) {
    const BlockState state = {FullBlockName(saved.name), saved.properties};
    return catalog.ResolveSaved(state, saved.data_version);
  };
  const anvil::WorldFolder folder = anvil::FindWorld(argv[1]).value();
  const std::unique_ptr<World> world =
      anvil::LoadWorld(folder, resolve).value();
  ABSL_CHECK_OK(catalog.CheckSavedStates());
  const Facts facts = catalog.MakeFacts();  // After loading, which adds states.
  absl::PrintF("%d chunks, %d states\n", world->chunk_count(), facts.size());
}
