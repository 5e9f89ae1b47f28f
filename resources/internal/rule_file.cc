#include "randomtick/resources/internal/rule_file.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/status_macros.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "randomtick/base/files.h"
#include "randomtick/resources/block_state.h"
#include "randomtick/resources/rest_rules.h"
#include "re2/re2.h"

namespace randomtick {
namespace {

using Test = RuleCondition::Test;
using Verb = Rule::Verb;

// In the order of Verb.
constexpr std::array<std::string_view, 10> kVerbs = {
    "block",   "no-block", "fluid",  "no-fluid", "never",
    "default", "tag",      "no-tag", "rest",     "no-rest"};

// Takes the next word off `line`.
std::string_view NextWord(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line = absl::StripLeadingAsciiWhitespace(line.substr(word.size()));
  return word;
}

// Fails if `count` items, named by the plural `noun`, exceed `limit`.
absl::Status CheckCount(size_t count, size_t limit, std::string_view noun) {
  if (count <= limit) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("at least ", count, " ", noun, "; the limit is ", limit));
}

absl::StatusOr<std::vector<RuleCondition>> ParseConditions(
    std::string_view text) {
  const auto take = [&](auto belongs) {
    const std::string_view taken =
        text.substr(0, std::ranges::find_if_not(text, belongs) - text.begin());
    text = absl::StripLeadingAsciiWhitespace(text.substr(taken.size()));
    return absl::AsciiStrToLower(taken);
  };
  const auto in_word = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '-';
  };
  std::vector<RuleCondition> conditions;
  while (!text.empty()) {
    const std::string_view rest = text;
    RuleCondition& condition = conditions.emplace_back();
    ABSL_RETURN_IF_ERROR(CheckCount(conditions.size(),
                                    RuleFile::kMaxItemsPerLine,
                                    "conditions on one line"));
    condition.key = take(in_word);
    const std::string sign =
        take([](char c) { return absl::StrContains("=!<>", c); });
    do {
      condition.values.push_back(take(in_word));
      ABSL_RETURN_IF_ERROR(CheckCount(condition.values.size(),
                                      RuleFile::kMaxValuesPerCondition,
                                      "values in one condition"));
    } while (take([](char c) { return c == '|'; }) == "|");
    take([](char c) { return c == ','; });

    const bool numeric =
        sign == "<" || sign == "<=" || sign == ">" || sign == ">=";
    if (condition.key.empty() || std::ranges::contains(condition.values, "") ||
        (!numeric && sign != "=" && sign != "!=")) {
      return absl::InvalidArgumentError(
          absl::StrCat("expected a condition such as age<7 or half=lower, not ",
                       Quoted(rest), " (a pattern has no spaces)"));
    }
    if (!numeric) {
      condition.test = sign == "=" ? Test::kIs : Test::kIsNot;
      std::ranges::sort(condition.values);
      continue;
    }
    int32_t bound = 0;
    if (condition.values.size() != 1 ||
        !absl::SimpleAtoi(condition.values[0], &bound)) {
      return absl::InvalidArgumentError(
          absl::StrCat(sign, " needs one whole number in ", Quoted(rest)));
    }
    condition.test = sign[0] == '<' ? Test::kBelow : Test::kAbove;
    condition.bound = int64_t{bound} + int{sign == "<="} - int{sign == ">="};
  }
  return conditions;
}

// Takes what `pattern` matches off the front of `text`, with the spaces after.
template <typename... Groups>
bool Take(std::string_view& text, const LazyRE2& pattern, Groups&... groups) {
  const bool taken = RE2::Consume(&text, *pattern, &groups...);
  text = absl::StripLeadingAsciiWhitespace(text);
  return taken;
}

// Takes "x=-1..1 y=2" off `text`.
absl::Status ParseBox(std::string_view& text, WakerText& waker) {
  static const LazyRE2 kRange = {
      R"(([xyz])\s*=\s*([-+]?\d+)(?:\s*\.\.\s*([-+]?\d+))?\b\s*,?)"};
  std::string given;
  char axis = 0;
  int min = 0;
  for (std::optional<int> last; Take(text, kRange, axis, min, last);) {
    const int max = last.value_or(min);
    if (given.contains(axis)) {
      return absl::InvalidArgumentError(
          absl::StrFormat("a box gives %c twice", axis));
    }
    if (min > max || min < -RestRules::kMaxOffset ||
        max > RestRules::kMaxOffset) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "a box's offsets rise from -%1$d to %1$d at most, not from %2$d to "
          "%3$d",
          RestRules::kMaxOffset, min, max));
    }
    given += axis;
    waker.box[axis - 'x'] = {min, max};
  }
  if (!given.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "expected a box such as x=-1..1 y=1 after \"at\", not ", Quoted(text)));
}

// Parses what follows "until", in lower case.
absl::StatusOr<std::vector<WakerText>> ParseWakers(std::string_view text) {
  static const LazyRE2 kAbove = {R"((\w+)\s+above\b)"};
  static const LazyRE2 kInBox = {R"((\w+)(?:\s+under\s+(\w+))?\s+at\b)"};
  static const LazyRE2 kOr = {R"(or\b)"};
  std::vector<WakerText> wakers;
  do {
    WakerText& waker = wakers.emplace_back();
    ABSL_RETURN_IF_ERROR(CheckCount(wakers.size(), RuleFile::kMaxItemsPerLine,
                                    "wakers on one line"));
    if (Take(text, kAbove, waker.tag_above)) continue;
    if (!Take(text, kInBox, waker.tag, waker.tag_above)) {
      return absl::InvalidArgumentError(
          absl::StrCat("expected a waker such as \"air above\" or \"fuel at "
                       "x=-1..1 y=1\", not ",
                       Quoted(text)));
    }
    ABSL_RETURN_IF_ERROR(ParseBox(text, waker));
  } while (Take(text, kOr));
  if (text.empty()) return wakers;
  return absl::InvalidArgumentError(absl::StrCat(
      "expected \"or\" or the end of the line, not ", Quoted(text)));
}

absl::Status ParseRule(std::string_view verb, std::string_view line,
                       Rule& rule) {
  const auto known = std::ranges::find(kVerbs, verb);
  if (known == kVerbs.end()) {
    return absl::InvalidArgumentError(
        absl::StrCat("a line starts with ", absl::StrJoin(kVerbs, ", "),
                     ", requires or older-list, not ", Quoted(verb)));
  }
  rule.verb = static_cast<Verb>(known - kVerbs.begin());
  if (rule.verb == Verb::kTag || rule.verb == Verb::kNoTag) {
    static const LazyRE2 kTags = {R"((\w+(?:\|\w+)*)\s)"};
    std::string_view tags;
    if (!Take(line, kTags, tags)) {
      return absl::InvalidArgumentError(
          absl::StrCat("expected tags, then a pattern, as in: ", verb,
                       " fuel|bright mymod:lamp"));
    }
    ABSL_RETURN_IF_ERROR(CheckCount(std::ranges::count(tags, '|') + 1,
                                    RuleFile::kMaxItemsPerLine,
                                    "tags on one line"));
    rule.tags = absl::StrSplit(absl::AsciiStrToLower(tags), '|');
  }
  if (rule.verb == Verb::kRest) {
    std::string_view tail = line;
    NextWord(tail);  // The pattern may itself be "until".
    while (!tail.empty()) {
      const size_t offset = line.size() - tail.size();
      if (!absl::EqualsIgnoreCase(NextWord(tail), "until")) continue;
      ABSL_ASSIGN_OR_RETURN(rule.wakers,
                            ParseWakers(absl::AsciiStrToLower(tail)));
      line = absl::StripTrailingAsciiWhitespace(line.substr(0, offset));
      break;
    }
  }
  rule.pattern = NextWord(line);
  if (rule.pattern.empty())
    return absl::InvalidArgumentError(
        absl::StrCat("a pattern must follow ", Quoted(verb)));
  // As a regular expression this would be valid, and match nothing.
  if (rule.pattern.find('=', rule.pattern.find('[')) != std::string::npos) {
    return absl::InvalidArgumentError(
        "conditions follow the pattern after a space, without brackets: wheat "
        "age=7");
  }
  ABSL_ASSIGN_OR_RETURN(rule.conditions, ParseConditions(line));
  const auto is_one_value = [](const RuleCondition& c) {
    return c.test == Test::kIs && c.values.size() == 1;
  };
  if (rule.verb == Verb::kDefault &&
      (rule.conditions.empty() ||
       !std::ranges::all_of(rule.conditions, is_one_value))) {
    return absl::InvalidArgumentError(
        "default takes a pattern, then key=value pairs");
  }
  return absl::OkStatus();
}

absl::Status ParseLine(std::string_view line, const std::string& place,
                       RuleFile& file, size_t& value_count) {
  if (line.contains('\0'))
    return absl::InvalidArgumentError(
        "this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
  line = absl::StripAsciiWhitespace(line.substr(0, line.find('#')));
  if (line.empty()) return absl::OkStatus();
  if (!std::ranges::all_of(
          line, [](char c) { return absl::ascii_isprint(c) || c == '\t'; })) {
    return absl::InvalidArgumentError(
        absl::StrCat("a rule is plain ASCII; look for a no-break space or a "
                     "typographic sign in \"",
                     absl::CHexEscape(line.substr(0, 200)), "\""));
  }
  const std::string verb = absl::AsciiStrToLower(NextWord(line));
  if (verb == "older-list") {
    file.allows_older_list = true;
    return line.empty() ? absl::OkStatus()
                        : absl::InvalidArgumentError(
                              "older-list stands alone on its line");
  }
  if (verb == "requires") {
    while (!line.empty()) {
      file.required_blocks.push_back(FullBlockName(NextWord(line)));
      ABSL_RETURN_IF_ERROR(CheckCount(file.required_blocks.size(),
                                      RuleFile::kMaxRequiredBlocks,
                                      "required names"));
    }
    return absl::OkStatus();
  }
  ABSL_RETURN_IF_ERROR(
      CheckCount(file.rules.size() + 1, RuleFile::kMaxRules, "rules"));
  file.rules.emplace_back().place = place;
  ABSL_RETURN_IF_ERROR(ParseRule(verb, line, file.rules.back()));
  for (const RuleCondition& condition : file.rules.back().conditions)
    value_count += condition.values.size();
  return CheckCount(value_count, RuleFile::kMaxValues,
                    "values in the file's conditions");
}

}  // namespace

bool RuleCondition::Holds(std::string_view value) const {
  if (test == Test::kIs || test == Test::kIsNot)
    return std::ranges::binary_search(values, value, std::less<>()) ==
           (test == Test::kIs);
  int64_t number = 0;
  return absl::SimpleAtoi(value, &number) &&
         (test == Test::kBelow ? number < bound : number > bound);
}

std::string_view Rule::VerbName() const {
  return kVerbs[std::to_underlying(verb)];
}

absl::StatusOr<RuleFile> RuleFile::Parse(std::string_view text,
                                         std::string_view file_name) {
  const std::string lines = absl::StrReplaceAll(
      absl::StripPrefix(text, "\xEF\xBB\xBF"), {{"\r\n", "\n"}, {"\r", "\n"}});
  RuleFile file;
  size_t value_count = 0;
  int number = 0;
  for (const std::string_view line : absl::StrSplit(lines, '\n')) {
    const std::string place = absl::StrCat(file_name, ":", ++number);
    const absl::Status status = ParseLine(line, place, file, value_count);
    if (!status.ok()) return ErrorIn(place, status);
  }
  return file;
}

std::string NamePattern(std::string_view name) {
  // RE2::QuoteMeta() would leave spaces and # to end the pattern or the line.
  std::string pattern;
  for (const unsigned char c : name) {
    if (absl::ascii_isalnum(c) || std::string_view("_-/:").contains(c)) {
      pattern += static_cast<char>(c);
    } else {
      pattern += c == '.' ? "\\." : absl::StrFormat("\\x%02x", c);
    }
  }
  return pattern;
}

}  // namespace randomtick
