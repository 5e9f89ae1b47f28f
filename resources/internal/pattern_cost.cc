#include "randomtick/resources/internal/pattern_cost.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/strings/strip.h"
#include "re2/re2.h"

namespace randomtick {
namespace {

// Keeps the number of RE2's syntax nodes below the size.
constexpr int64_t kOperatorSize = 4;
// RE2 takes up to 30 ms to case-fold a class such as \p{Any}, even for Latin-1.
constexpr int64_t kUnicodeClassSize = 100'000;
// About the byte ranges in a class such as \pL, and in one such as \w.
constexpr int64_t kUnicodeRangeCount = 8;
constexpr int64_t kPerlRangeCount = 3;
// About the number of characters that names use.
constexpr int64_t kClassPrefixCount = 64;
// A branch is open if at least this many prefixes can reach it.
constexpr int64_t kOpenPrefixCount = 256;

class CostScanner {
 public:
  explicit CostScanner(std::string_view pattern) : text_(pattern) {}

  PatternCost Scan() {
    while (!text_.empty() && !IsOverLimit()) ScanToken();
    return {now_.size, now_.open_branches, now_.branches, max_depth_};
  }

 private:
  // The running totals at one position in the pattern.
  struct Totals {
    int64_t size = 0;
    int64_t branches = 0;
    int64_t open_branches = 0;
    // The strings that can lead to the position, up to kOpenPrefixCount.
    int64_t prefix_count = 1;
  };
  struct Group {
    Totals start;
    int64_t exit_prefix_count = 0;  // Of the alternatives already scanned.
  };

  bool IsOverLimit() const { return now_.size > PatternCost::kMaxSize; }

  // Removes and returns the next `length` characters, or all that remain.
  std::string_view Consume(size_t length) {
    const std::string_view consumed = text_.substr(0, length);
    text_.remove_prefix(consumed.size());
    return consumed;
  }

  void SetPrefixCount(int64_t count) {
    now_.prefix_count = std::min(count, kOpenPrefixCount);
  }

  void AddBranches(int64_t count) {
    now_.size += count * kOperatorSize;
    now_.branches += count;
    if (now_.prefix_count == kOpenPrefixCount) now_.open_branches += count;
  }

  void AddLiteral() {
    operand_ = now_;
    ++now_.size;
  }

  void AddClass(int64_t range_count, int64_t extra_size = 0) {
    operand_ = now_;
    now_.size += extra_size;
    AddBranches(range_count);
    SetPrefixCount(now_.prefix_count * kClassPrefixCount);
  }

  // Replaces the last operand with `count` copies, whose branches are all open.
  void AddRepetition(int64_t count) {
    SetPrefixCount(kOpenPrefixCount);
    AddBranches(1);
    const int64_t branches = count * (now_.branches - operand_.branches);
    now_.size = operand_.size + count * (now_.size - operand_.size);
    now_.branches = operand_.branches + branches;
    now_.open_branches = operand_.open_branches + branches;
  }

  void ScanToken() {
    switch (Consume(1)[0]) {
      case '(':
        return ScanGroupStart();
      case ')':
        if (groups_.size() == 1) return;
        operand_ = groups_.back().start;
        SetPrefixCount(now_.prefix_count + groups_.back().exit_prefix_count);
        return groups_.pop_back();
      case '|':
        groups_.back().exit_prefix_count += now_.prefix_count;
        SetPrefixCount(groups_.back().start.prefix_count);
        return AddBranches(1);
      case '?':
        SetPrefixCount(now_.prefix_count + operand_.prefix_count);
        return AddBranches(1);
      case '*':
      case '+':
        return AddRepetition(1);
      case '{':
        return ScanRepetition();
      case '^':
      case '$':
        operand_ = now_;
        return AddBranches(1);
      case '.':
        return AddClass(1);
      case '[':
        return ScanClass();
      case '\\':
        return ScanEscape();
      default:
        return AddLiteral();
    }
  }

  void ScanGroupStart() {
    // Even an empty group compiles to instructions that consume no input.
    AddBranches(1);
    if (text_.starts_with('?')) {
      // "(?i)" is no group: a repetition after it takes the operand before it.
      const size_t end = std::min(text_.find_first_of(":>)"), text_.size());
      if (Consume(end + 1).ends_with(')')) return;
    }
    max_depth_ = std::max<int64_t>(max_depth_, groups_.size());
    groups_.push_back({now_});
  }

  void ScanRepetition() {
    // RE2 reads a brace as a literal unless it has this form.
    static const LazyRE2 kBounds = {
        R"((0|[1-9]\d{0,8})(?:,(0|[1-9]\d{0,8})?)?\})"};
    // A bounded copy of the text keeps each search O(1).
    std::string_view bounds = text_.substr(0, 20);
    int64_t min = 0;
    std::optional<int64_t> max;
    if (!RE2::Consume(&bounds, *kBounds, &min, &max)) return AddLiteral();
    Consume(bounds.data() - text_.data());
    AddRepetition(std::max({int64_t{1}, min, max.value_or(0)}));
  }

  void ScanEscape() {
    static const LazyRE2 kUnicodeClass = {R"([pP](?:\{\^?\w*\}|.))"};
    static const LazyRE2 kClassOrAssertion = {"[dDsSwWCAzbB]"};
    if (absl::ConsumePrefix(&text_, "Q")) {
      const size_t length = Consume(text_.find("\\E")).size();
      for (size_t i = 0; i < length; ++i) AddLiteral();
      Consume(2);
    } else if (RE2::Consume(&text_, *kUnicodeClass)) {
      AddClass(kUnicodeRangeCount, kUnicodeClassSize);
    } else if (RE2::Consume(&text_, *kClassOrAssertion)) {
      AddClass(kPerlRangeCount);
    } else {
      Consume(text_.starts_with("x{") ? text_.find('}') : 0);
      Consume(1);
      AddLiteral();
    }
  }

  // Splits the items as RE2 does, so that both end the class at the same "]".
  void ScanClass() {
    static const LazyRE2 kUnicodeClass = {R"(\\[pP](?:\{\^?\w*\}|.))"};
    static const LazyRE2 kPerlClass = {R"(\\[dDsSwW])"};
    static const LazyRE2 kRange = {
        R"((?:\\x\{\w*\}|\\x..|\\[0-7]{1,3}|\\.|.))"
        R"((?:-(?:\\x\{\w*\}|\\x..|\\[0-7]{1,3}|\\.|[^\]]))?)"};
    absl::ConsumePrefix(&text_, "^");
    int64_t range_count = 0;
    int64_t extra_size = 0;
    do {
      if (text_.starts_with("[:")) {
        // RE2 searches the rest of the pattern for the end of [:alpha:].
        const size_t end = text_.find(":]", 2);
        extra_size += std::ssize(text_.substr(0, end));
        if (end != std::string_view::npos) {
          Consume(end + 2);
          range_count += kPerlRangeCount;
          continue;
        }
      }
      if (RE2::Consume(&text_, *kUnicodeClass)) {
        range_count += kUnicodeRangeCount;
        extra_size += kUnicodeClassSize;
      } else if (RE2::Consume(&text_, *kPerlClass)) {
        range_count += kPerlRangeCount;
      } else if (const size_t length = text_.size();
                 RE2::Consume(&text_, *kRange)) {
        ++range_count;
        // Wide ranges, which are slow to case-fold, need long escapes.
        extra_size += static_cast<int64_t>(length - text_.size());
      } else {
        break;
      }
    } while (range_count * kOperatorSize + extra_size <=
                 PatternCost::kMaxSize &&
             !absl::ConsumePrefix(&text_, "]"));
    AddClass(range_count, extra_size);
  }

  std::string_view text_;  // The part not yet scanned.
  Totals now_;
  Totals operand_;  // At the start of what a repetition would apply to.
  std::vector<Group> groups_ = {Group()};
  int64_t max_depth_ = 0;
};

}  // namespace

PatternCost EstimatePatternCost(std::string_view pattern) {
  return CostScanner(pattern).Scan();
}

}  // namespace randomtick
