#pragma once

// Numbers as spreadsheets save them: with a decimal point or comma, and perhaps grouped digits.

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "plenum/telemetry/detail/scan.hpp"
#include "plenum/telemetry/read_options.hpp"
#include "plenum/units/detail/double_from_chars.hpp"

namespace plenum::detail {

/// What programs write for a value that they lack.
inline bool is_missing(std::string_view text) {
  if (text.empty()) return true;
  if (is_digit(text.front())) return false;
  constexpr auto words = std::to_array<std::string_view>(
      {"-", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "none", "unknown", "\\n"});
  return std::ranges::any_of(words, [&](auto word) { return equal_ignoring_case(text, word); });
}

/// Takes a mark between groups of digits: `own`, a space of any width, or an apostrophe.
inline bool take_group_mark(std::string_view& text, char own) {
  for (const std::string_view wide : {"\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x99"}) {
    if (!text.starts_with(wide)) continue;
    text.remove_prefix(wide.size());
    return true;
  }
  return take(text, own) || take(text, ' ') || take(text, '\'');
}

/// A whole text as a finite number whose decimal mark is `point`.
inline std::optional<double> parse_number(std::string_view text, char point) {
  constexpr std::string_view minus_sign = "\xe2\x88\x92";
  std::string plain = text.starts_with(minus_sign) || text.starts_with('-') ? "-" : "";
  if (!plain.empty()) text.remove_prefix(text.starts_with('-') ? 1 : minus_sign.size());
  if (plain.empty()) take(text, '+');
  const std::string_view lead = take_while(text, is_digit);
  plain += lead;
  const bool may_group = !lead.empty() && lead.size() <= 3 && lead.front() != '0';
  while (may_group && take_group_mark(text, point == '.' ? ',' : '.')) {
    const std::string_view group = take_while(text, is_digit);
    if (group.size() != 3) return std::nullopt;
    plain += group;
  }
  if (take(text, point)) plain.append(".").append(take_while(text, is_digit));
  if (!text.empty() && to_lower(text.front()) != 'e') return std::nullopt;
  plain += text;
  double value = 0;
  const auto [end, error] = double_from_chars(plain.data(), plain.data() + plain.size(), value);
  if (error != std::errc{} || end != plain.data() + plain.size()) return std::nullopt;
  return value;
}

/// A text read with each decimal mark.
struct written_number {
  std::optional<double> with_point;
  std::optional<double> with_comma;

  explicit written_number(std::string_view text)
      : with_point(parse_number(text, '.')), with_comma(parse_number(text, ',')) {}

  [[nodiscard]] bool valid() const { return with_point || with_comma; }
  /// Such as "1,234".
  [[nodiscard]] bool ambiguous() const {
    return with_point && with_comma && with_point != with_comma;
  }
  /// The mark that this number alone shows.
  [[nodiscard]] decimal_mark mark_shown() const {
    if (with_point.has_value() == with_comma.has_value()) return decimal_mark::from_file;
    return with_point ? decimal_mark::point : decimal_mark::comma;
  }
};

}  // namespace plenum::detail
