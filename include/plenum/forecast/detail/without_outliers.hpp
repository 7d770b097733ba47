#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "plenum/forecast/detail/regular_series.hpp"
#include "plenum/forecast/detail/standard_members.hpp"

namespace plenum::detail {

/// The standard deviation of the noise, from the median size of the changes over `lag` steps.
inline double robust_noise(std::span<const double> values, std::size_t lag) {
  std::vector<double> changes;
  for (std::size_t i = lag; i < values.size(); ++i)
    changes.push_back(std::abs(values[i] - values[i - lag]));
  return percentile(changes, fraction{0.5}) * 1.048;  // 1 / (0.6745 sqrt 2)
}

/// Brings back to its neighbours each value that, seasons apart, stands above both or below both by
/// ten times the noise and half the mean. If more than one in twenty do, they are the series'
/// nature.
inline regular_series without_outliers(const regular_series& series) {
  const std::size_t size = series.values.size();
  const std::vector<double> adjusted =
      seasonal_fit_of(series.values, periods_within(series.periods, size, 2), profile_rule::median,
                      0)
          .adjusted;
  const double far = (std::max)(10 * robust_noise(adjusted, 1), 0.5 * mean(series.values));
  regular_series calm = series;
  for (std::size_t i = 1; i + 1 < size; ++i) {
    const auto [low, high] = std::minmax(adjusted[i - 1], adjusted[i + 1]);
    const double excess = adjusted[i] - std::clamp(adjusted[i], low, high);
    if (std::abs(excess) <= far) continue;
    calm.values[i] = (std::max)(0.0, calm.values[i] - excess);
    ++calm.outliers;
  }
  return 20 * calm.outliers > size ? series : calm;
}

}  // namespace plenum::detail
