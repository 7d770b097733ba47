#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/forecast/detail/error_dependence.hpp"
#include "plenum/forecast/detail/error_model.hpp"
#include "plenum/forecast/forecast_warning.hpp"
#include "plenum/forecast/sample_paths.hpp"
#include "plenum/math/random.hpp"

namespace plenum {

/// How the method did when it forecast parts of the history from what came before them.
struct back_test_summary {
  std::int64_t origins = 0;        ///< How many such forecasts were made.
  duration reach{};                ///< How far ahead they were checked.
  double mean_absolute_error = 0;  ///< In the series' own unit.
  /// The absolute errors' sum over the values' sum. Unknown if the values were all zero.
  std::optional<fraction> relative_error{};
};

namespace detail {

/// One step's distribution: a prediction with the back-tests' errors around it, times a log-normal
/// drift where they do not reach.
struct step_distribution {
  double median = 0;
  double scale = 0;  ///< Of the errors.
  double drift = 0;  ///< The standard deviation of the logarithm.
  /// How a normal score divides between the two. The squares add up to 1.
  double error_part = 1;
  double drift_part = 0;
};

struct forecast_terms {
  duration start{};
  std::optional<duration> clock_start;
  duration interval{};
  std::vector<step_distribution> steps;
  error_shape shape;
  error_dependence dependence;
  double saturation = infinity;
  back_test_summary back_test;
  std::vector<forecast_warning> warnings;
};

struct forecast_access;

}  // namespace detail

/// The distribution of a series' coming values, made by `forecast_of`. Step 0 is the first interval
/// after the history. No value is negative.
class forecast {
 public:
  /// When step 0 starts, on the history's clock.
  [[nodiscard]] duration start() const { return terms_.start; }
  /// The Unix time at which that clock reads zero, if the history has dates.
  [[nodiscard]] std::optional<duration> clock_start() const { return terms_.clock_start; }
  /// The length of a step.
  [[nodiscard]] duration interval() const { return terms_.interval; }
  /// How many steps cover the horizon.
  [[nodiscard]] std::int64_t steps() const { return std::ssize(terms_.steps); }
  /// How well the method forecast the history itself.
  [[nodiscard]] const back_test_summary& back_test() const { return terms_.back_test; }
  /// What in the history makes the forecast less sure; empty if nothing does.
  [[nodiscard]] const std::vector<forecast_warning>& warnings() const { return terms_.warnings; }

  /// The value that half of the futures lie at or below. It serves as the point forecast.
  [[nodiscard]] double median(std::int64_t step) const { return value_at(at(step), 0); }

  /// The value that `level` of the futures lie at or below.
  [[nodiscard]] double quantile(std::int64_t step, fraction level) const {
    detail::require(level > 0 && level < 1, "level", level, "above 0 and below 100 %");
    return value_at(at(step), detail::score_of_chance(level));
  }

  /// The expected value, by numerical integration. Unlike medians, steps' means add up.
  [[nodiscard]] double mean(std::int64_t step) const {
    double sum = 0;
    double total = 0;
    for (int eighths = -48; eighths <= 48; ++eighths) {
      const double score = eighths / 8.0;
      const double density = std::exp(-score * score / 2);
      sum += density * value_at(at(step), score);
      total += density;
    }
    return sum / total;
  }

  /// Equally likely futures. At each step they have this forecast's quantiles, and from step to
  /// step they hang together as the back-tests' errors did. A path is the same whatever the
  /// `count`.
  [[nodiscard]] sample_paths paths(std::int64_t count, std::uint64_t seed) const {
    sample_paths result(count, steps(), interval());
    for (std::int64_t path = 0; path < count; ++path)
      draw(result[path], random_stream(seed, static_cast<std::uint64_t>(path)));
    return result;
  }

 private:
  friend struct detail::forecast_access;

  explicit forecast(detail::forecast_terms terms) : terms_(std::move(terms)) {}

  [[nodiscard]] const detail::step_distribution& at(std::int64_t step) const {
    detail::require(step >= 0 && step < steps(), "step", step, "from 0 to the last step");
    return terms_.steps[static_cast<std::size_t>(step)];
  }

  [[nodiscard]] double value_at(const detail::step_distribution& step, double score) const {
    double value =
        (std::max)(0.0, step.median + step.scale * terms_.shape(step.error_part * score));
    if (step.drift > 0) value *= std::exp(step.drift * step.drift_part * score);
    return (std::min)(value, terms_.saturation);
  }

  void draw(std::span<double> path, random_stream random) const {
    const auto [lasting, wandering, persistence] = terms_.dependence;
    const double offset = std::sqrt(lasting) * random.normal();
    const double passing_part = std::sqrt((std::max)(0.0, 1 - lasting - wandering));
    const double renewal = std::sqrt(1 - persistence * persistence);
    double passing = random.normal();
    double walk = 0;
    double drift_walk = 0;
    double drift_steps = 0;
    for (std::size_t i = 0; i < path.size(); ++i) {
      const detail::step_distribution& step = terms_.steps[i];
      passing = persistence * passing + renewal * random.normal();
      if (wandering > 0) walk += random.normal();
      double score = step.error_part * (offset + passing_part * passing +
                                        walk * std::sqrt(wandering / static_cast<double>(i + 1)));
      if (step.drift > 0) {
        drift_walk += random.normal();
        drift_steps += 1;
        score += step.drift_part * drift_walk / std::sqrt(drift_steps);
      }
      path[i] = value_at(step, score);
    }
  }

  detail::forecast_terms terms_;
};

namespace detail {

struct forecast_access {
  static forecast made_from(forecast_terms terms) { return forecast(std::move(terms)); }
};

}  // namespace detail
}  // namespace plenum
