#include "randomtick/base/table.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "randomtick/base/text.h"

namespace randomtick {

std::string Table::ToMarkdown() const {
  std::vector<std::vector<std::string>> lines = {header, header};
  lines.insert(lines.end(), rows.begin(), rows.end());
  std::vector<int> widths(header.size(), 3);
  for (std::vector<std::string>& line : lines) {
    for (size_t i = 0; i < line.size(); ++i) {
      line[i] = absl::StrReplaceAll(
          Printable(line[i]),
          {{"\\", "\\\\"}, {"|", "\\|"}, {"<", "\\<"}, {"[", "\\["}});
      widths[i] = std::max(widths[i], static_cast<int>(line[i].size()));
    }
  }
  for (size_t i = 0; i < widths.size(); ++i)
    lines[1][i] =
        std::string(widths[i] - 1, '-') + (i < text_columns ? '-' : ':');
  std::string text = absl::StrCat("### ", Printable(title), "\n\n");
  for (const std::vector<std::string>& line : lines) {
    for (size_t i = 0; i < line.size(); ++i)
      absl::StrAppendFormat(&text, "| %*s ",
                            i < text_columns ? -widths[i] : widths[i], line[i]);
    text += "|\n";
  }
  return text + "\n";
}

std::string Table::ToHtml() const {
  std::string html = absl::StrCat("<h3>", EscapeMarkup(title),
                                  "</h3>\n<div class=\"scroll\"><table>\n");
  const auto add_row = [&](std::string_view tag,
                           const std::vector<std::string>& cells) {
    html += "<tr>";
    for (size_t i = 0; i < cells.size(); ++i) {
      absl::StrAppend(&html, "<", tag,
                      i < text_columns ? ">" : " class=\"figure\">",
                      EscapeMarkup(cells[i]), "</", tag, ">");
    }
    html += "</tr>\n";
  };
  add_row("th", header);
  for (const std::vector<std::string>& row : rows) add_row("td", row);
  return html + "</table></div>\n";
}

}  // namespace randomtick
