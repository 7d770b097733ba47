#pragma once

// Taking numbers and pieces off the front of a text.

#include <cstdint>
#include <optional>
#include <string_view>

#include "plenum/units/detail/double_from_chars.hpp"
#include "plenum/units/detail/text.hpp"

namespace plenum::detail {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

/// `trim` for the cells of a row, few of which have any blanks.
constexpr std::string_view trim_blanks(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr bool take(std::string_view& text, char mark) {
  if (!text.starts_with(mark)) return false;
  text.remove_prefix(1);
  return true;
}

/// The text before the first `mark`, or all of it. The mark is dropped.
constexpr std::string_view take_until(std::string_view& text, char mark) {
  const std::string_view piece = text.substr(0, text.find(mark));
  text.remove_prefix((std::min)(text.size(), piece.size() + 1));
  return piece;
}

/// Whether `word` is one of the blank-separated `words`.
constexpr bool is_among(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (equal_ignoring_case(word, take_until(words, ' '))) return true;
  }
  return false;
}

template <class Predicate>
constexpr std::string_view take_while(std::string_view& text, Predicate holds) {
  std::size_t size = 0;
  while (size < text.size() && holds(text[size])) ++size;
  const std::string_view piece(text.data(), size);
  text.remove_prefix(size);
  return piece;
}

/// The number that `text` spells in digits alone, or -1. A fast path for the usual cell.
constexpr std::int64_t digits_value(std::string_view text) {
  if (text.empty() || text.size() > 15) return -1;
  std::int64_t value = 0;
  for (const char c : text) {
    if (!is_digit(c)) return -1;
    value = 10 * value + (c - '0');
  }
  return value;
}

/// The same for the two characters from `at`, which must exist.
constexpr int two_digits(std::string_view text, std::size_t at) {
  const bool digits = is_digit(text[at]) && is_digit(text[at + 1]);
  return digits ? 10 * (text[at] - '0') + (text[at + 1] - '0') : -1;
}

/// The seconds in exactly HH:MM:SS with HH under 24, or -1.
constexpr int clock_seconds(std::string_view text) {
  if (text.size() != 8) return -1;
  const auto byte = [&](std::size_t i) {
    return std::uint64_t{static_cast<unsigned char>(text[i])} << (8 * i);
  };
  // All eight characters at once, each less its own in "00:00:00".
  const std::uint64_t digits =
      (byte(0) | byte(1) | byte(2) | byte(3) | byte(4) | byte(5) | byte(6) | byte(7)) ^
      0x30303a30303a3030U;
  // Adding 0x76 sets the top bit of a byte over 9, and 0x7f that of any but zero.
  if (((digits | (digits + 0x76767f76767f7676U)) & 0x8080808080808080U) != 0) return -1;
  const std::uint64_t pairs = 10 * digits + (digits >> 8U);
  const std::uint64_t hours = pairs & 0xffU;
  const std::uint64_t minutes = pairs >> 24U & 0xffU;
  const std::uint64_t seconds = pairs >> 48U & 0xffU;
  if (hours > 23 || minutes > 59 || seconds > 59) return -1;
  return static_cast<int>(3600 * hours + 60 * minutes + seconds);
}

/// One to 15 digits, which a double holds exactly.
constexpr std::optional<std::int64_t> take_whole(std::string_view& text) {
  std::int64_t value = 0;
  std::size_t size = 0;
  for (; size < text.size() && is_digit(text[size]); ++size) {
    if (size == 15) return std::nullopt;
    value = 10 * value + (text[size] - '0');
  }
  if (size == 0) return std::nullopt;
  text.remove_prefix(size);
  return value;
}

/// Digits with an optional decimal point: no sign, exponent, "nan" or "inf".
inline std::optional<double> take_decimal(std::string_view& text) {
  const char* const first = text.data();
  const auto whole = take_whole(text);
  if (!whole) return std::nullopt;
  auto value = static_cast<double>(*whole);
  if (take(text, '.')) {
    take_while(text, is_digit);
    double_from_chars(first, text.data(), value);
  }
  return value;
}

/// A whole text as a decimal number, which may be negative.
inline std::optional<double> parse_decimal(std::string_view text) {
  const double sign = take(text, '-') ? -1 : 1;
  const auto value = take_decimal(text);
  if (!value || !text.empty()) return std::nullopt;
  return sign * *value;
}

}  // namespace plenum::detail
