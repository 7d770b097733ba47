#pragma once

// A series as a level plus one repeating profile for each season.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "plenum/math/statistics.hpp"

namespace plenum::detail {

/// How many of the latest cycles make a profile.
inline constexpr std::size_t profile_cycles = 12;
/// What a cycle counts for, against the one after it.
inline constexpr double profile_recency = 0.75;

enum class profile_rule { recent_mean, median };

struct seasonal_fit {
  std::vector<double> adjusted;  ///< The history without its seasons.
  std::vector<double> ahead;     ///< What the seasons add to each coming step.
};

/// The mean of the `width` values around each; near the ends, of the nearest `width`.
inline std::vector<double> centred_means(std::span<const double> values, std::size_t width) {
  std::vector<double> sums(values.size() + 1);
  std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
  std::vector<double> means(values.size());
  const double each = 1 / static_cast<double>(width);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t first = std::min(i - std::min(i, width / 2), values.size() - width);
    means[i] = (sums[first + width] - sums[first]) * each;
  }
  return means;
}

/// One cycle of `rest`, from the phase that follows its end, summing to zero. It is shrunk by the
/// share of its variance that the scatter between cycles would give by chance (James and Stein).
inline std::vector<double> profile_of(std::span<const double> rest, std::size_t period,
                                      profile_rule rule) {
  const std::size_t cycles = std::min(profile_cycles, rest.size() / period);
  std::array<double, profile_cycles> weights{};
  double total = 0;
  for (std::size_t k = 0; k < cycles; ++k) {
    weights[k] = k == 0 || rule == profile_rule::median ? 1 : weights[k - 1] * profile_recency;
    total += weights[k];
  }
  double concentration = 0;
  for (double& weight : weights) {
    weight /= total;
    concentration += weight * weight;
  }

  std::vector<double> profile(period);
  std::array<double, profile_cycles> seen{};
  double scatter = 0;
  for (std::size_t phase = 0; phase < period; ++phase) {
    double sum = 0;
    double squares = 0;
    for (std::size_t k = 0; k < cycles; ++k) {
      seen[k] = rest[rest.size() - (k + 1) * period + phase];
      sum += weights[k] * seen[k];
      squares += weights[k] * seen[k] * seen[k];
    }
    scatter += squares - sum * sum;
    profile[phase] =
        rule == profile_rule::median ? percentile({seen.data(), cycles}, fraction{0.5}) : sum;
  }
  const double centre = mean(profile);
  double signal = 0;
  for (double& value : profile) {
    value -= centre;
    signal += value * value;
  }
  if (signal <= 0) return profile;
  const double kept = std::max(0.0, 1 - scatter * concentration / (1 - concentration) / signal);
  for (double& value : profile) value *= kept;
  return profile;
}

/// Takes out, shortest first, each season that `values` hold twice.
inline seasonal_fit seasonal_fit_of(std::span<const double> values,
                                    std::span<const std::int64_t> periods, profile_rule rule,
                                    std::size_t steps) {
  seasonal_fit fit{{values.begin(), values.end()}, std::vector<double>(steps)};
  for (const std::int64_t season : periods) {
    const auto period = static_cast<std::size_t>(season);
    if (values.size() < 2 * period) break;
    const auto recent =
        std::span(fit.adjusted).last(std::min(values.size(), (profile_cycles + 1) * period));
    std::vector<double> rest = centred_means(recent, period);
    for (std::size_t i = 0; i < rest.size(); ++i) rest[i] = recent[i] - rest[i];
    const std::vector<double> profile = profile_of(rest, period, rule);
    std::size_t phase = (period - values.size() % period) % period;
    const auto next = [&] {
      if (phase == period) phase = 0;
      return profile[phase++];
    };
    for (double& value : fit.adjusted) value -= next();
    for (double& value : fit.ahead) value += next();
  }
  return fit;
}

}  // namespace plenum::detail
