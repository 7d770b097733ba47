#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "plenum/math/statistics.hpp"

namespace plenum {

/// Equally likely values of one figure.
class sampled_distribution {
 public:
  /// Takes one or more finite values, in any order.
  explicit sampled_distribution(std::vector<double> values) : values_(std::move(values)) {
    detail::require_positive("the number of values", values_.size());
    for (const double value : values_)
      detail::require(std::isfinite(value), "a sampled value", value, "finite");
    std::ranges::sort(values_);
  }

  /// Least first.
  [[nodiscard]] std::span<const double> values() const { return values_; }
  /// The expected value.
  [[nodiscard]] double mean() const { return plenum::mean(values_); }
  /// The quantile at 50 %.
  [[nodiscard]] double median() const { return quantile(fraction{0.5}); }

  /// The value that `level` of them lie at or below, interpolated between neighbours.
  [[nodiscard]] double quantile(fraction level) const {
    std::vector<double> copy = values_;
    return percentile(copy, level);
  }

  /// The share of the values that exceed `value`.
  [[nodiscard]] fraction chance_above(double value) const {
    detail::require(!std::isnan(value), "value", value, "a number");
    const auto above = values_.end() - std::ranges::upper_bound(values_, value);
    return fraction{static_cast<double>(above) / static_cast<double>(values_.size())};
  }

 private:
  std::vector<double> values_;
};

}  // namespace plenum
