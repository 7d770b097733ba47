#pragma once

// Moments as sacct prints them and as spreadsheets save them, in seconds since 1970. A time without
// an offset is read as UTC.

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

#include "plenum/telemetry/detail/scan.hpp"
#include "plenum/telemetry/read_options.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum::detail {

/// The three parts of a date, in the order written.
struct written_date {
  std::array<std::int64_t, 3> parts{};
  std::optional<std::size_t> named_month{};  ///< Which part was a word.
  bool dotted = false;

  [[nodiscard]] bool year_first() const { return parts[0] > 31; }

  /// The order that this date alone shows, if it is one of those that end with the year.
  [[nodiscard]] date_order order_shown() const {
    if (named_month) return *named_month == 0 ? date_order::month_first : date_order::day_first;
    if (dotted || parts[0] > 12) return date_order::day_first;
    return parts[1] > 12 ? date_order::month_first : date_order::from_file;
  }

  [[nodiscard]] bool ambiguous() const {
    return !year_first() && order_shown() == date_order::from_file && parts[0] != parts[1];
  }
};

inline std::optional<std::int64_t> take_month_name(std::string_view& text) {
  constexpr std::array<std::string_view, 12> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  const std::string_view word = take_while(text, is_letter);
  for (std::size_t i = 0; i < months.size() && word.size() >= 3; ++i) {
    if (equal_ignoring_case(word, months[i].substr(0, word.size()))) return i + 1;
  }
  return std::nullopt;
}

inline std::optional<written_date> take_date(std::string_view& text) {
  const auto is_mark = [](char c) {
    return c == '-' || c == '/' || c == '.' || c == ',' || c == ' ';
  };
  written_date date;
  for (std::size_t i = 0; i < date.parts.size(); ++i) {
    if (i > 0) {
      const std::string_view marks = take_while(text, is_mark);
      if (marks.empty()) return std::nullopt;
      date.dotted = marks.front() == '.';
    }
    auto part = take_whole(text);
    if (!part && i < 2 && !date.named_month) {
      part = take_month_name(text);
      date.named_month = i;
    }
    if (!part || *part > 9999) return std::nullopt;
    date.parts[i] = *part;
  }
  return date;
}

inline std::optional<std::int64_t> days_since_1970(const written_date& date, date_order order) {
  auto [year, month, day] = date.parts;
  if (!date.year_first()) {
    if (order == date_order::from_file || date.named_month) order = date.order_shown();
    std::swap(year, day);
    if (order == date_order::month_first) std::swap(month, day);
    if (year < 100) year += year < 69 ? 2000 : 1900;  // As POSIX strptime has it.
  }
  if (year < 1969 || month > 12 || day > 31) return std::nullopt;
  const auto civil =
      std::chrono::year(static_cast<int>(year)) / static_cast<int>(month) / static_cast<int>(day);
  if (!civil.ok()) return std::nullopt;
  return std::chrono::sys_days(civil).time_since_epoch().count();
}

/// "", "Z", "UTC", "+01", "+0100" or "+01:00", in seconds east of UTC.
inline std::optional<std::int64_t> parse_utc_offset(std::string_view text) {
  if (text.empty() || equal_ignoring_case(text, "Z") || equal_ignoring_case(text, "UTC")) return 0;
  const bool west = take(text, '-');
  if (!west && !take(text, '+')) return std::nullopt;
  const bool compact = text.size() == 4 && text[1] != ':';
  const auto first = take_whole(text);
  const auto second = take(text, ':') ? take_whole(text) : 0;
  if (!first || !second || !text.empty()) return std::nullopt;
  const std::int64_t hours = compact ? *first / 100 : *first;
  const std::int64_t minutes = compact ? *first % 100 : *second;
  if (hours > 14 || minutes > 59) return std::nullopt;
  return (west ? -60 : 60) * (60 * hours + minutes);
}

/// H:MM[:SS[.f]] [AM|PM] [offset], in seconds from midnight UTC.
inline std::optional<double> parse_time_of_day(std::string_view text) {
  auto hour = take_whole(text);
  if (!hour || !take(text, ':')) return std::nullopt;
  const auto minute = take_whole(text);
  const auto second = take(text, ':') ? take_decimal(text) : 0.0;
  if (!minute || !second || *hour > 23 || *minute > 59 || *second >= 61) return std::nullopt;
  if (text.starts_with("\xe2\x80\xaf")) text.remove_prefix(3);  // The narrow space before "PM".
  take_while(text, is_blank);
  const bool afternoon = equal_ignoring_case(text.substr(0, 2), "PM");
  if (afternoon || equal_ignoring_case(text.substr(0, 2), "AM")) {
    if (*hour > 12) return std::nullopt;
    hour = *hour % 12 + (afternoon ? 12 : 0);
    text = trim_blanks(text.substr(2));
  }
  const auto offset = parse_utc_offset(text);
  if (!offset) return std::nullopt;
  return static_cast<double>(3600 * *hour + 60 * *minute - *offset) + *second;
}

/// Exactly YYYY-MM-DDTHH:MM:SS, as sacct prints it, or -1. A fast path for `parse_timestamp`.
constexpr std::int64_t iso_seconds(std::string_view text) {
  if (text.size() != 19 || text[4] != '-' || text[7] != '-' || text[10] != 'T') return -1;
  const int century = two_digits(text, 0);
  const int year = two_digits(text, 2);
  const int time = clock_seconds({text.data() + 11, 8});
  const auto civil = std::chrono::year(2000 + year) / two_digits(text, 5) / two_digits(text, 8);
  if (century != 20 || year < 0 || time < 0 || !civil.ok()) return -1;
  return std::int64_t{86400} * std::chrono::sys_days(civil).time_since_epoch().count() + time;
}

/// Unix seconds, or a date with a time of day. An ambiguous date is read day first unless `order`
/// says otherwise, so settle the order before trusting the result.
inline std::optional<duration> parse_timestamp(std::string_view text, date_order order) {
  if (const auto seconds = parse_decimal(text)) {
    // A small number with a fraction is a spreadsheet's count of days.
    const bool serial = *seconds < 1e6 && text.find('.') != std::string_view::npos;
    return *seconds < 0 || serial ? std::nullopt : std::optional(duration{*seconds});
  }
  const auto date = take_date(text);
  if (!date) return std::nullopt;
  take_while(text, [](char c) { return c == 'T' || c == 't' || c == ' ' || c == ',' || c == '-'; });
  const auto days = days_since_1970(*date, order);
  const auto time = parse_time_of_day(text);
  if (!days || !time) return std::nullopt;
  return duration{86400 * static_cast<double>(*days) + *time};
}

/// The order shown by the first date in `text` that shows one and is followed by a time of day.
inline date_order find_date_order(std::string_view text) {
  while (!text.empty()) {
    take_while(text, [](char c) { return !is_digit(c); });
    std::string_view rest = text.substr(0, 24);
    const bool slashed = rest.substr(0, 3).find_first_of("/-") != std::string_view::npos;
    const auto date = slashed ? take_date(rest) : std::nullopt;
    if (date && !date->year_first() && date->order_shown() != date_order::from_file &&
        take(rest, ' ') && take_whole(rest) && take(rest, ':')) {
      return date->order_shown();
    }
    take_while(text, [](char c) { return is_digit(c) || c == '/' || c == '-' || c == ':'; });
  }
  return date_order::from_file;
}

}  // namespace plenum::detail
