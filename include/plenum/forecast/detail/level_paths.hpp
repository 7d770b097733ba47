#pragma once

// Ways to carry on a series that has no seasons left in it.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "plenum/math/statistics.hpp"

namespace plenum::detail {

/// Not down to subnormal numbers, which are slow.
inline double faded(double value, double kept) {
  return std::abs(value) > 1e-200 ? value * kept : 0;
}

/// A level, a slope that fades, and a departure from both that dies away.
struct level_path {
  double level = 0;
  double slope = 0;      ///< For each step.
  double damping = 1;    ///< The share of the slope that each step keeps.
  double departure = 0;  ///< At the last value.
  double persistence = 0;

  /// The slope starts to fade after `undamped` steps.
  [[nodiscard]] std::vector<double> added_to(std::vector<double> ahead,
                                             std::size_t undamped = 0) const {
    level_path now = *this;
    for (std::size_t step = 0; step < ahead.size(); ++step) {
      if (step >= undamped) now.slope = faded(now.slope, damping);
      now.level += now.slope;
      now.departure = faded(now.departure, persistence);
      ahead[step] += now.level + now.departure;
    }
    return ahead;
  }
};

inline std::span<const double> latest_values(std::span<const double> values, std::size_t count) {
  return values.last((std::min)(count, values.size()));
}

/// A trend is taken to last as long as it has been seen: in all, it adds what it has added so far.
inline double damping_after(std::size_t steps_seen) {
  return 1 - 1 / static_cast<double>(steps_seen + 1);
}

inline constexpr std::array smoothing_gains{0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0};

struct smoothed_level {
  double level = 0;
  double gain = 1;
};

/// Simple exponential smoothing, at the gain with the least absolute error one step ahead.
inline smoothed_level smoothed_level_of(std::span<const double> values) {
  constexpr std::array gains = smoothing_gains;
  std::array<double, gains.size()> levels{};
  std::array<double, gains.size()> errors{};
  levels.fill(mean(values.first((values.size() + 7) / 8)));
  for (const double value : values) {
    for (std::size_t k = 0; k < gains.size(); ++k) {
      const double error = value - levels[k];
      errors[k] += std::abs(error);
      levels[k] += gains[k] * error;
    }
  }
  const auto best = static_cast<std::size_t>(std::ranges::min_element(errors) - errors.begin());
  return {levels[best], gains[best]};
}

inline double least_squares_slope(std::span<const double> values) {
  if (values.size() < 2) return 0;
  const auto count = static_cast<double>(values.size());
  double moment = 0;
  double offset = (1 - count) / 2;
  for (const double value : values) {
    moment += offset * value;
    offset += 1;
  }
  return moment * 12 / (count * (count * count - 1));
}

/// Holt's method with a damped slope, started on the line through the first values.
inline level_path holt_path(std::span<const double> values, double damping) {
  const auto first = values.first(std::min<std::size_t>(values.size(), 10));
  const double slope = least_squares_slope(first);
  const level_path start{.level = mean(first) - slope * static_cast<double>(first.size() + 1) / 2,
                         .slope = slope,
                         .damping = damping};
  level_path best = start;
  double least_error = infinity;
  for (const double gain : smoothing_gains) {
    for (const double slope_gain : {0.0, 0.01, 0.05, 0.2}) {
      level_path path = start;
      double errors = 0;
      for (const double value : values) {
        path.slope *= damping;
        const double error = value - path.level - path.slope;
        errors += std::abs(error);
        path.level += path.slope + gain * error;
        path.slope += gain * slope_gain * error;
      }
      if (errors >= least_error) continue;
      least_error = errors;
      best = path;
    }
  }
  return best;
}

/// The median slope between the means of eight blocks, so that a shift of level, which lies between
/// one pair, is not taken for growth.
inline double steady_slope(std::span<const double> values) {
  constexpr std::size_t blocks = 8;
  if (values.size() < 4) return 0;
  const std::size_t width = std::max<std::size_t>(1, values.size() / blocks);
  const std::size_t count = (std::min)(blocks, values.size());
  std::array<double, blocks> rises{};
  for (std::size_t k = 0; k < count; ++k) {
    rises[k] = mean(values.last((k + 1) * width).first(width));
    if (k > 0) rises[k - 1] -= rises[k];
  }
  return percentile({rises.data(), count - 1}, fraction{0.5}) / static_cast<double>(width);
}

/// Returns to the median line of `values` with the given slope, which was seen over `steps_seen`.
/// The last departure from the line dies away at the square root of the departures' correlation
/// from one step to the next: noise makes that correlation understate how long they last.
inline level_path reverting_path(std::span<const double> values, double slope = 0,
                                 std::size_t steps_seen = 0) {
  std::vector<double> flat(values.begin(), values.end());
  for (std::size_t i = 0; i < flat.size(); ++i)
    flat[i] += slope * static_cast<double>(flat.size() - 1 - i);
  std::vector<double> copy = flat;
  const double level = percentile(copy, fraction{0.5});
  double products = 0;
  double squares = 0;
  for (std::size_t i = 1; i < flat.size(); ++i) {
    products += (flat[i] - level) * (flat[i - 1] - level);
    squares += (flat[i] - level) * (flat[i] - level);
  }
  return {.level = level,
          .slope = slope,
          .damping = damping_after(steps_seen),
          .departure = values.back() - level,
          .persistence = squares > 0 ? std::sqrt(std::clamp(products / squares, 0.0, 0.99)) : 0};
}

/// The mean of the last `width` values, carried on at a slope that was seen over `steps_seen`.
inline level_path trending_path(std::span<const double> values, std::size_t width, double slope,
                                std::size_t steps_seen) {
  const auto recent = latest_values(values, width);
  return {.level = mean(recent) + slope * static_cast<double>(recent.size() - 1) / 2,
          .slope = slope,
          .damping = damping_after(steps_seen)};
}

/// Smoothing with half the fitted line's slope: the Theta method in the form of Hyndman and Billah
/// (2003), with the slope damped.
inline level_path theta_path(std::span<const double> values, const smoothed_level& smoothed) {
  const double slope = least_squares_slope(values) / 2;
  const double kept = std::pow(1 - smoothed.gain, static_cast<double>(values.size()));
  return {.level = smoothed.level + slope * ((1 - kept) / smoothed.gain - 1),
          .slope = slope,
          .damping = damping_after(values.size())};
}

}  // namespace plenum::detail
