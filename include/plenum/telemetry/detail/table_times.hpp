#pragma once

// The times in and above Slurm's tables.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "plenum/telemetry/detail/log_builder.hpp"
#include "plenum/telemetry/detail/node_cells.hpp"
#include "plenum/telemetry/detail/timestamps.hpp"

namespace plenum::detail {

inline bool has_ambiguous_date(std::string_view text) {
  const auto date = take_date(text);
  return date && date->ambiguous();
}

/// A line that holds only a time: "Fri Dec 25 12:23:12 2026" as `squeue -i` and `sinfo -l` print,
/// or what `date -u`, `date -Is` or `date +%s` prints.
inline std::optional<duration> parse_heading_time(std::string_view line) {
  line = trim(line);
  if (line.size() > 40 || has_ambiguous_date(line)) return std::nullopt;
  const auto words = split_words(line);
  std::string text(line);
  if (words.size() >= 5 && is_among(words[0], "Mon Tue Wed Thu Fri Sat Sun")) {
    text = std::string(words[1]) + ' ' + std::string(words[2]) + ' ' + std::string(words.back());
    for (std::size_t i = 3; i + 1 < words.size(); ++i) (text += ' ') += words[i];
  }
  const auto time = parse_timestamp(text, date_order::from_file);
  return time && time->base > 1e8 && time->base < latest_time_seconds ? time : std::nullopt;
}

/// Reads the time cells of one file, in one order of day and month.
class time_cells {
 public:
  time_cells(line_source& lines, date_order order)
      : lines_(lines),
        order_(order == date_order::from_file ? find_date_order(lines.peek(4 * longest_line))
                                              : order) {}

  std::optional<duration> operator()(std::string_view cell) const {
    if (cell.empty() || is_among(cell, "Unknown None N/A")) return std::nullopt;
    if (order_ == date_order::from_file && has_ambiguous_date(cell)) {
      lines_.fail_here("the date " + quote(cell) +
                       " may have the day or the month first; say which (log_options::dates)");
    }
    const auto time = parse_timestamp(cell, order_);
    if (!time || time->base > latest_time_seconds) lines_.fail_here(quote(cell) + " is not a time");
    return time;
  }

 private:
  const line_source& lines_;
  date_order order_;
};

}  // namespace plenum::detail
