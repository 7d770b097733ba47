#pragma once

// The size and the shape of a prediction's errors, from its back-tests.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

#include "plenum/forecast/detail/rolling_origins.hpp"
#include "plenum/math/detail/elementary.hpp"
#include "plenum/math/detail/roots.hpp"

namespace plenum::detail {

/// The usual shape of errors counts for as much as this many independent errors of the back-tests.
inline constexpr double usual_shape_worth = 10;
/// The usual error at a normal score z, in mean absolute errors, is z (1 + skew z) (slope + tail
/// z^2).
inline constexpr double usual_error_slope = 1.15;
inline constexpr double usual_error_tail = 0.07;
inline constexpr double usual_error_skew = 0.06;
/// How errors usually grow with the level, and how much of a history's own power is believed.
inline constexpr double usual_level_power = 0.25;
inline constexpr double own_power_share = 0.5;
/// Errors are widened by 1 + this, times their correlation from step to step, over the number of
/// back-tests that do not overlap: the weights were chosen on the same back-tests, which flatters
/// them if they hold few independent errors.
inline constexpr double few_trials_widening = 0.2;

inline double chance_below_score(double score) {
  return std::erfc(-score / std::numbers::sqrt2) / 2;
}

/// The normal score that has `chance` below it.
inline double score_of_chance(double chance) {
  return find_root([&](double score) { return chance_below_score(score) - chance; }, -40, 40);
}

/// Errors in units of their scale, as a rising function of a normal score.
class error_shape {
 public:
  error_shape() = default;

  /// `errors` are those of `values` values, each predicted once or more, and are worth
  /// `independent` that do not hang together. The upper tail reaches `shock` at a score of 2, at
  /// least.
  error_shape(std::vector<double> errors, double values, double independent, double shock) {
    std::ranges::sort(errors);
    const auto count = static_cast<double>(errors.size());
    // A new value passes the k-th of n with a chance of 1 - k / (n + 1), so even the highest is
    // passed now and then. Beyond it, the tail goes on at the slope of its last unit of score.
    const double edge = score_of_chance((values + 1e-9) / (values + 1));
    const auto seen = [&](double score) {
      const double share = (chance_below_score(score) * (values + 1) - 0.5) / values;
      return errors[static_cast<std::size_t>(std::clamp(share * count, 0.0, count - 1))];
    };
    const auto at = [&](double score) {
      const double beyond = (std::max)(0.0, score - edge);
      return seen(score - beyond) + beyond * (seen(edge) - seen(edge - 1));
    };
    const double own = independent / (independent + usual_shape_worth);
    for (std::size_t k = 0; k < knots_.size(); ++k) {
      const double score = static_cast<double>(k) * knot_spacing - last_score;
      knots_[k] = (1 - own) * score * (1 + usual_error_skew * score) *
                  (usual_error_slope + usual_error_tail * score * score);
      if (own > 0) knots_[k] += own * (at(score) - at(0));
      if (score > 0) knots_[k] = (std::max)(knots_[k], shock * score * score / 4);
    }
  }

  /// Linear between the knots and beyond them.
  [[nodiscard]] double operator()(double score) const {
    const double place = (score + last_score) / knot_spacing;
    const auto k = static_cast<std::size_t>(std::clamp(place, 0.0, knot_count - 2.0));
    return knots_[k] + (place - static_cast<double>(k)) * (knots_[k + 1] - knots_[k]);
  }

  /// The normal score of an error, within the knots.
  [[nodiscard]] double score_of(double error) const {
    const auto* above = std::upper_bound(knots_.data() + 1, &knots_.back(), error);
    const double within = std::clamp((error - above[-1]) / (above[0] - above[-1]), 0.0, 1.0);
    return (static_cast<double>(above - knots_.data() - 1) + within) * knot_spacing - last_score;
  }

 private:
  static constexpr std::size_t knot_count = 25;
  static constexpr double knot_spacing = 0.25;
  static constexpr double last_score = 3;
  std::array<double, knot_count> knots_{};
};

/// The mean absolute error at a step is `size` x step^`growth` x (prediction + `offset`)^`power`.
struct error_scale {
  double size = 0;
  double growth = 0;
  double offset = 0;
  double power = 0;  ///< 0 if errors add to the level, 1 if they multiply it.

  [[nodiscard]] double by_level(double predicted) const {
    return std::pow(predicted + offset, power);
  }
  [[nodiscard]] double by_step(std::size_t step) const {
    return size * std::pow(static_cast<double>(step + 1), growth);
  }
};

/// Calls `visit(trial, step, predicted, actual)` for each prediction of a value that was observed.
template <class Visit>
void for_each_tested(const regular_series& series, const tested_prediction& tested, Visit visit) {
  for (std::size_t t = 0; t < tested.trials.size(); ++t) {
    const auto& [origin, predicted] = tested.trials[t];
    for (std::size_t step = 0; step < predicted.size(); ++step)
      if (series.observed[origin + step])
        visit(t, step, predicted[step], series.values[origin + step]);
  }
}

/// The standard deviation of the whole history's changes over a season, or over `reach` steps if
/// that is less. It remembers a jump from before the first origin.
inline double shock_size(const regular_series& series, std::size_t reach) {
  std::vector<std::int64_t> lags{static_cast<std::int64_t>(reach)};
  for (const std::int64_t period : periods_within(series.periods, series.values.size(), 2))
    lags.push_back(period);
  double least = infinity;
  for (const std::int64_t lag : lags) {
    std::vector<double> changes(series.values.begin() + lag, series.values.end());
    for (std::size_t i = 0; i < changes.size(); ++i) changes[i] -= series.values[i];
    const double growth = mean(changes);
    for (double& change : changes) change = square(change - growth);
    least = (std::min)(least, std::sqrt(mean(changes)));
  }
  return least;
}

/// Fits that differ by less are equal but for rounding, and the plainer one is taken.
inline constexpr double tied_costs = 1e-9;

/// The power from 0 to 1, in quarters, that is likeliest for errors with a Laplace distribution.
inline double likeliest_level_power(const regular_series& series, const tested_prediction& tested,
                                    double offset) {
  std::array<double, 5> costs{};
  double logs = 0;
  double count = 1e-100;
  for_each_tested(series, tested, [&](std::size_t, std::size_t, double predicted, double actual) {
    const double root = std::sqrt(std::sqrt(predicted + offset));
    double error = std::abs(actual - predicted);
    for (double& sum : costs) {
      sum += error;
      error /= root;
    }
    logs += std::log(root);
    count += 1;
  });
  for (std::size_t k = 0; k < costs.size(); ++k)
    costs[k] = std::log(costs[k] + 1e-200) + static_cast<double>(k) * logs / count +
               (k == 1 ? 0 : tied_costs);
  return static_cast<double>(std::ranges::min_element(costs) - costs.begin()) / 4;
}

/// The growth is the likeliest one for errors with a Laplace distribution.
inline error_scale error_scale_of(const regular_series& series, const tested_prediction& tested) {
  error_scale scale{.offset = 0.1 * mean(series.values) + 1e-100};
  scale.power = std::lerp(usual_level_power, likeliest_level_power(series, tested, scale.offset),
                          own_power_share);
  std::vector<double> sums(tested.reach);
  std::vector<double> weights(tested.reach);
  for_each_tested(series, tested,
                  [&](std::size_t, std::size_t step, double predicted, double actual) {
                    sums[step] += std::abs(actual - predicted) / scale.by_level(predicted);
                    weights[step] += 1;
                  });
  double least_cost = infinity;
  for (int twentieths = 0; twentieths <= 16; ++twentieths) {
    const double growth = twentieths / 20.0;
    double sum = 0;
    double logs = 0;
    double total = 1e-100;
    for (std::size_t step = 0; step < tested.reach; ++step) {
      const double log_step = std::log(static_cast<double>(step + 1));
      sum += sums[step] * std::exp(-growth * log_step);
      logs += weights[step] * log_step;
      total += weights[step];
    }
    const double cost = std::log(sum / total + 1e-200) + growth * logs / total;
    if (cost >= least_cost - tied_costs) continue;
    least_cost = cost;
    scale.size = sum / total;
    scale.growth = growth;
  }
  return scale;
}

/// One row for each trial, in units of `scale`; not a number where nothing was observed.
inline std::vector<std::vector<double>> scaled_errors_of(const regular_series& series,
                                                         const tested_prediction& tested,
                                                         const error_scale& scale) {
  std::vector<double> by_step(tested.reach);
  for (std::size_t step = 0; step < tested.reach; ++step) by_step[step] = scale.by_step(step);
  std::vector<std::vector<double>> rows;
  for (const origin_trial& trial : tested.trials)
    rows.emplace_back(trial.predicted.size(), not_a_number);
  if (scale.size <= 0) return rows;
  for_each_tested(
      series, tested, [&](std::size_t trial, std::size_t step, double predicted, double actual) {
        rows[trial][step] = (actual - predicted) / (by_step[step] * scale.by_level(predicted));
      });
  return rows;
}

}  // namespace plenum::detail
