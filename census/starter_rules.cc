#include "randomtick/census/starter_rules.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "randomtick/base/text.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/internal/rule_file.h"
#include "randomtick/resources/state_catalog.h"
#include "randomtick/world/state_id.h"

namespace randomtick::census {

std::string StarterRules(const StateCatalog& catalog,
                         std::span<const uint64_t> uses) {
  struct Block {
    uint64_t count = 0;
    std::map<std::string, std::set<std::string>> properties;
  };
  std::map<std::string, Block> by_name;
  for (StateId id = 0; id < uses.size(); ++id) {
    if (uses[id] == 0) continue;
    const BlockState state = catalog.registry().StateOf(id);
    if (!catalog.unknown_names().contains(state.name)) continue;
    Block& block = by_name[state.name];
    block.count += uses[id];
    for (const auto& [key, value] : state.properties)
      block.properties[key].insert(value);
  }
  std::vector<std::pair<std::string, Block>> blocks(std::from_range, by_name);
  std::ranges::stable_sort(blocks, std::greater(), [](const auto& entry) {
    return entry.second.count;
  });

  std::string text =
      "# The blocks of this world that no rule vouches for, commonest first, "
      "with\n"
      "# their counts and properties. For one that ticks, change \"never\" to "
      "\"block\",\n"
      "# and put any conditions, such as age<7, before the #. Then pass "
      "--rules=FILE.\n";
  for (const auto& [name, block] : blocks) {
    std::string note = absl::StrCat(block.count);
    for (const auto& [key, values] : block.properties)
      absl::StrAppend(&note, " ", key, "=", absl::StrJoin(values, "|"));
    absl::StrAppendFormat(&text, "never %-48s # %s\n", NamePattern(name),
                          Printable(note));
  }
  return text;
}

}  // namespace randomtick::census
