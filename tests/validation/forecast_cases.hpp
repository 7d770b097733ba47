#pragma once

// Back-test cases, and the `series,time,value` files beside them. Rows keep the file's order, since
// a case counts them, and so that a fault in them reaches the library as it was written.

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "plenum/forecast/forecast_of.hpp"
#include "validation/csv_table.hpp"

namespace validation {

struct forecast_case {
  plenum::time_series history;
  plenum::duration horizon;
  plenum::forecast_options options;
  std::size_t season = 1;                     ///< In steps.
  std::vector<std::optional<double>> actual;  ///< The rows after the history, as far as they go.
};

class forecast_case_reader {
 public:
  explicit forecast_case_reader(const std::filesystem::path& cases)
      : folder_(cases.parent_path()) {}

  forecast_case read(const csv_row& row) {
    const std::span<const csv_row> rows = rows_of(row);
    const std::int64_t begin = row.count("train_begin");
    const std::int64_t end = row.count("train_end");
    const std::int64_t steps = row.count("horizon");
    const std::int64_t season = row.count_or("season", 1);
    if (steps < 1 || season < 1) row.refuse("horizon and season must be 1 or more");
    if (begin < 0 || end < begin) row.refuse("train_begin must be from 0 to train_end");
    if (end > std::ssize(rows))
      row.refuse(fmt::format("the series is too short: it has {} rows, not {}", rows.size(), end));

    forecast_case found{.history = {.name = row.text("series")},
                        .horizon = {},
                        .options = {},
                        .season = static_cast<std::size_t>(season),
                        .actual = {}};
    bool dated = false;
    for (std::int64_t i = begin; i < std::min(end + steps, std::ssize(rows)); ++i) {
      const csv_row& point = rows[static_cast<std::size_t>(i)];
      if (i >= end) {
        found.actual.push_back(value_in(point));
        continue;
      }
      const std::optional<double> date = unix_time(point);
      dated = date.has_value();
      found.history.points.push_back(
          {plenum::duration{dated ? *date : point.number("time")}, value_in(point)});
    }
    try {
      if (!dated) give_times(found);
      found.horizon = static_cast<double>(steps) * plenum::spacing_of(found.history);
    } catch (const plenum::input_error& error) {
      row.refuse(error.what());
    }
    return found;
  }

 private:
  std::span<const csv_row> rows_of(const csv_row& row) {
    const std::string file = row.text("file");
    if (!files_.contains(file)) {
      for (csv_row& point : read_csv(folder_ / file))
        files_[file][point.text("series")].push_back(std::move(point));
    }
    const auto series = files_[file].find(row.text("series"));
    if (series == files_[file].end())
      row.refuse(fmt::format("{} has no series \"{}\"", file, row.text("series")));
    return series->second;
  }

  /// Unlike `find_number`, lets "nan" and "inf" through.
  static std::optional<double> value_in(const csv_row& point) {
    const std::string cell = point.text("value");
    double value = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    if (error == std::errc{} && end == cell.data() + cell.size()) return value;
    return point.find_number("value");
  }

  /// Of an ISO 8601 time in UTC. None for anything else, such as an index.
  static std::optional<double> unix_time(const csv_row& point) {
    using namespace std::chrono;
    int y = 0;
    std::array<unsigned, 5> n{0, 1};
    if (std::sscanf(point.text("time").c_str(), "%4d-%2u-%2u%*[T ]%2u:%2u:%2u", &y, n.data(), &n[1],
                    &n[2], &n[3], &n[4]) < 2) {
      return std::nullopt;
    }
    const year_month_day date{year{y}, month{n[0]}, day{n[1]}};
    if (!date.ok()) point.refuse("time is not a date");
    return 86400.0 * static_cast<double>(sys_days{date}.time_since_epoch().count()) +
           (n[2] * 60.0 + n[3]) * 60 + n[4];
  }

  /// An index has no unit, so the season says how long a step is: 24 of them make a day.
  static void give_times(forecast_case& found) {
    using namespace plenum::literals;
    const std::map<std::size_t, plenum::duration> usual{
        {1, 1_week},  {4, 3_month}, {7, 1_day},   {12, 1_month}, {24, 1_h},
        {48, 30_min}, {52, 1_week}, {96, 15_min}, {168, 1_h},    {288, 5_min}};
    const plenum::duration step = usual.contains(found.season) ? usual.at(found.season) : 1_day;
    if (found.season == 1) found.options.seasons.emplace();
    if (!usual.contains(found.season)) found.options.seasons = std::vector{found.season * step};
    const plenum::duration spacing = plenum::spacing_of(found.history);
    for (plenum::series_point& point : found.history.points)
      point.time = point.time / spacing * step;
  }

  std::filesystem::path folder_;
  std::map<std::string, std::map<std::string, std::vector<csv_row>>> files_;
};

}  // namespace validation
