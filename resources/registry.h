#ifndef RANDOMTICK_RESOURCES_REGISTRY_H_
#define RANDOMTICK_RESOURCES_REGISTRY_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/block_type.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

// State ids to names and properties, and back. Ids run from 0 without gaps.
// Look-ups are O(properties); const calls are safe on any thread.
class BlockRegistry {
 public:
  // Refuses repeated names, and ids that repeat or leave a gap.
  static absl::StatusOr<BlockRegistry> Create(std::vector<BlockType> blocks);

  size_t state_count() const { return states_.size(); }
  std::span<const BlockType> blocks() const { return blocks_; }

  // `id` must be below state_count().
  const BlockType& block_of(StateId id) const {
    return blocks_[states_[id].block];
  }
  BlockState StateOf(StateId id) const;

  // Whether the block list has this name, which must have its namespace.
  bool Has(std::string_view name) const {
    return blocks_by_name_.contains(name);
  }

  // The id of `oak_leaves[distance=3]`. Properties left out take the block's
  // default; an unknown block, key or value is an error.
  absl::StatusOr<StateId> Parse(std::string_view text) const;

  // The id of a state from a saved world, read as the game would: keys and
  // values that the block has lost are ignored. A block that the registry lacks
  // is added, as a new last block with this one state.
  // With `bare_means_default`, as from 26.3, a name alone may hide properties.
  StateId FindOrAdd(const BlockState& state, bool bare_means_default = false);

 private:
  struct Owner {
    uint32_t block;
    uint32_t combination;
  };

  BlockRegistry() = default;

  std::vector<BlockType> blocks_;
  std::vector<Owner> states_;  // By id.
  absl::flat_hash_map<std::string, uint32_t> blocks_by_name_;
  // The states that FindOrAdd() added, by their text and whether it hides
  // properties. Abseil's maps do not promise to survive a failed allocation.
  std::map<std::pair<std::string, bool>, StateId> added_;
};

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_REGISTRY_H_
