#pragma once

// The cells of a CSV as numbers and lengths of time. Where a spelling is ambiguous the rest of the
// file decides, or else the user must.

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/csv_numbers.hpp"
#include "plenum/telemetry/detail/csv_rows.hpp"
#include "plenum/telemetry/detail/durations.hpp"
#include "plenum/telemetry/detail/log_builder.hpp"

namespace plenum::detail {

class csv_cells {
 public:
  csv_cells(csv_rows& row, decimal_mark decimals) : row_(row), decimals_(decimals) {}

  /// `text`, which is part of the cell at `index`, if it is a number.
  std::optional<double> number_in(std::size_t index, std::string_view text) {
    if (const std::int64_t usual = digits_value(text); usual >= 0)
      return static_cast<double>(usual);
    const written_number number(text);
    if (!number.valid()) return std::nullopt;
    if (decimals_ == decimal_mark::from_file) {
      decimals_ = number.ambiguous() ? look_for_decimal_mark(index) : number.mark_shown();
    }
    const auto value = decimals_ == decimal_mark::comma ? number.with_comma : number.with_point;
    if (!value) {
      row_.reject(index, std::string("the file's decimal mark is a ") +
                             (decimals_ == decimal_mark::comma ? "comma" : "point"));
    }
    return value;
  }

  /// Nothing if it is missing; so too below. -1 is the usual mark of an unknown amount.
  std::optional<double> amount(csv_column place, double greatest = greatest_count) {
    const std::string_view text = row_[place.index];
    if (is_missing(text)) return std::nullopt;
    const auto value = number_in(place.index, text);
    if (value == -1) return std::nullopt;
    const double scaled = value.value_or(-1) * place.unit.value_or(1);
    if (scaled < 0 || scaled > greatest) {
      row_.reject(place.index, "it must be a number, zero or more, of a believable size");
    }
    return scaled;
  }

  /// A number in the column's unit or else in seconds, a number with a unit, or a clock's spelling.
  recorded<duration> length(csv_column place, double greatest = longest_run_seconds) {
    const std::string_view text = row_[place.index];
    if (is_missing(text)) return {};
    const auto seconds = text.find(':') == std::string_view::npos
                             ? scaled_number(place, csv_measure::time, 1)
                             : clock_length(place);
    if (seconds == -place.unit.value_or(1)) return {};
    if (!seconds || *seconds < 0 || *seconds > greatest) {
      row_.reject(place.index,
                  "it must be a length of time from zero to ten years, such as 90, "
                  "1.5 h or 01:30:00");
    }
    return duration{*seconds};
  }

  /// A number with a unit of its own, or in the column's, or in `bare_unit`.
  std::optional<double> scaled_number(csv_column place, csv_measure measure, double bare_unit) {
    const std::string_view text = row_[place.index];
    std::size_t digits = text.size();
    while (digits > 0 && is_letter(text[digits - 1])) --digits;
    const auto unit = digits == text.size() ? place.unit.value_or(bare_unit)
                                            : csv_unit(measure, plain_title(text.substr(digits)));
    const auto value = number_in(place.index, trim_blanks(text.substr(0, digits)));
    return value && unit ? std::optional(*value * *unit) : std::nullopt;
  }

 private:
  /// [D-]H:MM:SS, or "2 days, 3:00:00" as Python prints it. "1:30" needs the unit of its first
  /// part.
  [[nodiscard]] std::optional<double> clock_length(csv_column place) const {
    std::string text(row_[place.index]);
    if (const std::size_t day = text.find(" day"); day != std::string::npos) {
      text.replace(day, text.find_first_of("0123456789", day) - day, "-");
    }
    if (std::ranges::count(text, ':') <= 1 && text.find('-') == std::string::npos) {
      const bool in_hours = place.unit == 3600;
      if (!in_hours && place.unit != 60) {
        row_.reject(place.index,
                    "it may be hours and minutes, or minutes and seconds; write H:MM:SS, or give "
                    "the first part's unit (column_mapping::unit)");
      }
      if (in_hours) text += ":00";
    }
    std::ranges::replace(text, ',', '.');
    const auto value = parse_slurm_duration(text);
    return value ? std::optional(value->base) : std::nullopt;
  }

  /// The mark that the column shows, or else the other columns, if they agree.
  decimal_mark look_for_decimal_mark(std::size_t index) {
    decimal_mark own = decimal_mark::from_file;
    bool point = false;
    bool comma = false;
    row_.look_ahead([&](const cell_list& cells) {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::string_view digits = cells[i].substr(0, cells[i].find_last_of("0123456789") + 1);
        const decimal_mark shown = written_number(digits).mark_shown();
        if (i == index) own = shown;
        point |= shown == decimal_mark::point;
        comma |= shown == decimal_mark::comma;
      }
      return own == decimal_mark::from_file;
    });
    if (own != decimal_mark::from_file) return own;
    if (point != comma) return point ? decimal_mark::point : decimal_mark::comma;
    // Where a comma parts the cells, it is seldom the decimal mark too.
    if (!comma && row_.header().delimiter == "," && row_[index].find(',') == std::string::npos) {
      return decimal_mark::point;
    }
    row_.reject(index,
                "the mark may be a decimal one or part thousands, and no other number shows "
                "which; state the decimal mark (the option `decimals`)");
  }

  csv_rows& row_;
  decimal_mark decimals_;
};

}  // namespace plenum::detail
