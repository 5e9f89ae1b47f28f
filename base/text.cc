#include "randomtick/base/text.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "re2/re2.h"

namespace randomtick {

std::string Printable(std::string_view text) {
  // RE2 reads UTF-8, and \C is any one byte.
  static const LazyRE2 kNext = {R"(([^\p{Cc}\p{Cs}\x{FFFE}\x{FFFF}]+)|\C)"};
  std::string clean;
  for (std::string_view good; RE2::Consume(&text, *kNext, &good);)
    clean += good.empty() ? "\uFFFD" : good;
  return clean;
}

std::string EscapeMarkup(std::string_view text) {
  return absl::StrReplaceAll(Printable(text), {{"&", "&amp;"},
                                               {"<", "&lt;"},
                                               {">", "&gt;"},
                                               {"\"", "&quot;"},
                                               {"'", "&#39;"}});
}

std::string JsonString(std::string_view text) {
  return absl::StrCat(
      "\"",
      absl::StrReplaceAll(Printable(text), {{"\\", "\\\\"}, {"\"", "\\\""}}),
      "\"");
}

std::string Figure(double value) {
  const int decimals =
      value <= 0
          ? 0
          : std::clamp(2 - static_cast<int>(std::floor(std::log10(value))), 0,
                       4);
  return absl::StrFormat("%.*f", decimals, value);
}

}  // namespace randomtick
