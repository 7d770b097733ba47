#pragma once

// Users' text as characters: how wide they are, and where lines break.

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/units/detail/text.hpp"

namespace plenum::detail {

/// In a terminal's columns, after Unicode's East Asian Width. In doubt, the wider.
inline double terminal_columns(char32_t code) {
  static constexpr auto combining =
      std::to_array<code_range>({{0x300, 0x36f}, {0x200b, 0x200d}, {0x20d0, 0x20f0}});
  static constexpr auto wide = std::to_array<code_range>({{0x1100, 0x115f},
                                                          {0x231a, 0x232a},
                                                          {0x23e9, 0x23f3},
                                                          {0x25fd, 0x27bf},
                                                          {0x2b1b, 0x2b55},
                                                          {0x2e80, 0xa4cf},
                                                          {0xa960, 0xa97f},
                                                          {0xac00, 0xd7a3},
                                                          {0xf900, 0xfaff},
                                                          {0xfe10, 0xfe19},
                                                          {0xfe30, 0xfe6f},
                                                          {0xff00, 0xff60},
                                                          {0xffe0, 0xffe6},
                                                          {0x16fe0, 0x1b2ff},
                                                          {0x1f000, 0x3ffff}});
  if (is_in(combining, code)) return 0;
  return is_in(wide, code) ? 2 : 1;
}

using character_width = double (*)(char32_t);

inline double width_of_text(std::string_view text, character_width measure) {
  double width = 0;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    width += measure(code);
    text.remove_prefix(bytes);
  }
  return width;
}

inline std::size_t columns_in(std::string_view text) {
  return static_cast<std::size_t>(width_of_text(text, terminal_columns));
}

inline std::size_t longest_word_in(std::string_view text) {
  std::size_t longest = 0;
  for (const std::string_view word : split_words(text))
    longest = (std::max)(longest, columns_in(word));
  return longest;
}

/// The longest start of `text` that fits in `width`, but at least one character.
inline std::string_view fitting_start(std::string_view text, double width,
                                      character_width measure) {
  std::size_t end = 0;
  while (end < text.size()) {
    const auto [code, bytes] = first_character(text.substr(end));
    width -= measure(code);
    if (width < 0 && end > 0) break;
    end += bytes;
  }
  return text.substr(0, end);
}

/// Printable lines, at least one. They break at spaces, or within a word that no line holds.
inline std::vector<std::string> wrapped(std::string_view text, double width,
                                        character_width measure = terminal_columns) {
  const std::string safe = printable(text);
  std::vector<std::string> lines;
  std::string_view rest = safe;
  do {
    std::string_view line = fitting_start(rest, width, measure);
    if (line.size() < rest.size()) {
      const std::size_t space = rest.rfind(' ', line.size());
      if (space != std::string_view::npos && space > rest.find_first_not_of(' '))
        line = rest.substr(0, space);
    }
    rest.remove_prefix((std::min)(rest.find_first_not_of(' ', line.size()), rest.size()));
    lines.emplace_back(line.substr(0, line.find_last_not_of(' ') + 1));
  } while (!rest.empty());
  return lines;
}

/// Text for the content or a quoted attribute of an HTML or SVG element.
inline std::string markup_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&quot;"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

}  // namespace plenum::detail
