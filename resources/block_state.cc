#include "randomtick/resources/block_state.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace randomtick {
namespace {

bool IsWord(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("_-./:+", c);
  });
}

}  // namespace

absl::StatusOr<BlockState> BlockState::Parse(std::string_view text) {
  const auto error = [text](std::string_view cause) {
    return absl::InvalidArgumentError(
        absl::StrCat("block state ", Quoted(text), ": ", cause));
  };
  const std::string lower =
      absl::AsciiStrToLower(absl::StripAsciiWhitespace(text));
  const size_t bracket = lower.find('[');
  const std::string_view name =
      absl::StripAsciiWhitespace(std::string_view(lower).substr(0, bracket));
  if (!IsWord(name))
    return error("expected a name such as oak_leaves or mymod:berry_bush");
  BlockState state = {FullBlockName(name), {}};
  if (bracket == std::string::npos) return state;

  std::string_view list = std::string_view(lower).substr(bracket + 1);
  if (!absl::ConsumeSuffix(&list, "]")) return error("expected ] at the end");
  for (const std::string_view item :
       absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    const std::pair<std::string_view, std::string_view> sides =
        absl::StrSplit(item, absl::MaxSplits('=', 1));
    const std::string_view key = absl::StripAsciiWhitespace(sides.first);
    const std::string_view value = absl::StripAsciiWhitespace(sides.second);
    if (!IsWord(key) || !IsWord(value))
      return error(absl::StrCat("expected key=value, not ", Quoted(item)));
    if (!state.properties.emplace(key, value).second)
      return error(absl::StrCat(Quoted(key), " is given twice"));
  }
  return state;
}

std::string BlockState::ToString() const {
  if (properties.empty()) return name;
  return absl::StrCat(
      name, "[", absl::StrJoin(properties, ",", absl::PairFormatter("=")), "]");
}

std::string FullBlockName(std::string_view name) {
  return absl::AsciiStrToLower(
      absl::StrCat(absl::StrContains(name, ':') ? "" : kGameNamespace, name));
}

std::string Quoted(std::string_view text) {
  constexpr size_t kMaxShown = 200;
  return absl::StrCat("\"", absl::Utf8SafeCHexEscape(text.substr(0, kMaxShown)),
                      text.size() > kMaxShown ? "..." : "", "\"");
}

}  // namespace randomtick
