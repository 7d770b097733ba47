#pragma once

// The classes of a history that an outlook follows: how each has grown, and how they share the
// work.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/planning/outlook_results.hpp"

namespace plenum::detail {

/// The standard normal's 90th percentile, which bounds an 80 % interval.
inline constexpr double score_of_90_pct = 1.2815515655446004;

/// Those that a rule names and the six largest, with the rest as one.
inline std::vector<time_series> leading_classes(const submitted_demand& history,
                                                std::span<const class_rule> rules) {
  constexpr std::size_t most = 6;
  std::vector<time_series> kept;
  time_series rest{"other jobs"};
  for (const time_series& each : history.classes) {
    if (kept.size() < most || std::ranges::count(rules, each.name, &class_rule::name) > 0) {
      kept.push_back(each);
    } else if (rest.points.empty()) {
      rest.points = each.points;
    } else {
      for (std::size_t i = 0; i < rest.points.size(); ++i) {
        std::optional<double>& sum = rest.points[i].value;
        if (sum) *sum += each.points[i].value.value_or(0);
      }
    }
  }
  if (!rest.points.empty()) kept.push_back(rest);
  return kept;
}

inline std::vector<double> known_values(std::span<const series_point> points) {
  std::vector<double> values;
  for (const series_point& point : points) {
    if (point.value) values.push_back(*point.value);
  }
  return values;
}

/// Least squares. Residuals with a lag-one correlation r widen the slope's error by
/// sqrt((1 + r) / (1 - r)).
inline class_growth class_growth_of(const time_series& series, double all_work) {
  const std::vector<double> values = known_values(series.points);
  std::vector<double> years;
  for (const series_point& point : series.points) {
    if (point.value) years.push_back(point.time / 1_year);
  }
  const double level = mean(values);
  if (level == 0) return {series.name};
  const double middle = mean(years);
  double spread = 0;
  double slope = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    spread += square(years[i] - middle);
    slope += (years[i] - middle) * values[i];
  }
  slope /= spread;
  double squares = 0;
  double products = 0;
  double before = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double residual = values[i] - level - slope * (years[i] - middle);
    squares += square(residual);
    products += residual * std::exchange(before, residual);
  }
  const double r = squares > 0 ? std::clamp(products / squares, 0.0, 0.9) : 0;
  const double margin =
      score_of_90_pct *
      std::sqrt(squares / static_cast<double>(values.size() - 2) / spread * (1 + r) / (1 - r));
  const auto yearly = [level](double rise) {
    return fraction{std::expm1((std::min)(rise / level, 100.0))};
  };
  return {series.name,
          fraction{level / all_work},
          {yearly(slope - margin), yearly(slope), yearly(slope + margin)}};
}

/// Each class's share of the work in each run of four weeks within the latest `window`. They all
/// come from the same weeks, so classes that peak apart stay apart.
inline std::vector<std::vector<double>> recent_mixes(std::span<const time_series> classes,
                                                     duration interval, duration window) {
  const std::size_t count = classes.front().points.size();
  const auto steps = [&](duration time) {
    return (std::min)(count, static_cast<std::size_t>(ceil_count(time / interval)));
  };
  const std::size_t run = steps(4_week);
  std::vector<std::vector<double>> mixes;
  for (std::size_t end = count; end >= run; --end) {
    if (!mixes.empty() && count - end + run > steps(window)) break;
    std::vector<double> mix;
    double sum = 0;
    for (const time_series& each : classes) {
      double& work = mix.emplace_back();
      for (std::size_t i = end - run; i < end; ++i) work += each.points[i].value.value_or(0);
      sum += work;
    }
    if (sum == 0) continue;
    for (double& share : mix) share /= sum;
    mixes.push_back(mix);
  }
  return mixes;
}

}  // namespace plenum::detail
