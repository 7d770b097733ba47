#pragma once

// std::from_chars for a double, which libc++ lacks before version 20.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <string>
#include <string_view>
#include <system_error>

#include "plenum/units/detail/text.hpp"

namespace plenum::detail {

constexpr std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

/// Takes an "e" and its number, if both are there. A huge one is cut to one that still overflows.
constexpr std::int64_t take_exponent(std::string_view& text) {
  if (text.empty() || to_lower(text.front()) != 'e') return 0;
  std::string_view rest = text.substr(1);
  const bool negative = rest.starts_with('-');
  if (negative || rest.starts_with('+')) rest.remove_prefix(1);
  std::int64_t size = 0;
  for (const char digit : take_digits(rest)) {
    size = (std::min)(10 * size + (digit - '0'), std::int64_t{1'000'000'000});
    text = rest;
  }
  return negative ? -size : size;
}

/// Gives strtod the digits without their point, which a locale could change.
inline std::from_chars_result from_chars_by_strtod(const char* first, const char* last,
                                                   double& value) {
  std::string_view text(first, static_cast<std::size_t>(last - first));
  std::string plain = text.starts_with('-') ? "-" : "";
  text.remove_prefix(plain.size());
  for (const std::string_view word : {"infinity", "inf", "nan"}) {
    if (!equal_ignoring_case(text.substr(0, word.size()), word)) continue;
    value = std::strtod(plain.append(word).c_str(), nullptr);
    return {text.data() + word.size(), std::errc{}};
  }
  std::string digits(take_digits(text));
  const std::size_t whole_digits = digits.size();
  if (text.starts_with('.')) {
    text.remove_prefix(1);
    digits += take_digits(text);
  }
  if (digits.empty()) return {first, std::errc::invalid_argument};
  const auto decimals = static_cast<std::int64_t>(digits.size() - whole_digits);
  plain += digits + 'e' + std::to_string(take_exponent(text) - decimals);
  const double read = std::strtod(plain.c_str(), nullptr);
  const bool underflows = read == 0 && digits.find_first_not_of('0') != std::string::npos;
  if (underflows || std::abs(read) == std::numeric_limits<double>::infinity()) {
    return {text.data(), std::errc::result_out_of_range};
  }
  value = read;
  return {text.data(), std::errc{}};
}

inline std::from_chars_result double_from_chars(const char* first, const char* last,
                                                double& value) {
#ifdef __cpp_lib_to_chars
  return std::from_chars(first, last, value);
#else
  return from_chars_by_strtod(first, last, value);
#endif
}

}  // namespace plenum::detail
