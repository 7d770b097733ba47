#pragma once

// Statistics that merge exactly and need no list of the observations.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plenum/planning/detail/risk_lanes.hpp"

namespace plenum::detail::expansion {

/// A fixed-point number has digits of 32 bits, each in a word of 64, so sums need no carry.
inline constexpr std::array digit_values{0x1p96, 0x1p64, 0x1p32, 1.0, 0x1p-32, 0x1p-64};

inline void add_digits(double value, std::span<std::int64_t> digits) {
  require(std::abs(value) < 0x1p127, "a sum of squared costs", value, "below 1e38");
  for (std::size_t i = 0; i < digit_values.size() && value != 0; ++i) {
    if (std::abs(value) < digit_values[i]) continue;
    const auto digit = static_cast<std::int64_t>(value / digit_values[i]);
    digits[i] += digit;
    value -= static_cast<double>(digit) * digit_values[i];
  }
}

inline double value_of_digits(std::span<const std::int64_t> digits) {
  double value = 0;
  for (std::size_t i = 0; i < digit_values.size(); ++i) {
    value += static_cast<double>(digits[i]) * digit_values[i];
  }
  return value;
}

/// The tail mean is the least, over v, of v + E[max(cost - v, 0)] / tail (Rockafellar and Uryasev,
/// 2000), which needs no list of costs. These are the v that are tried, rising.
using tail_thresholds = std::array<double, 13>;

/// The pilot's own quantile, and an even grid wide enough to hold the true one.
inline tail_thresholds thresholds_from(std::vector<weighted>& pilot, double tail) {
  const double low = weighted_quantile(pilot, 1 - 2 * tail);
  const double high = weighted_quantile(pilot, 1 - tail / 3);
  tail_thresholds row{weighted_quantile(pilot, 1 - tail)};
  for (std::size_t k = 1; k < row.size(); ++k) {
    row[k] = std::lerp(low, high, static_cast<double>(k - 1) / static_cast<double>(row.size() - 2));
  }
  std::sort(row.begin(), row.end());
  return row;
}

/// Rounded up to whole groups of lanes.
constexpr std::size_t padded(std::size_t count) {
  return (count + lane_count - 1) / lane_count * lane_count;
}

/// Sums of deviations from an origin, and of their squares, for a few measures at once.
struct lane_moments {
  lanes sums{};
  lanes squares{};

  /// Takes the values, and leaves zeros. The copies let the compiler use vector instructions.
  PLENUM_INLINE void take(double* values, const double* origin) {
    lanes deviations{};
    for (std::size_t i = 0; i < lane_count; ++i) deviations[i] = values[i] - origin[i];
    std::fill_n(values, lane_count, 0.0);
    for (std::size_t i = 0; i < lane_count; ++i) sums[i] += deviations[i];
    for (std::size_t i = 0; i < lane_count; ++i) squares[i] += deviations[i] * deviations[i];
  }
};

}  // namespace plenum::detail::expansion
