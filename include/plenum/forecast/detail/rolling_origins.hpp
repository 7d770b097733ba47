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
/// Long horizons get fewer origins, which bounds the memory.
inline constexpr std::size_t most_tested_values = 80'000;
/// The origins go back this many times the steps tested.
inline constexpr double origin_span = 6;
/// A member's weight is its mean absolute error to the power of minus this.
inline constexpr double weight_sharpness = 10;

/// Predicts `steps` from a history. The third argument is the number of steps under test.
using member_source =
    std::function<member_predictions(const even_history&, std::size_t, std::size_t)>;

/// The combination's prediction from one origin, as far as the history goes.
struct origin_trial {
  std::size_t origin = 0;  ///< The number of values that it saw.
  std::vector<double> predicted;
};

struct tested_prediction {
  std::vector<double> predicted;
  std::vector<origin_trial> trials;  ///< Oldest first.
  std::size_t reach = 0;             ///< The most steps that a trial looked ahead.
};

/// Oldest first. Their spacing shares no factor with a season, so they fall on all its phases.
inline std::vector<origin_trial> origins_of(const regular_series& series, std::size_t reach) {
  const std::size_t size = series.values.size();
  const std::size_t season = longest_period(series.periods, size, 3);
  // An origin has seen a fifth of the history, and if it can, each season twice.
  const auto shortest = std::span(series.periods).first(series.periods.empty() ? 0 : 1);
  const std::size_t least_seen = (std::max)(
      {size / 5, (std::min)(2 * season, size / 2), 2 * longest_period(shortest, size, 3)});
  const auto wanted = static_cast<std::size_t>(origin_span * static_cast<double>(reach));
  const std::size_t span = (std::min)(size - least_seen, (std::max)(wanted, std::size_t{100}));
  const std::size_t count = (std::min)(most_origins, most_tested_values / reach);
  std::size_t spacing = (span + count - 1) / count;
  while (std::gcd(spacing, season) > 1) ++spacing;
  std::vector<origin_trial> trials;
  for (std::size_t origin = size - span; origin < size; origin += spacing)
    trials.push_back({origin, {}});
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
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += weight * (std::max)(0.0, members[m][i]);
  }
  for (double& value : sum) value /= total;
  return sum;
}

/// Adds each member's absolute errors from one origin to its entry of `errors`. They are divided by
/// the root of their mean, so that one upheaval does not choose the weights alone.
inline void add_member_errors(std::vector<double>& errors, const member_predictions& members,
                              const regular_series& series, std::size_t origin) {
  std::vector<double> sums(members.size());
  for (std::size_t i = 0; i < members[0].size(); ++i) {
    if (!series.observed[origin + i]) continue;
    for (std::size_t m = 0; m < members.size(); ++m)
      sums[m] += std::abs(series.values[origin + i] - (std::max)(0.0, members[m][i]));
  }
  const double usual = mean(sums) / static_cast<double>(members[0].size());
  errors.resize(members.size());
  for (std::size_t m = 0; m < members.size() && usual > 0; ++m)
    errors[m] += sums[m] / std::sqrt(usual);
}

inline tested_prediction tested_prediction_of(const regular_series& series, std::size_t steps,
                                              const member_source& source) {
  const std::span<const double> values = series.values;
  const auto periods = periods_within(series.periods, values.size(), 2);
  tested_prediction result;
  result.reach = (std::min)({steps, values.size() / 2, most_tested_steps});
  result.trials = origins_of(series, result.reach);

  std::vector<member_predictions> predictions;
  std::vector<double> errors;
  for (const origin_trial& trial : result.trials) {
    const std::size_t ahead = (std::min)(result.reach, values.size() - trial.origin);
    predictions.push_back(source({values.first(trial.origin), periods}, ahead, result.reach));
    add_member_errors(errors, predictions.back(), series, trial.origin);
  }
  for (std::size_t t = 0; t < predictions.size(); ++t)
    result.trials[t].predicted = weighted_prediction(predictions[t], errors);
  result.predicted = weighted_prediction(source({values, periods}, steps, result.reach), errors);
  return result;
}

}  // namespace plenum::detail
