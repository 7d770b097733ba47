#pragma once

// From a series as it was recorded to evenly spaced values, or to a message that says why not.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "plenum/forecast/forecast_options.hpp"
#include "plenum/forecast/time_series.hpp"
#include "plenum/math/statistics.hpp"
#include "plenum/units/detail/text.hpp"
#include "plenum/units/literals.hpp"

namespace plenum::detail {

inline constexpr std::size_t fewest_history_values = 3;
inline constexpr double most_history_steps = 1e7;
inline constexpr double largest_history_value = 1e100;  // Its square must be finite.
/// How far from a whole number of steps two points may lie: months differ by up to 8 %.
inline constexpr double spacing_tolerance = 0.15;

struct regular_series {
  std::vector<double> values;
  std::vector<bool> observed;  ///< False where a gap was filled.
  std::size_t outliers = 0;    ///< How many values were brought back to their neighbours.
  std::vector<std::int64_t> periods;
  duration interval{};
  duration end{};  ///< Where the step after the last point starts.
};

[[noreturn]] inline void refuse_series(const time_series& series, std::string_view why) {
  fail(fmt::format("{} {}", series.name.empty() ? "the series" : "series " + quote(series.name),
                   why));
}

/// Points are counted from 1 in messages.
inline void check_series_points(const time_series& series) {
  for (std::size_t i = 0; i < series.points.size(); ++i) {
    const auto& [time, value] = series.points[i];
    const auto refuse = [&](std::string_view fault, std::string_view detail) {
      refuse_series(series, fmt::format("{}: point {} {}", fault, i + 1, detail));
    };
    if (!std::isfinite(time.base)) refuse("is not finite", fmt::format("has time {}", time.base));
    if (value && !(*value >= 0 && *value <= largest_history_value)) {
      const auto* fault = *value < 0 ? "is negative, which demand never is" : "is too large";
      refuse(std::isfinite(*value) ? fault : "is not finite", fmt::format("has value {}", *value));
    }
    if (i == 0) continue;
    const duration before = series.points[i - 1].time;
    if (time == before) refuse("has a duplicated time", fmt::format("repeats that of point {}", i));
    if (time < before) refuse("is not in order of time", fmt::format("is before point {}", i));
  }
}

/// The lower quartile of the spacings, which gaps leave alone. Calendar months, quarters and years
/// count as their mean length.
inline duration usual_interval(const time_series& series) {
  using namespace literals;
  std::vector<duration> spacings;
  for (std::size_t i = 1; i < series.points.size(); ++i)
    spacings.push_back(series.points[i].time - series.points[i - 1].time);
  const auto usual = spacings.begin() + static_cast<std::ptrdiff_t>(spacings.size() / 4);
  std::nth_element(spacings.begin(), usual, spacings.end());
  const bool even = std::ranges::all_of(spacings, [&](duration each) { return each == *usual; });
  if (even && *usual == 28_day) return *usual;
  for (const duration calendar : {1_month, 3_month, 1_year})
    if (std::abs((*usual - calendar) / 1_day) < 2.5) return calendar;
  // A day on which the clocks change is an hour short.
  return std::abs((*usual - 1_day) / 1_h) <= 1 ? 1_day : *usual;
}

inline std::vector<std::int64_t> season_periods(duration interval,
                                                const forecast_options& options) {
  using namespace literals;
  std::vector<std::int64_t> periods;
  // 52 weeks keep the days of the week in step from one year to the next.
  const duration year = interval <= 1_week ? 52_week : 1_year;
  for (const duration season : options.seasons.value_or(std::vector{1_day, 1_week, year})) {
    require_positive("a season", season);
    const double steps = season / interval;
    const bool usable = steps >= 1.5 && steps <= most_history_steps;
    if (options.seasons) require(usable, "a season", season, "from 2 to 10 million steps");
    if (usable && (options.seasons || std::abs(steps - std::round(steps)) < 0.01 * steps))
      periods.push_back(std::llround(steps));
  }
  std::ranges::sort(periods);
  periods.erase(std::unique(periods.begin(), periods.end()), periods.end());
  return periods;
}

/// Fills the steps from `first` up to `end` from `period` steps before. A gap of a period or more
/// is then tilted to meet the values after it, so that growth goes on through it.
inline void fill_gap_by_season(regular_series& series, std::size_t first, std::size_t end,
                               std::size_t period) {
  std::vector<double>& values = series.values;
  for (std::size_t i = first; i < end; ++i) values[i] = values[i - period];
  if (end - first < period) return;
  std::vector<double> rises;
  for (std::size_t i = end; i < (std::min)(end + period, values.size()); ++i)
    if (series.observed[i]) rises.push_back(values[i] - values[i - period]);
  if (rises.empty()) return;
  const std::size_t cycles = (end - first) / period + 1;
  const double each = mean(rises) / static_cast<double>(cycles);
  for (std::size_t i = first; i < end; ++i) {
    const std::size_t cycle = (i - first) / period + 1;
    values[i] = (std::max)(0.0, values[i] + each * static_cast<double>(cycle));
  }
}

/// A gap is filled from the season before, or else along the line across it.
inline void fill_series_gap(regular_series& series, std::size_t first, std::size_t end) {
  // Of the two shortest seasons: a year ago, the level was another.
  for (std::size_t k = std::min<std::size_t>(2, series.periods.size()); k-- > 0;) {
    const auto period = static_cast<std::size_t>(series.periods[k]);
    const bool yearly = static_cast<double>(period) * series.interval > duration{3e7};
    if (period <= first && !yearly) return fill_gap_by_season(series, first, end, period);
  }
  std::vector<double>& values = series.values;
  const double before = values[first - 1];
  const double after = end < values.size() ? values[end] : before;
  for (std::size_t i = first; i < end; ++i) {
    values[i] = std::lerp(
        before, after, static_cast<double>(i - first + 1) / static_cast<double>(end - first + 1));
  }
}

inline void fill_series_gaps(regular_series& series) {
  for (std::size_t first = 1; first < series.values.size(); ++first) {
    std::size_t end = first;
    while (end < series.values.size() && !series.observed[end]) ++end;
    if (end > first) fill_series_gap(series, first, end);
    first = end;
  }
}

inline regular_series regular_series_of(const time_series& series,
                                        const forecast_options& options) {
  check_series_points(series);
  const auto has_value = [](const series_point& point) { return point.value.has_value(); };
  const auto known = static_cast<std::size_t>(std::ranges::count_if(series.points, has_value));
  if (known < fewest_history_values) {
    refuse_series(series, fmt::format("is too short: a forecast needs {} values, and it has {}",
                                      fewest_history_values, known));
  }
  require_positive("interval", options.interval);
  regular_series result;
  result.interval = options.interval ? *options.interval : usual_interval(series);
  result.periods = season_periods(result.interval, options);
  result.end = series.points.back().time + result.interval;

  const auto first = std::ranges::find_if(series.points, has_value);
  if ((result.end - first->time) / result.interval > most_history_steps)
    refuse_series(series, "is too long: it spans more than 10 million steps");
  for (auto point = first; point != series.points.end(); ++point) {
    const double steps = point == first ? 1 : (point->time - (point - 1)->time) / result.interval;
    if (steps < 0.5 || std::abs(steps - std::round(steps)) > spacing_tolerance) {
      refuse_series(series,
                    fmt::format("is not evenly spaced: point {} comes {:.3g} steps of {:g} "
                                "s after the one before",
                                point - series.points.begin() + 1, steps, result.interval.base));
    }
    const std::size_t size = result.values.size() + static_cast<std::size_t>(std::llround(steps));
    result.values.resize(size);
    result.observed.resize(size);
    result.values.back() = point->value.value_or(0);
    result.observed.back() = point->value.has_value();
  }
  fill_series_gaps(result);
  return result;
}

}  // namespace plenum::detail
