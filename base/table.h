#ifndef RANDOMTICK_BASE_TABLE_H_
#define RANDOMTICK_BASE_TABLE_H_

#include <cstddef>
#include <string>
#include <vector>

namespace randomtick {

// Rows of text under a title, for a terminal or a page.
struct Table {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  size_t text_columns = 1;  // The later ones hold figures, and align right.

  std::string ToMarkdown() const;
  std::string ToHtml() const;
};

}  // namespace randomtick

#endif  // RANDOMTICK_BASE_TABLE_H_
