#include "randomtick/resources/internal/rest_lines.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/internal/rule_file.h"
#include "randomtick/resources/rest_rules.h"
#include "randomtick/world/state_id.h"

namespace randomtick {
namespace {

// The bit of `item`'s index in `items`, or zero if it is absent.
template <typename T>
uint64_t BitOf(const T& item, const std::vector<T>& items) {
  const auto found = std::ranges::find(items, item);
  return found == items.end() ? 0 : uint64_t{1} << (found - items.begin());
}

// Appends `item` to `items` if it is absent, and sets its bit in `bits`.
// Returns false if `items` then exceeds `limit`.
template <typename T>
bool AddItem(const T& item, size_t limit, std::vector<T>& items,
             uint64_t& bits) {
  if (!std::ranges::contains(items, item)) items.push_back(item);
  bits |= BitOf(item, items);
  return items.size() <= limit;
}

absl::Status Refuse(const Rule& rule, const auto&... cause) {
  return absl::InvalidArgumentError(absl::StrCat(rule.place, ": ", cause...));
}

// The built-in tag "occluding", under a name that no rule file can spell.
constexpr std::string_view kPrivateOccluding = "builtin:occluding";

std::string_view QualifyTag(std::string_view tag, bool builtin) {
  return builtin && tag == "occluding" ? kPrivateOccluding : tag;
}

}  // namespace

absl::StatusOr<RestLines> RestLines::Number(std::span<const Rule> rules,
                                            size_t first_user_index) {
  RestLines lines;
  std::vector<std::string_view> tags;
  std::vector<WakerText> wakers;
  for (size_t index = 0; index < rules.size(); ++index) {
    const Rule& rule = rules[index];
    const bool builtin = index < first_user_index;
    uint64_t& bits = lines.bits_.emplace_back();
    for (const std::string& tag : rule.tags) {
      if (!AddItem(QualifyTag(tag, builtin), kMaxTags, tags, bits)) {
        return Refuse(rule, tags.size(), " distinct tags exceed the limit of ",
                      kMaxTags, ", which includes the built-in ones");
      }
      // For users, "smothering" is the one tag for both grass and nylium.
      if (!builtin && tag == "smothering")
        bits |= BitOf(kPrivateOccluding, tags);
    }
    for (WakerText waker : rule.wakers) {
      waker.tag = QualifyTag(waker.tag, builtin);
      waker.tag_above = QualifyTag(waker.tag_above, builtin);
      if (!AddItem(waker, kMaxWakers, wakers, bits)) {
        return Refuse(rule, wakers.size(),
                      " distinct wakers exceed the limit of ", kMaxWakers,
                      ", which includes the built-in ones");
      }
    }
  }

  const auto get_bit = [&tags](std::string_view tag, bool builtin = false) {
    return BitOf(QualifyTag(tag, builtin), tags);
  };
  uint64_t tested = 0;
  for (const WakerText& waker : wakers) {
    const auto [x, y, z] = waker.box;
    const NumberedWaker& numbered = lines.wakers_.emplace_back(
        OffsetBox{
            {x.first, x.second}, {y.first, y.second}, {z.first, z.second}},
        get_bit(waker.tag), get_bit(waker.tag_above));
    tested |= numbered.tag | numbered.tag_above;
  }
  for (size_t index = 0; index < rules.size(); ++index) {
    const Rule& rule = rules[index];
    const bool builtin = index < first_user_index;
    for (const WakerText& waker : rule.wakers) {
      for (const std::string& tag : {waker.tag, waker.tag_above}) {
        if (!tag.empty() && get_bit(tag, builtin) == 0)
          return Refuse(rule, "no tag line says what is ", Quoted(tag));
      }
    }
    for (const std::string& tag : rule.tags) {
      if ((get_bit(tag, builtin) & tested) == 0)
        return Refuse(rule, "no rest line tests the tag ", Quoted(tag));
    }
  }
  return lines;
}

RestRules RestLines::MakeRules(std::span<const Resting> states) const {
  const auto has = [states](uint64_t tag) -> StateTest {
    if (tag == 0) return nullptr;
    return [=](StateId id) { return (states[id].tags & tag) != 0; };
  };
  uint32_t in_use = 0;
  for (const Resting& state : states) in_use |= state.wakers;

  // A state is woken by the wakers of every rule that covers it. So with a rule
  // for each waker, lines that share a waker pay for it once.
  std::vector<RestRule> rules = {
      {.covers = [states](StateId id) { return states[id].covered; }}};
  for (size_t i = 0; i < wakers_.size(); ++i) {
    if ((in_use >> i & 1) == 0) continue;
    const auto covers = [=](StateId id) {
      return (states[id].wakers >> i & 1) != 0;
    };
    Waker waker = {wakers_[i].box, has(wakers_[i].tag),
                   has(wakers_[i].tag_above)};
    // "air above" tests the resting block's own cell. A box one cell up would
    // hold no waker at the top of the world, where there is air above.
    if (!waker.test) {
      waker.test = [=](StateId id) {
        return states[id].covered ? covers(id)
                                  : states[id].tags == Resting::kEveryTag;
      };
      // With every waker in use there is one rule too many. This test rejects
      // the other covered states, so the first rule can take this waker.
      if (std::popcount(in_use) == RestRules::kMaxRules &&
          rules[0].wakers.empty()) {
        rules[0].wakers.push_back(waker);
        continue;
      }
    }
    rules.push_back({covers, {waker}});
  }
  // Parsing and Number() have refused all that Create() would, and the built-in
  // rules supply an "above" waker.
  static_assert(kMaxWakers <= RestRules::kMaxRules);
  return RestRules::Create(states.size(), rules).value();
}

}  // namespace randomtick
