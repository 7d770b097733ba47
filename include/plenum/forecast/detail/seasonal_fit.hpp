#pragma once

// A series as a level plus one repeating profile for each season.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "plenum/math/statistics.hpp"

namespace plenum::detail {

/// How many of the latest cycles make a profile, by a mean and by a median.
inline constexpr std::size_t profile_cycles = 52;
inline constexpr std::size_t median_profile_cycles = 12;
/// What a cycle may count for, against the one after it.
inline constexpr std::array profile_recencies{1.0, 0.9, 0.75, 0.5};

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
    const std::size_t first = (std::min)(i - (std::min)(i, width / 2), values.size() - width);
    means[i] = (sums[first + width] - sums[first]) * each;
  }
  return means;
}

/// The recency with which earlier cycles best predicted each of the last `cycles`. A steady season
/// gets a long memory: noise in a profile would pass for demand, and raise the forecast's peak.
inline double best_recency(std::span<const double> rest, std::size_t period, std::size_t cycles) {
  constexpr std::array recencies = profile_recencies;
  using by_recency = std::array<double, recencies.size()>;
  if (cycles < 4) return recencies[2];
  const auto values = rest.last(cycles * period);
  std::vector<by_recency> means(period);
  by_recency weights{};
  by_recency errors{};
  for (std::size_t cycle = 0; cycle < cycles; ++cycle) {
    by_recency gains{};
    for (std::size_t k = 0; k < recencies.size(); ++k) {
      weights[k] = weights[k] * recencies[k] + 1;
      gains[k] = 1 / weights[k];
    }
    for (std::size_t phase = 0; phase < period; ++phase) {
      for (std::size_t k = 0; k < recencies.size(); ++k) {
        const double error = values[cycle * period + phase] - means[phase][k];
        errors[k] += std::abs(error);
        means[phase][k] += gains[k] * error;
      }
    }
  }
  return recencies[static_cast<std::size_t>(std::ranges::min_element(errors) - errors.begin())];
}

inline std::size_t cycles_under(profile_rule rule) {
  return rule == profile_rule::median ? median_profile_cycles : profile_cycles;
}

/// One cycle of `rest`, from the phase that follows its end, summing to zero. It is shrunk by the
/// share of its variance that the scatter between cycles would give by chance (James and Stein).
inline std::vector<double> profile_of(std::span<const double> rest, std::size_t period,
                                      profile_rule rule) {
  const std::size_t cycles = (std::min)(cycles_under(rule), rest.size() / period);
  const double recency = rule == profile_rule::median ? 1 : best_recency(rest, period, cycles);
  std::array<double, profile_cycles> weights{};
  double total = 0;
  for (std::size_t k = 0; k < cycles; ++k) {
    weights[k] = k == 0 ? 1 : weights[k - 1] * recency;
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
  const double kept = (std::max)(0.0, 1 - scatter * concentration / (1 - concentration) / signal);
  for (double& value : profile) value *= kept;
  return profile;
}

/// A season's smooth part and its detail each get their own memory and shrinkage, as the detail is
/// more often noise.
inline std::vector<double> two_part_profile_of(std::vector<double> rest, std::size_t period) {
  const std::vector<double> smooth = centred_means(rest, 3);
  for (std::size_t i = 0; i < rest.size(); ++i) rest[i] -= smooth[i];
  std::vector<double> profile = profile_of(smooth, period, profile_rule::recent_mean);
  const std::vector<double> fine = profile_of(rest, period, profile_rule::recent_mean);
  for (std::size_t phase = 0; phase < period; ++phase) profile[phase] += fine[phase];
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
        std::span(fit.adjusted).last((std::min)(values.size(), (cycles_under(rule) + 1) * period));
    std::vector<double> rest = centred_means(recent, period);
    for (std::size_t i = 0; i < rest.size(); ++i) rest[i] = recent[i] - rest[i];
    const std::vector<double> profile = rule == profile_rule::median || period < 7
                                            ? profile_of(rest, period, rule)
                                            : two_part_profile_of(std::move(rest), period);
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
