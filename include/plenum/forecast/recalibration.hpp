#pragma once

// An earlier forecast against what happened.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/forecast/stored_forecast.hpp"
#include "plenum/forecast/time_series.hpp"

namespace plenum {

/// How often a central range held what happened, ends included.
struct range_coverage {
  fraction promised{};  ///< The range's level: 80 % for quantiles 10 and 90.
  fraction held{};      ///< The share of the scored steps inside it.
};

/// Whether the later half of the steps strayed further than the ranges allow, and which way.
enum class forecast_drift {
  none,
  above,     ///< Demand runs above the forecast.
  below,     ///< Demand runs below it.
  scattered  ///< Demand misses on both sides: the ranges were too narrow.
};

/// How a stored forecast did, as `score_of` finds it.
struct forecast_score {
  std::int64_t scored = 0;         ///< Steps for which something was observed.
  std::int64_t unscored = 0;       ///< The others.
  double pinball_loss = 0;         ///< The mean over steps and levels, in the series' unit.
  double mean_absolute_error = 0;  ///< Of the median.
  double bias = 0;                 ///< The mean of what happened less the median.
  std::optional<fraction> relative_bias{};  ///< Over the mean median, unless that is zero.
  std::vector<range_coverage> coverage{};   ///< For each pair of levels p and 1 - p, widest first.
  forecast_drift drift = forecast_drift::none;
};

namespace detail {

/// A forecast whose errors are all one error still stays within this normal score 95 % of the time.
inline constexpr double drift_score = 1.96;

/// The mean of the values in a step. Calendar months start up to a tenth of a step from even ones.
inline std::optional<double> observed_in_step(const time_series& actual, duration spacing,
                                              duration start, duration interval) {
  const auto& points = actual.points;
  const auto from = [&](duration time) {
    return std::partition_point(points.begin(), points.end(),
                                [&](const series_point& point) { return point.time < time; });
  };
  const duration slack = (std::min)(spacing, interval) * spacing_tolerance + duration{1e-3};
  const auto last = from(interval.base > 0 ? start + interval - slack : start + slack);
  double sum = 0;
  double count = 0;
  for (auto point = from(start - slack); point < last; ++point) {
    sum += point->value.value_or(0);
    count += point->value ? 1 : 0;
  }
  if (count == 0 || 2 * count * spacing < interval) return std::nullopt;
  return sum / count;
}

/// The line through the two points of (`from`, `to`) around `at`, or through the nearest two.
inline double along_quantiles(std::span<const double> from, std::span<const double> to, double at) {
  const auto k = static_cast<std::size_t>(std::upper_bound(from.begin() + 1, from.end() - 1, at) -
                                          from.begin());
  if (from[k] == from[k - 1]) return std::copysign(infinity, at - from[k]);
  return to[k - 1] + (to[k] - to[k - 1]) * (at - from[k - 1]) / (from[k] - from[k - 1]);
}

/// The normal score of `value` among the quantiles; of those that equal it, the most central.
inline double surprise_of(std::span<const double> quantiles, std::span<const double> scores,
                          double value) {
  const auto [first, last] = std::equal_range(quantiles.begin(), quantiles.end(), value);
  if (first == last) return std::clamp(along_quantiles(quantiles, scores, value), -4.0, 4.0);
  return std::clamp(0.0, scores[static_cast<std::size_t>(first - quantiles.begin())],
                    scores[static_cast<std::size_t>(last - quantiles.begin() - 1)]);
}

inline std::vector<range_coverage> coverage_of_ranges(std::span<const fraction> levels,
                                                      std::span<const std::span<const double>> rows,
                                                      std::span<const double> outcomes) {
  std::vector<range_coverage> coverage;
  for (std::size_t low = 0; low < levels.size(); ++low) {
    for (std::size_t high = low + 1; high < levels.size(); ++high) {
      if (std::abs(levels[low] + levels[high] - 1) > 1e-9) continue;
      double held = 0;
      for (std::size_t i = 0; i < rows.size(); ++i)
        held += outcomes[i] >= rows[i][low] && outcomes[i] <= rows[i][high] ? 1 : 0;
      coverage.push_back({fraction{levels[high] - levels[low]},
                          fraction{held / static_cast<double>(rows.size())}});
    }
  }
  return coverage;
}

/// Judged on the later half of the steps, where a drift has had time to show.
inline forecast_drift drift_in(std::span<const double> surprises) {
  const auto later = surprises.subspan(surprises.size() / 2);
  const double centre = mean(later);
  if (centre > drift_score) return forecast_drift::above;
  if (centre < -drift_score) return forecast_drift::below;
  double size = 0;
  for (const double surprise : later)
    size += std::abs(surprise) / static_cast<double>(later.size());
  return size > drift_score ? forecast_drift::scattered : forecast_drift::none;
}

}  // namespace detail

/// Sets each step against the mean of the values of `actual` in it, if they cover half of it.
/// Refuses a series that covers no step.
[[nodiscard]] inline forecast_score score_of(const stored_forecast& stored,
                                             const time_series& actual) {
  detail::check_stored_forecast(stored);
  detail::check_series_points(actual);
  const std::vector<fraction>& levels = stored.levels;
  const duration shift = stored.clock_start && actual.clock_start
                             ? *stored.clock_start - *actual.clock_start
                             : duration{};
  const duration spacing =
      actual.points.size() > 1 ? detail::usual_interval(actual) : stored.interval;
  std::vector<double> scores(levels.size());
  std::ranges::transform(levels, scores.begin(), detail::score_of_chance);

  std::vector<std::span<const double>> rows;
  std::vector<double> outcomes;
  for (std::size_t i = 0; i < stored.times.size(); ++i) {
    const auto seen =
        detail::observed_in_step(actual, spacing, stored.times[i] + shift, stored.interval);
    if (!seen) continue;
    rows.emplace_back(stored.values[i]);
    outcomes.push_back(*seen);
  }
  if (rows.empty()) detail::refuse_series(actual, "has no values in the steps of the forecast");

  forecast_score score{.scored = std::ssize(rows),
                       .unscored = std::ssize(stored.times) - std::ssize(rows)};
  const auto count = static_cast<double>(rows.size());
  std::vector<double> surprises;
  double medians = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t k = 0; k < levels.size(); ++k) {
      const double error = outcomes[i] - rows[i][k];
      score.pinball_loss += (std::max)(levels[k] * error, (levels[k] - 1) * error) / count /
                            static_cast<double>(levels.size());
    }
    const double median = detail::along_quantiles(scores, rows[i], 0);
    medians += median / count;
    score.bias += (outcomes[i] - median) / count;
    score.mean_absolute_error += std::abs(outcomes[i] - median) / count;
    surprises.push_back(detail::surprise_of(rows[i], scores, outcomes[i]));
  }
  if (medians > 0) score.relative_bias = fraction{score.bias / medians};
  score.coverage = detail::coverage_of_ranges(levels, rows, outcomes);
  score.drift = detail::drift_in(surprises);
  return score;
}

}  // namespace plenum
