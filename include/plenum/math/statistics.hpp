#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "plenum/units/detail/check.hpp"

namespace plenum {

/// The value that a share of `values` lies at or below, interpolated linearly at rank (n - 1) p:
/// definition 7 of Hyndman and Fan (1996), as in R and NumPy. Reorders `values`.
[[nodiscard]] constexpr double percentile(std::span<double> values, fraction share) {
  detail::require_positive("the number of values", values.size());
  detail::require_share("percentile", share);
  const double rank = static_cast<double>(values.size() - 1) * share;
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(values.begin(), below, values.end());
  const double weight = rank - static_cast<double>(below - values.begin());
  if (weight == 0) return *below;
  return *below + weight * (*std::min_element(below + 1, values.end()) - *below);
}

/// The arithmetic mean. No values is an `input_error`.
[[nodiscard]] constexpr double mean(std::span<const double> values) {
  detail::require_positive("the number of values", values.size());
  double sum = 0;
  for (const double value : values) sum += value;
  return sum / static_cast<double>(values.size());
}

}  // namespace plenum
