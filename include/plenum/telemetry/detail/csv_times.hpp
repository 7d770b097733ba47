#pragma once

// The cells of a CSV as moments: dates, Unix time in any unit, or time since the log began.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/telemetry/detail/csv_cells.hpp"
#include "plenum/telemetry/detail/timestamps.hpp"

namespace plenum::detail {

/// A date, with or without a time of day, or a month such as 2025-03.
inline std::optional<duration> parse_date_or_time(std::string_view text, date_order order) {
  if (text.find(':') != std::string_view::npos) return parse_timestamp(text, order);
  const bool month = text.size() == 7 && text[4] == '-';
  return parse_timestamp(std::string(text) + (month ? "-01 0:00" : " 0:00"), order);
}

/// YYYYMMDD.
inline std::optional<duration> parse_compact_date(std::string_view text) {
  const std::int64_t digits = text.size() == 8 ? digits_value(text) : -1;
  if (digits < 1990'00'00 || digits > 2100'00'00) return std::nullopt;
  const auto days = days_since_1970({.parts = {digits / 10000, digits / 100 % 100, digits % 100}},
                                    date_order::from_file);
  return days ? std::optional(duration{86400 * static_cast<double>(*days)}) : std::nullopt;
}

class csv_times {
 public:
  csv_times(csv_rows& row, csv_cells& cells, date_order dates)
      : row_(row), cells_(cells), dates_(dates), numbers_(row.size()) {}

  /// Seconds since 1970 if the file is `dated`, else since its own zero. Unknown if it is missing.
  recorded<duration> moment(csv_column place) {
    const std::string_view text = row_[place.index];
    if (is_missing(text) || text == "-1") return {};
    const auto number = cells_.number_in(place.index, text);
    const auto time = number ? from_number(place, *number) : from_date(place.index);
    if (!time || time->base > latest_time_seconds || time->base < 0) {
      row_.reject(place.index, "it must be a time such as 2025-01-14T08:00:00, or in seconds");
    }
    // Zero may be either clock's: many programs write it for a time that has not come.
    if (*time == duration{}) return dated() ? recorded<duration>{} : *time;
    const bool is_dated = !number || time->base > earliest_unix_time;
    if (dated_.value_or(is_dated) != is_dated) {
      row_.reject(place.index, "the file mixes dates with times from a zero of its own");
    }
    dated_ = is_dated;
    return *time;
  }

  [[nodiscard]] bool dated() const { return dated_.value_or(false); }
  /// As `job_log::clock_start`.
  [[nodiscard]] std::optional<duration> clock_start() const {
    return dated() ? std::optional(duration{}) : std::nullopt;
  }

 private:
  static constexpr double earliest_unix_time = longest_run_seconds;

  /// What the numbers of a column are.
  enum class numbering : std::uint8_t { not_seen, counted, compact_dates, spreadsheet_days };

  std::optional<duration> from_date(std::size_t index) {
    const std::string_view text = row_[index];
    if (const std::int64_t usual = iso_seconds(text); usual >= 0) {
      return duration{static_cast<double>(usual)};
    }
    if (dates_ == date_order::from_file) settle_date_order(index);
    return parse_date_or_time(text, dates_);
  }

  static std::optional<written_date> numbered_date(std::string_view text) {
    const auto date = take_date(text);
    return date && !date->year_first() && !date->named_month ? date : std::nullopt;
  }

  void settle_date_order(std::size_t index) {
    const auto date = numbered_date(row_[index]);
    if (!date) return;
    dates_ = date->order_shown();
    if (!date->ambiguous()) return;
    row_.look_ahead([&](const cell_list& cells) {
      for (const std::string_view cell : cells) {
        const auto other = numbered_date(cell);
        if (!other || other->dotted || !parse_date_or_time(cell, date_order::from_file)) continue;
        if (dates_ == date_order::from_file) dates_ = other->order_shown();
      }
      return dates_ == date_order::from_file;
    });
    if (dates_ != date_order::from_file) return;
    row_.reject(index,
                "the day or the month may be first, and no other date shows which; write dates as "
                "YYYY-MM-DD, or state the order (the option `dates`)");
  }

  std::optional<duration> from_number(csv_column place, double number) {
    const std::string_view text = row_[place.index];
    if (text.find("E+") < 11) row_.reject(place.index, "a spreadsheet has rounded its digits away");
    numbering& kind = numbers_[place.index];
    if (kind == numbering::not_seen) kind = numbering_of(place);
    if (kind == numbering::compact_dates) return parse_compact_date(text);
    if (kind == numbering::spreadsheet_days) return duration{std::round(86400 * (number - 25569))};
    if (place.unit) return duration{number * *place.unit};
    // Unix time in milliseconds, microseconds or nanoseconds is too large to be anything else.
    for (const double per_second : {1e9, 1e6, 1e3}) {
      if (number > earliest_unix_time * per_second) return duration{number / per_second};
    }
    return duration{number};
  }

  numbering numbering_of(csv_column place) {
    bool compact = !place.unit;
    bool serial = true;  // Spreadsheets count days from 1900: these are the years 2000 to 2050.
    bool fractions = false;
    row_.look_ahead([&](const cell_list& cells) {
      const written_number cell(cells[place.index]);
      if (!cell.valid()) return true;
      const double value = cell.with_point.value_or(cell.with_comma.value_or(0));
      compact = compact && parse_compact_date(cells[place.index]);
      serial = serial && value >= 36526 && value < 54789;
      fractions |= value != std::floor(value);
      return compact || serial;
    });
    if (compact) return numbering::compact_dates;
    if (serial && place.unit == 86400) return numbering::spreadsheet_days;
    const std::string title = plain_title(row_.header().titles[place.index]);
    if (serial && !place.unit && (fractions || title.find("date") != std::string::npos)) {
      row_.reject(place.index,
                  "it may be seconds, or a spreadsheet's count of days; format the column as "
                  "dates, or give its unit, \"s\" or \"days\" (column_mapping::unit)");
    }
    return numbering::counted;
  }

  csv_rows& row_;
  csv_cells& cells_;
  date_order dates_;
  std::vector<numbering> numbers_;
  std::optional<bool> dated_;
};

}  // namespace plenum::detail
