#pragma once

// Back-tests from rolling origins (Tashman, 2000), and the combination that they favour.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "plenum/forecast/detail/regular_series.hpp"
#include "plenum/forecast/detail/standard_members.hpp"

namespace plenum::detail {

inline constexpr std::size_t most_origins = 24;
inline constexpr std::size_t most_tested_steps = 10'000;
/// The origins go back this many times the steps tested.
inline constexpr double origin_span = 4;
/// A member's weight is its mean absolute error to the power of minus this.
inline constexpr double weight_sharpness = 6;
/// What the oldest origin counts for, against the latest.
inline constexpr double oldest_origin_weight = 0.4;

/// Predicts `steps` from a history. The third argument is the number of steps under test.
using member_source =
    std::function<member_predictions(const even_history&, std::size_t, std::size_t)>;

/// The combination's prediction from one origin, as far as the history goes.
struct origin_trial {
  std::size_t origin = 0;  ///< The number of values that it saw.
  double weight = 1;
  std::vector<double> predicted;
};

struct tested_prediction {
  std::vector<double> predicted;
  std::vector<origin_trial> trials;  ///< Latest first.
  std::size_t reach = 0;             ///< The most steps that a trial looked ahead.
};

/// Latest first. Their spacing shares no factor with a season, so they fall on all its phases.
inline std::vector<origin_trial> origins_of(const regular_series& series, std::size_t reach) {
  const std::size_t size = series.values.size();
  const std::size_t season = longest_period(series.periods, size, 3);
  const std::size_t least_seen = std::max(size / 3, std::min(2 * season, size / 2));
  const auto wanted = static_cast<std::size_t>(origin_span * static_cast<double>(reach));
  const std::size_t span = std::min(size - least_seen, std::max(wanted, std::size_t{100}));
  std::size_t spacing = (span + most_origins - 1) / most_origins;
  while (std::gcd(spacing, season) > 1) ++spacing;
  std::vector<origin_trial> trials;
  for (std::size_t back = span; back > 0; back -= std::min(back, spacing)) {
    const double age = static_cast<double>(back) / static_cast<double>(span);
    trials.push_back({size - back, std::pow(oldest_origin_weight, age), {}});
  }
  std::ranges::reverse(trials);
  return trials;
}

inline std::vector<double> weighted_prediction(const member_predictions& members,
                                               std::span<const double> errors) {
  const double least = *std::ranges::min_element(errors);
  std::vector<double> sum(members[0].size());
  double total = 0;
  for (std::size_t m = 0; m < members.size(); ++m) {
    const double weight = errors[m] <= least ? 1 : std::pow(least / errors[m], weight_sharpness);
    total += weight;
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += weight * std::max(0.0, members[m][i]);
  }
  for (double& value : sum) value /= total;
  return sum;
}

inline std::vector<double> member_errors(const member_predictions& members,
                                         const regular_series& series, const origin_trial& trial) {
  std::vector<double> counts(members[0].size());
  for (std::size_t i = 0; i < counts.size(); ++i)
    counts[i] = series.observed[trial.origin + i] ? trial.weight : 0;
  std::vector<double> errors;
  for (const std::vector<double>& member : members) {
    double sum = 0;
    for (std::size_t i = 0; i < counts.size(); ++i)
      sum += counts[i] * std::abs(series.values[trial.origin + i] - std::max(0.0, member[i]));
    errors.push_back(sum);
  }
  return errors;
}

/// Each trial is combined with weights from the trials that do not overlap it, or its errors would
/// flatter the combination.
inline tested_prediction tested_prediction_of(const regular_series& series, std::size_t steps,
                                              const member_source& source) {
  const std::span<const double> values = series.values;
  tested_prediction result;
  result.reach = std::min({steps, values.size() / 2, most_tested_steps});
  result.trials = origins_of(series, result.reach);
  const auto periods = std::span(series.periods)
                           .first(static_cast<std::size_t>(
                               std::ranges::count_if(series.periods, [&](std::int64_t period) {
                                 return 2 * static_cast<std::size_t>(period) <= values.size();
                               })));

  std::vector<member_predictions> predictions;
  std::vector<std::vector<double>> errors;
  for (const origin_trial& trial : result.trials) {
    const std::size_t ahead = std::min(result.reach, values.size() - trial.origin);
    predictions.push_back(source({values.first(trial.origin), periods}, ahead, result.reach));
    errors.push_back(member_errors(predictions.back(), series, trial));
  }
  const auto errors_apart_from = [&](std::size_t origin, std::size_t distance) {
    std::vector<double> sums(errors[0].size());
    for (std::size_t t = 0; t < errors.size(); ++t) {
      const std::size_t other = result.trials[t].origin;
      if (std::max(origin, other) - std::min(origin, other) >= distance)
        std::ranges::transform(sums, errors[t], sums.begin(), std::plus{});
    }
    return sums;
  };
  for (std::size_t t = 0; t < predictions.size(); ++t) {
    origin_trial& trial = result.trials[t];
    trial.predicted = weighted_prediction(predictions[t],
                                          errors_apart_from(trial.origin, (result.reach + 1) / 2));
  }
  result.predicted =
      weighted_prediction(source({values, periods}, steps, result.reach), errors_apart_from(0, 0));
  return result;
}

}  // namespace plenum::detail
