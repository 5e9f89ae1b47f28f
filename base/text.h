// Puts users' text into other formats so that it stays text. Bytes that are not
// UTF-8, and control characters, become U+FFFD.

#ifndef RANDOMTICK_BASE_TEXT_H_
#define RANDOMTICK_BASE_TEXT_H_

#include <string>
#include <string_view>

namespace randomtick {

// For HTML and SVG, in text or in an attribute.
std::string EscapeMarkup(std::string_view text);

// With its quotes.
std::string JsonString(std::string_view text);

// For a terminal.
std::string Printable(std::string_view text);

// Three significant digits, with no exponent.
std::string Figure(double value);

}  // namespace randomtick

#endif  // RANDOMTICK_BASE_TEXT_H_
