#include "randomtick/resources/block_type.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/resources/block_state.h"

namespace randomtick {
namespace {

size_t Stride(const BlockType& block, size_t property) {
  size_t stride = 1;
  for (size_t later = property + 1; later < block.properties.size(); ++later)
    stride *= block.properties[later].values.size();
  return stride;
}

}  // namespace

absl::StatusOr<size_t> BlockType::CountCombinations() const {
  if (properties.size() > kMaxProperties) {
    return absl::ResourceExhaustedError(
        absl::StrCat("more than ", kMaxProperties, " properties"));
  }
  size_t count = 1;
  for (size_t i = 0; i < properties.size(); ++i) {
    const auto& [key, values] = properties[i];
    if (values.empty() || values.size() > kMaxValues) {
      return absl::InvalidArgumentError(absl::StrCat(
          "property ", Quoted(key), " must have 1 to ", kMaxValues, " values"));
    }
    if (FindProperty(key) != i ||
        absl::flat_hash_set<std::string_view>(values.begin(), values.end())
                .size() != values.size()) {
      return absl::InvalidArgumentError(absl::StrCat(
          "property ", Quoted(key), " or one of its values is listed twice"));
    }
    count *= values.size();
    if (count > kMaxStates)
      return absl::ResourceExhaustedError(
          absl::StrCat("more than ", kMaxStates, " states"));
  }
  return count;
}

std::optional<size_t> BlockType::FindProperty(std::string_view key) const {
  const auto found = std::ranges::find(properties, key, &BlockProperty::name);
  if (found == properties.end()) return std::nullopt;
  return found - properties.begin();
}

size_t BlockType::ValueIndex(uint32_t combination, size_t property) const {
  return combination / Stride(*this, property) %
         properties[property].values.size();
}

std::optional<uint32_t> BlockType::With(uint32_t combination,
                                        std::string_view key,
                                        std::string_view value) const {
  const std::optional<size_t> property = FindProperty(key);
  if (!property.has_value()) return std::nullopt;
  const std::vector<std::string>& values = properties[*property].values;
  const auto found = std::ranges::find(values, value);
  if (found == values.end()) return std::nullopt;
  const size_t stride = Stride(*this, *property);
  return combination + (found - values.begin()) * stride -
         combination / stride % values.size() * stride;
}

}  // namespace randomtick
