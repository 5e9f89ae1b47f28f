#include "randomtick/resources/internal/block_table.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/log/absl_check.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/block_type.h"
#include "randomtick/resources/registry.h"
#include "randomtick/world/state_id.h"

namespace randomtick {

absl::StatusOr<std::string> WriteBlockTable(const BlockRegistry& registry) {
  std::string text;
  StateId next = 0;
  for (const BlockType& block : registry.blocks()) {
    for (const StateId id : block.ids) {
      if (id != next++)
        return absl::InvalidArgumentError(
            absl::StrCat("the ids of ", block.name, " are out of order"));
    }
    absl::StrAppend(&text, absl::StripPrefix(block.name, kGameNamespace), " ",
                    block.default_combination);
    for (const auto& [key, values] : block.properties)
      absl::StrAppend(&text, " ", key, "=", absl::StrJoin(values, ","));
    text += '\n';
  }
  return text;
}

BlockRegistry ReadBlockTable(std::string_view text) {
  std::vector<BlockType> blocks;
  StateId next = 0;
  for (const std::string_view line :
       absl::StrSplit(text, absl::ByAnyChar("\r\n"), absl::SkipEmpty())) {
    const std::vector<std::string_view> words = absl::StrSplit(line, ' ');
    BlockType& block = blocks.emplace_back();
    block.name = FullBlockName(words[0]);
    ABSL_CHECK(words.size() >= 2 &&
               absl::SimpleAtoi(words[1], &block.default_combination))
        << line;
    size_t count = 1;
    for (const std::string_view word : std::span(words).subspan(2)) {
      const std::pair<std::string, std::string_view> sides =
          absl::StrSplit(word, '=');
      count *= block.properties
                   .emplace_back(BlockProperty{
                       sides.first, absl::StrSplit(sides.second, ',')})
                   .values.size();
    }
    block.ids.resize(count);
    for (StateId& id : block.ids) id = next++;
  }
  return BlockRegistry::Create(std::move(blocks)).value();
}

}  // namespace randomtick
