#pragma once

// From a back-tested prediction to a distribution.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "plenum/forecast/detail/history_warnings.hpp"
#include "plenum/forecast/forecast.hpp"
#include "plenum/math/rounding.hpp"

namespace plenum::detail {

inline constexpr double most_forecast_steps = 500'000;
/// A history may show a faster drift than the assumed one, but past this it is taken for noise.
inline constexpr double fastest_yearly_drift = 0.5;
/// The drift levels off here: a factor of 4.7 either way, for 80 % of futures.
inline constexpr double widest_drift = 1.2;
/// A history of n values cannot show that errors are under this share of the level over n.
inline constexpr double least_error_shown = 0.3;

/// The fewest values cannot show that errors are under their own mean change from step to step.
/// More values lower that floor in proportion.
inline double least_error_by_changes(const std::vector<double>& values) {
  const auto size = static_cast<double>(values.size());
  double sum = 0;
  for (std::size_t i = 1; i < values.size(); ++i) sum += std::abs(values[i] - values[i - 1]);
  return sum / (size - 1) * static_cast<double>(fewest_history_values) / size;
}

inline back_test_summary back_test_summary_of(const regular_series& series,
                                              const tested_prediction& tested) {
  double errors = 0;
  double values = 0;
  double count = 0;
  for_each_tested(series, tested, [&](std::size_t, std::size_t, double predicted, double actual) {
    errors += std::abs(actual - predicted);
    values += actual;
    count += 1;
  });
  back_test_summary summary{.origins = std::ssize(tested.trials),
                            .reach = static_cast<double>(tested.reach) * series.interval,
                            .mean_absolute_error = errors / (std::max)(count, 1.0)};
  if (values > 0) summary.relative_error = fraction{errors / values};
  return summary;
}

inline double next_step_correlation(const std::vector<std::vector<double>>& rows) {
  const std::vector<lagged_correlation> next = lagged_correlations(rows, 1);
  return next.empty() ? 0 : std::clamp(next[0].seen, 0.0, 0.99);
}

/// `rows` hold the scaled errors of trials that cover `span` steps. Errors with a correlation r
/// from step to step are worth (1 - r) / (1 + r) as many independent ones.
inline error_shape error_shape_of(const std::vector<std::vector<double>>& rows, std::size_t span,
                                  double r, double shock) {
  std::vector<double> pooled;
  for (const std::vector<double>& row : rows)
    std::ranges::copy_if(row, std::back_inserter(pooled), [](double e) { return !std::isnan(e); });
  if (pooled.empty()) return {{}, 0, 0, 0};
  const auto values = static_cast<double>((std::min)(span, pooled.size()));
  return {std::move(pooled), values, values * (1 - r) / (1 + r), shock};
}

/// Bends what lies above the present level, so that it nears `saturation` and never passes it.
inline void saturate(std::vector<double>& predicted, double present, double saturation) {
  const double room = saturation - present;
  for (double& value : predicted) {
    if (value > present && room > 0) value = present + room * std::tanh((value - present) / room);
    value = (std::min)(value, saturation);
  }
}

inline std::vector<step_distribution> step_distributions(const regular_series& series,
                                                         const tested_prediction& tested,
                                                         const error_scale& scale,
                                                         double correlation,
                                                         fraction yearly_drift) {
  using namespace literals;
  const auto size = static_cast<double>(series.values.size());
  const auto reach = static_cast<double>(tested.reach);
  const double widening = 1 + few_trials_widening * correlation * reach /
                                  (size - static_cast<double>(tested.trials.front().origin));
  const double level = mean(latest_values(series.values, 2 * tested.reach)) + scale.offset;
  const double step_years = series.interval / 1_year;
  // The variance that the last steps tested were adding, as a share of the level, in a year.
  const double last_error = scale.by_step(tested.reach - 1) * scale.by_level(level) / level;
  const double seen_drift = 1.25 * last_error * std::sqrt(2 * scale.growth / (reach * step_years));
  const double drift = std::max<double>(yearly_drift, (std::min)(seen_drift, fastest_yearly_drift));

  const double least_error = least_error_by_changes(series.values);
  std::vector<step_distribution> steps;
  for (const double median : tested.predicted) {
    const double untested = static_cast<double>(steps.size() + 1) - reach;
    step_distribution step{.median = median};
    step.scale = widening * scale.by_step((std::min)(steps.size(), tested.reach - 1)) *
                 scale.by_level(median);
    step.scale = (std::max)({step.scale, least_error, least_error_shown * median / size});
    if (untested > 0 && drift > 0) {
      step.drift =
          widest_drift * std::tanh(drift * std::sqrt(untested * step_years) / widest_drift);
      const double error = 1.25 * step.scale / (median + step.scale + 1e-100);
      step.error_part = error / std::hypot(error, step.drift);
      step.drift_part = step.drift / std::hypot(error, step.drift);
    }
    steps.push_back(step);
  }
  return steps;
}

inline forecast calibrated_forecast(const time_series& history, duration horizon,
                                    const forecast_options& options, const member_source& source) {
  require_positive("horizon", horizon);
  require_positive("history_cap", options.history_cap);
  require_positive("saturation", options.saturation);
  require_non_negative("yearly_drift", options.yearly_drift);
  const regular_series series = regular_series_of(history, options);
  require(horizon / series.interval <= most_forecast_steps, "horizon", horizon,
          "at most 500,000 steps");
  const auto steps = static_cast<std::size_t>(ceil_count(horizon / series.interval));

  // Outliers stay out of the prediction, and count in its errors.
  const regular_series calm = without_outliers(series);
  tested_prediction tested = tested_prediction_of(calm, steps, source);
  if (options.saturation) {
    const std::size_t cycle = longest_period(series.periods, series.values.size(), 8);
    saturate(tested.predicted, (std::ranges::max)(latest_values(calm.values, cycle)),
             *options.saturation);
  }
  const error_scale scale = error_scale_of(series, tested);
  std::vector<std::vector<double>> errors = scaled_errors_of(series, tested, scale);
  const back_test_summary summary = back_test_summary_of(series, tested);
  const double correlation = next_step_correlation(errors);
  const error_shape shape =
      error_shape_of(errors, series.values.size() - tested.trials.front().origin, correlation,
                     shock_size(series, tested.reach) / summary.mean_absolute_error);
  for (std::vector<double>& row : errors)
    for (double& error : row) error = std::isnan(error) ? error : shape.score_of(error);

  forecast_terms terms{
      .start = series.end,
      .clock_start = history.clock_start,
      .interval = series.interval,
      .steps = step_distributions(series, tested, scale, correlation, options.yearly_drift),
      .shape = shape,
      .dependence = error_dependence_of(errors, tested.reach),
      .saturation = options.saturation.value_or(infinity),
      .back_test = summary,
      .warnings = history_warnings(calm, options)};
  if (steps > tested.reach) {
    const auto words = [&](std::size_t count) { return steps_in_words(count, series.interval); };
    terms.warnings.insert(
        terms.warnings.begin(),
        {forecast_warning::cause::short_history,
         fmt::format("The history of {} is too short to test a forecast of {}. Beyond {}, growth "
                     "fades and the range is widened by an assumed drift.",
                     words(series.values.size()), words(steps), words(tested.reach))});
  }
  return forecast_access::made_from(std::move(terms));
}

}  // namespace plenum::detail
