// The way from the game's block names to Facts and RestRules. A catalog joins a
// block list, which gives each state an id, with rules that say which states
// tick and when they may rest. See docs/resources.md.

#ifndef RANDOMTICK_RESOURCES_STATE_CATALOG_H_
#define RANDOMTICK_RESOURCES_STATE_CATALOG_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/facts.h"
#include "randomtick/resources/registry.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

// What to do about blocks that no rule vouches for.
enum class UnknownBlocks : uint8_t { kRefuse, kInert };

struct CatalogOptions {
  std::filesystem::path block_list = {};  // Empty for the built-in 26.1.
  std::filesystem::path rules = {};       // Applied after the built-in rules.
  UnknownBlocks unknown_blocks = UnknownBlocks::kRefuse;
};

// A catalog never guesses whether a block ticks. Const calls are safe on any
// thread.
class StateCatalog {
 public:
  // Refuses a list that is older than the rules, or has blocks that they do not
  // vouch for, and says what to pass.
  static absl::StatusOr<StateCatalog> Load(const CatalogOptions& options = {});

  StateCatalog(StateCatalog&&) noexcept;
  StateCatalog& operator=(StateCatalog&&) noexcept;
  ~StateCatalog();

  const BlockRegistry& registry() const;
  // `id` must be below registry().state_count().
  TickFlags flags(StateId id) const;

  // Both cover the states known so far, so make them after loading a world.
  Facts MakeFacts() const;
  RestRules MakeRestRules() const;

  // The id of a state from a chunk saved at `data_version` (zero if unknown),
  // under the name that the game has since given it. A state that the registry
  // lacks is added and judged. Call CheckSavedStates() afterwards.
  StateId ResolveSaved(const BlockState& state, int data_version);

  // Refuses, by name, the added blocks that the rules cannot judge.
  absl::Status CheckSavedStates() const;

  // The names of the blocks met so far that no rule vouches for.
  const std::set<std::string>& unknown_names() const;

  // A line for each of the user's rules that is probably a mistake: it has
  // matched no state so far, or it is meant for mods and stops the game's
  // blocks.
  std::vector<std::string> Warnings() const;

 private:
  struct Contents;

  explicit StateCatalog(std::unique_ptr<Contents> contents);

  std::unique_ptr<Contents> contents_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_STATE_CATALOG_H_
