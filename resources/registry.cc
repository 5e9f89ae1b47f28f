#include "randomtick/resources/registry.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/block_type.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

absl::StatusOr<BlockRegistry> BlockRegistry::Create(
    std::vector<BlockType> blocks) {
  constexpr uint32_t kNobody = ~uint32_t{0};
  size_t total = 0;
  for (const BlockType& block : blocks) total += block.ids.size();
  if (total == 0) return absl::InvalidArgumentError("the list has no blocks");
  if (total > kMaxStates)
    return absl::ResourceExhaustedError(
        absl::StrCat("more than ", kMaxStates, " states"));

  BlockRegistry registry;
  registry.states_.resize(total, {kNobody, 0});
  registry.blocks_by_name_.reserve(blocks.size());
  for (uint32_t index = 0; index < blocks.size(); ++index) {
    const BlockType& block = blocks[index];
    const auto error = [&](const auto&... cause) {
      return absl::InvalidArgumentError(
          absl::StrCat("block ", Quoted(block.name), ": ", cause...));
    };
    const absl::StatusOr<size_t> count = block.CountCombinations();
    if (!count.ok()) return error(count.status().message());
    if (*count != block.ids.size())
      return error("its properties make ", *count, " states, not ",
                   block.ids.size());
    if (block.default_combination >= *count)
      return error("its default is not one of its states");
    if (!registry.blocks_by_name_.emplace(block.name, index).second)
      return error("listed twice");
    for (uint32_t combination = 0; combination < *count; ++combination) {
      const StateId id = block.ids[combination];
      if (id >= total)
        return error("id ", id, " leaves a gap: the list has only ", total,
                     " states");
      if (registry.states_[id].block != kNobody)
        return error("id ", id, " is used twice");
      registry.states_[id] = {index, combination};
    }
  }
  registry.blocks_ = std::move(blocks);
  return registry;
}

BlockState BlockRegistry::StateOf(StateId id) const {
  const BlockType& block = block_of(id);
  BlockState state = {block.name, {}};
  for (size_t i = 0; i < block.properties.size(); ++i) {
    const auto& [key, values] = block.properties[i];
    state.properties.emplace(
        key, values[block.ValueIndex(states_[id].combination, i)]);
  }
  return state;
}

absl::StatusOr<StateId> BlockRegistry::Parse(std::string_view text) const {
  ABSL_ASSIGN_OR_RETURN(const BlockState state, BlockState::Parse(text));
  const auto found = blocks_by_name_.find(state.name);
  if (found == blocks_by_name_.end()) {
    for (const bool hides_properties : {true, false}) {
      const auto added =
          added_.find(std::pair(state.ToString(), hides_properties));
      if (added != added_.end()) return added->second;
    }
    return absl::NotFoundError(
        absl::StrCat("no block is named ", Quoted(state.name)));
  }
  const BlockType& block = blocks_[found->second];
  uint32_t combination = block.default_combination;
  for (const auto& [key, value] : state.properties) {
    const std::optional<size_t> property = block.FindProperty(key);
    if (!property.has_value())
      return absl::NotFoundError(
          absl::StrCat(block.name, " has no property ", Quoted(key)));
    const std::optional<uint32_t> changed = block.With(combination, key, value);
    if (!changed.has_value()) {
      return absl::NotFoundError(
          absl::StrCat(key, " of ", block.name, " is one of ",
                       absl::StrJoin(block.properties[*property].values, ", "),
                       "; not ", Quoted(value)));
    }
    combination = *changed;
  }
  return block.ids[combination];
}

StateId BlockRegistry::FindOrAdd(const BlockState& state,
                                 bool bare_means_default) {
  if (const auto found = blocks_by_name_.find(state.name);
      found != blocks_by_name_.end()) {
    const BlockType& block = blocks_[found->second];
    uint32_t combination = block.default_combination;
    for (const auto& [key, value] : state.properties)
      combination = block.With(combination, key, value).value_or(combination);
    return block.ids[combination];
  }
  const bool hides_properties = bare_means_default && state.properties.empty();
  std::pair key(state.ToString(), hides_properties);
  if (const auto found = added_.find(key); found != added_.end())
    return found->second;

  const auto id = static_cast<StateId>(states_.size());
  BlockType block = {.name = state.name,
                     .properties = {},
                     .ids = {id},
                     .from_save = true,
                     .hides_properties = hides_properties};
  for (const auto& [name, value] : state.properties)
    block.properties.push_back({name, {value}});
  // If an allocation fails, the registry is left as it was.
  absl::Cleanup undo = [this, id, count = blocks_.size()] {
    states_.resize(id);
    blocks_.resize(count);
  };
  states_.push_back({static_cast<uint32_t>(blocks_.size()), 0});
  blocks_.push_back(std::move(block));
  added_.emplace(std::move(key), id);
  std::move(undo).Cancel();
  return id;
}

}  // namespace randomtick
