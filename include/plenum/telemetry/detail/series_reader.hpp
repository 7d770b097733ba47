#pragma once

// A table of values over time: a column a series, or a row a point with columns that name it.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/forecast/time_series.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/detail/csv_times.hpp"

namespace plenum::detail {

inline constexpr std::size_t most_series = 100'000;

class series_reader {
 public:
  enum field : std::uint8_t { time, series, value };
  static constexpr auto fields = std::to_array<csv_field>({
      {"time", csv_measure::time,
       "timestamp datetime date time ds ts t period month week day hour"},
      {"series", csv_measure::text, "series seriesid uniqueid id name host node index"},
      {"value", csv_measure::text, "value y"},
  });

  /// A header holds no date, and names its time column or stands above a row that begins with one.
  static std::optional<csv_header> header_in(line_source& lines, const csv_options& options) {
    const auto is_date = [](std::string_view cell) {
      return !parse_decimal(cell) && parse_date_or_time(cell, date_order::from_file);
    };
    return find_header(lines, options.delimiter, [&](const csv_header& line, auto below) {
      if (line.titles.size() < 2 || std::ranges::any_of(line.titles, is_date)) return false;
      const auto row = split_header(below, line.delimiter).titles;
      if (row.size() > line.titles.size()) return false;
      return csv_columns(fields, line.titles, options.columns).has(time) || is_date(row[0]);
    });
  }

  series_reader(line_source& lines, read_report& report, const csv_options& options)
      : lines_(lines),
        report_(report),
        row_(lines, header_of(lines, options), report),
        columns_(fields, row_.header().titles, options.columns),
        cells_(row_, options.decimals),
        times_(row_, cells_, options.dates) {}

  std::vector<time_series> read() {
    if (!columns_.fault().empty()) row_.fail(columns_.fault());
    sort_columns();
    while (row_.next()) read_row();
    if (gathered_.empty()) row_.fail("the file holds no values");
    std::vector<time_series> all;
    for (gathered& each : gathered_) all.push_back(in_order(each));
    return all;
  }

 private:
  static constexpr int sampled_rows = 10'000;

  struct gathered {
    std::string name;
    std::vector<std::pair<series_point, std::int64_t>> points;  ///< Each with its line.
  };

  static csv_header header_of(line_source& lines, const csv_options& options) {
    auto header = header_in(lines, options);
    if (!header) {
      lines.fail_here(
          "no header names a time and a value; add one such as \"time,value\", or map "
          "the titles (csv_options::columns)");
    }
    return std::move(*header);
  }

  /// A column holds values if it has any number, so that a slip in one is refused, not a new name.
  void sort_columns() {
    std::vector<bool> numeric(row_.size());
    std::vector<bool> filled(row_.size());
    const bool repeats = times_repeat();
    int rows = 0;
    row_.look_ahead([&](const cell_list& cells) {
      for (std::size_t i = 0; i < row_.size(); ++i) {
        filled[i] = filled[i] || !is_missing(cells[i]);
        numeric[i] = numeric[i] || written_number(without_percent(cells[i])).valid();
      }
      return ++rows < sampled_rows;
    });
    for (std::size_t i = 0; i < row_.size(); ++i) {
      const std::string& title = row_.header().titles[i];
      if (i == columns_[time].index || title.empty()) continue;
      const bool holds_values = columns_.reads(i)
                                    ? columns_.has(value) && i == columns_[value].index
                                    : numeric[i] || !filled[i];
      if (plain_title(title) == "time" && !numeric[i]) {
        time_of_day_ = i;
      } else if (holds_values) {
        values_.push_back(i);
      } else if (columns_.reads(i) || !is_remark(title, repeats)) {
        keys_.push_back(i);
      } else {
        row_.flag("a column of text is not read: " + quote(title));
      }
    }
    if (values_.empty()) row_.fail("no column holds plain numbers");
  }

  /// Whether the time and the series' name leave some rows alike.
  bool times_repeat() {
    std::set<std::pair<std::string, std::string>> seen;
    bool repeats = false;
    row_.look_ahead([&](const cell_list& cells) {
      repeats = !seen.emplace(cells[columns_[time].index], cells[columns_[series].index]).second;
      return !repeats && seen.size() < sampled_rows;
    });
    return repeats;
  }

  /// Other text splits the series, unless it is titled a note or their names already do that.
  [[nodiscard]] bool is_remark(const std::string& title, bool repeats) const {
    return (columns_.has(series) && !repeats) ||
           is_among(plain_title(title), "note notes comment comments remark remarks");
  }

  static std::string_view without_percent(std::string_view text) {
    return text.ends_with('%') ? trim_blanks(text.substr(0, text.size() - 1)) : text;
  }

  void read_row() {
    recorded<duration> when = times_.moment(columns_[time]);
    if (!when) row_.reject(columns_[time].index, "every row needs a time");
    if (time_of_day_) {
      const auto seconds = parse_time_of_day(row_[*time_of_day_]);
      if (!seconds) row_.reject(*time_of_day_, "it must be a time of day such as 16:15");
      when = *when + duration{*seconds};
    }
    ++report_.rows_read;
    std::string key;
    for (const std::size_t i : keys_) key.append(i == keys_[0] ? "" : "/").append(row_[i]);
    for (const std::size_t i : values_) {
      gathered_[place_of(key, i)].points.push_back({{*when, value_at(i)}, row_.line()});
    }
  }

  std::optional<double> value_at(std::size_t index) {
    const std::string_view text = row_[index];
    if (is_missing(text)) {
      row_.flag("a value is missing");
      return std::nullopt;
    }
    const auto number = cells_.number_in(index, without_percent(text));
    if (!number) row_.reject(index, "it must be a number");
    return text.ends_with('%') ? *number / 100 : *number;
  }

  std::size_t place_of(const std::string& key, std::size_t index) {
    const auto [place, added] = places_.try_emplace({key, index}, gathered_.size());
    if (!added) return place->second;
    if (gathered_.size() == most_series)
      row_.fail("there are more series than the limit of 100,000");
    const std::string& title = row_.header().titles[index];
    if (key.size() + title.size() > 1024)
      row_.fail("a name is longer than the limit of 1024 bytes");
    std::string name = keys_.empty() ? title : key;
    if (!keys_.empty() && values_.size() > 1) name += '/' + title;
    gathered_.push_back({std::move(name), {}});
    return place->second;
  }

  time_series in_order(gathered& from) {
    sort_by(from.points, [](const auto& each) { return each.first.time.base; });
    time_series result{.name = from.name, .clock_start = times_.clock_start()};
    for (const auto& [point, line] : from.points) {
      if (result.points.empty() || result.points.back().time != point.time) {
        result.points.push_back(point);
      } else if (result.points.back().value == point.value) {
        add_note(report_, row_action::repaired, "a point is repeated, and is kept once",
                 lines_.name(), line);
      } else {
        lines_.fail_at(
            line,
            quote(from.name) +
                " has two values for one time; map the column that tells series apart "
                "(csv_options::columns), or if the clocks went back, export the times in UTC");
      }
    }
    return result;
  }

  line_source& lines_;
  read_report& report_;
  csv_rows row_;
  csv_columns columns_;
  csv_cells cells_;
  csv_times times_;
  std::vector<std::size_t> keys_;
  std::vector<std::size_t> values_;
  std::optional<std::size_t> time_of_day_;
  std::map<std::pair<std::string, std::size_t>, std::size_t> places_;
  std::vector<gathered> gathered_;
};

}  // namespace plenum::detail
