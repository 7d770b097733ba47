#pragma once

// Small string_view tools for the readers. ASCII only, so that no locale changes a result.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/units/detail/printable.hpp"

namespace plenum::detail {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

constexpr std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

/// The non-empty runs between separators.
inline std::vector<std::string_view> split_words(std::string_view text,
                                                 std::string_view separators = " ") {
  std::vector<std::string_view> words;
  std::size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const std::size_t end = text.find_first_of(separators, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return words;
}

/// The pieces of `text`, with each `mark` as a piece of its own.
inline std::vector<std::string_view> split_keeping(std::string_view text, char mark) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, std::max<std::size_t>(1, text.find(mark))));
    text.remove_prefix(pieces.back().size());
  }
  return pieces;
}

}  // namespace plenum::detail
