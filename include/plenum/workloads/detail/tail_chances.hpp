#pragma once

// Quick constexpr approximations of upper tails.

#include "plenum/math/detail/elementary.hpp"

namespace plenum::detail {

/// The chance that a standard normal exceeds `score`, within 8e-8 (Abramowitz and Stegun, 26.2.17).
constexpr double normal_tail(double score) {
  const double t = 1 / (1 + 0.2316419 * abs(score));
  const double series =
      t *
      (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  const double tail = 0.3989422804 * exp(-score * score / 2) * series;
  return score < 0 ? 1 - tail : tail;
}

/// The chance that a gamma variable exceeds `x` (Wilson and Hilferty, 1931).
constexpr double gamma_tail(double x, double average, double variance) {
  if (x <= 0) return 1;
  const double v = variance / (9 * average * average);
  return normal_tail((pow(x / average, 1.0 / 3) - 1 + v) / sqrt(v));
}

}  // namespace plenum::detail
