#ifndef RANDOMTICK_RESOURCES_BLOCK_TYPE_H_
#define RANDOMTICK_RESOURCES_BLOCK_TYPE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

// The game has under 40,000 states, and the largest mod packs a few million.
inline constexpr size_t kMaxStates = size_t{1} << 23;

struct BlockProperty {
  std::string name;
  std::vector<std::string> values;
};

// A block and its states. A "combination" numbers one choice of a value for
// each property, with the last property varying fastest.
struct BlockType {
  // The game's blocks have at most 7 properties, with at most 27 values.
  static constexpr size_t kMaxProperties = 64;
  static constexpr size_t kMaxValues = 1024;

  std::string name;  // With its namespace.
  std::vector<BlockProperty> properties;
  std::vector<StateId> ids;  // By combination.
  uint32_t default_combination = 0;
  // True for one state that a world holds and the block list lacks. It has only
  // the properties that were saved.
  bool from_save = false;
  // It was saved as a bare name that stands for an unknown default state.
  bool hides_properties = false;

  // Refuses empty, repeated or too many properties and values.
  absl::StatusOr<size_t> CountCombinations() const;

  std::optional<size_t> FindProperty(std::string_view key) const;
  // The index of a property's value in `combination`.
  size_t ValueIndex(uint32_t combination, size_t property) const;
  // `combination` with one property changed, or nothing if the block has no
  // such key or value.
  std::optional<uint32_t> With(uint32_t combination, std::string_view key,
                               std::string_view value) const;
};

}  // namespace randomtick

#endif  // RANDOMTICK_RESOURCES_BLOCK_TYPE_H_
