#pragma once

// Numbers as people type them: "1.5", "1,5", "1e6", "1,500,000", "1 500", "1_500".

#include <algorithm>
#include <string>
#include <string_view>

#include "plenum/units/detail/double_from_chars.hpp"
#include "plenum/units/detail/text.hpp"

namespace plenum::detail {

struct typed_number {
  double value = 0;
  std::string_view rest;
  const char* problem = nullptr;
};

/// How to take the one separator of "1,500" or "1.500", which may group digits or start decimals.
enum class number_style {
  measure,  ///< A point starts decimals; a comma is ambiguous.
  price,    ///< A point starts decimals; a comma groups.
  sum       ///< A comma groups; a point is ambiguous, since sums have no third decimal.
};

constexpr bool is_group_of_three(std::string_view text) {
  return text.size() >= 3 && std::ranges::all_of(text.substr(0, 3), is_digit) &&
         (text.size() == 3 || !is_digit(text[3]));
}

/// The length of the digits and separators that open `text`.
constexpr std::size_t mantissa_size(std::string_view text) {
  std::size_t size = 0;
  for (; size < text.size(); ++size) {
    const char c = text[size];
    const bool groups =
        (c == ' ' || c == '_' || c == '\'') && size > 0 && is_group_of_three(text.substr(size + 1));
    if (!is_digit(c) && c != '.' && c != ',' && !groups) break;
  }
  return size;
}

/// Rewrites `digits` with a decimal point and no grouping. Returns what is wrong, if anything.
inline const char* normalise_separators(std::string& digits, number_style style) {
  std::erase_if(digits, [](char c) { return c == ' ' || c == '_' || c == '\''; });
  const std::size_t first = digits.find_first_of(".,");
  if (first == std::string::npos) return nullptr;
  const std::size_t last = digits.find_last_of(".,");
  const bool opens_groups = first >= 1 && first <= 3 && digits[0] != '0' &&
                            is_group_of_three(std::string_view(digits).substr(first + 1));
  bool has_decimals = digits[first] != digits[last];
  if (first == last) {
    const bool comma = digits[first] == ',';
    if (opens_groups && style == (comma ? number_style::measure : number_style::sum)) {
      return "its separator may mark thousands or decimals; leave out thousands separators";
    }
    has_decimals = !(opens_groups && comma);
  }
  const char group = digits[first];
  const std::size_t groups_end = has_decimals ? last : digits.size();
  for (std::size_t i = first; i < groups_end; i += 4) {
    if (!opens_groups || digits[i] != group ||
        !is_group_of_three(std::string_view(digits).substr(i + 1))) {
      return "its digits are not grouped in threes";
    }
  }
  if (has_decimals) digits[last] = 'd';
  std::erase(digits, group);
  std::ranges::replace(digits, 'd', '.');
  return nullptr;
}

/// Reads the unsigned number that opens `text`.
inline typed_number read_number(std::string_view text, number_style style) {
  const std::size_t size = mantissa_size(text);
  std::string digits(text.substr(0, size));
  if (std::ranges::none_of(digits, is_digit)) return {0, {}, "it does not start with a number"};
  if (const char* problem = normalise_separators(digits, style)) return {0, {}, problem};
  const std::size_t mantissa = digits.size();
  digits.append(text.substr(size));  // for an exponent
  double value = 0;
  const auto [end, error] = double_from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{}) return {0, {}, "its number is out of range"};
  const auto exponent_size = static_cast<std::size_t>(end - digits.data()) - mantissa;
  return {value, trim(text.substr(size + exponent_size)), nullptr};
}

}  // namespace plenum::detail
