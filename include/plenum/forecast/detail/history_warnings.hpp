#pragma once

// What is amiss in a history, in words.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "plenum/forecast/detail/regular_series.hpp"
#include "plenum/forecast/detail/standard_members.hpp"
#include "plenum/forecast/detail/without_outliers.hpp"
#include "plenum/forecast/forecast_warning.hpp"

namespace plenum::detail {

/// A length of time, in the largest unit that it holds twice.
inline std::string steps_in_words(std::size_t steps, duration interval) {
  using namespace literals;
  const duration time = static_cast<double>(steps) * interval;
  if (time == 1_month) return "1 month";
  for (const auto& [unit, name] : {std::pair{1_year, "years"}, std::pair{1_month, "months"},
                                   std::pair{1_day, "days"}, std::pair{1_h, "hours"}})
    if (time >= 2 * unit) return fmt::format("{:.3g} {}", time / unit, name);
  return fmt::format("{:.3g} minutes", time / 1_min);
}

/// Values pile up at a cap: one in twenty is within 1 % of it, and twice as many as just below.
inline std::optional<std::string> cap_notice(std::span<const double> values,
                                             std::optional<double> known_cap) {
  const auto [low, high] = std::ranges::minmax(values);
  const auto count_from = [&](double level) {
    return static_cast<double>(std::ranges::count_if(values, [&](double v) { return v >= level; }));
  };
  const double at_cap = count_from(known_cap ? 0.98 * *known_cap : high - 0.01 * (high - low));
  const double share = at_cap / static_cast<double>(values.size());
  const bool piled =
      high > low && at_cap >= 4 && at_cap > 2 * (count_from(high - 0.05 * (high - low)) - at_cap);
  if (share < 0.05 || !(known_cap || piled)) return std::nullopt;
  return fmt::format(
      "The history {} capped at {:.4g} for {:.0f} % of the time. Work that waited or left is not "
      "in it, so the forecast is too low: forecast submitted work instead.",
      known_cap ? "was" : "looks", known_cap.value_or(high), 100 * share);
}

/// The largest step between the means of neighbouring stretches, if it is over a tenth of the
/// level, far larger than such steps usually are, and still there three stretches later.
inline std::optional<std::string> shift_notice(std::span<const double> adjusted, std::size_t width,
                                               duration interval) {
  if (adjusted.size() < 6 * width) return std::nullopt;
  const std::vector<double> means = centred_means(adjusted, width);
  const auto from = [&](std::size_t i) {
    return means[(std::min)(i + width / 2, means.size() - 1)];
  };
  std::size_t at = 0;
  double largest = 0;
  for (std::size_t i = 2 * width; i + 2 * width <= adjusted.size(); ++i) {
    const double step = from(i) - from(i - width);
    if (std::abs(step) <= std::abs(largest)) continue;
    const auto lasts = [&](std::size_t stretches) {
      return (from(i + stretches * width) - from(i - (std::min)(i, (stretches + 1) * width))) /
                 step >
             0.7;
    };
    if (!lasts(1) || !lasts(2) || !lasts(3)) continue;
    largest = step;
    at = i;
  }
  if (std::abs(largest) <= (std::max)(7 * robust_noise(means, width), 0.1 * mean(adjusted)))
    return std::nullopt;
  return fmt::format("The level shifted from about {:.4g} to {:.4g}, {} before the history ends.",
                     (std::max)(0.0, from(at - width)), (std::max)(0.0, from(at)),
                     steps_in_words(adjusted.size() - at, interval));
}

/// Of a series from `without_outliers`.
inline std::vector<forecast_warning> history_warnings(const regular_series& series,
                                                      const forecast_options& options) {
  using cause = forecast_warning::cause;
  std::vector<forecast_warning> warnings;
  const auto add = [&](cause about, std::optional<std::string> message) {
    if (message) warnings.push_back({about, std::move(*message)});
  };
  const std::size_t size = series.values.size();
  add(cause::capped, cap_notice(series.values, options.history_cap));
  if (const auto filled = std::count(series.observed.begin(), series.observed.end(), false);
      filled > 0) {
    add(cause::gaps, fmt::format("The history lacks {} of its {} values, which were filled in from "
                                 "those around them.",
                                 filled, size));
  }
  if (series.outliers > 0) {
    add(cause::outliers, fmt::format("{} of the history's {} values stood far from the rest. The "
                                     "range allows for such values; the median does not.",
                                     series.outliers, size));
  }
  if (const auto zeros = static_cast<std::size_t>(std::ranges::count(series.values, 0.0));
      2 * zeros > size) {
    add(cause::mostly_zero, fmt::format("{} of the history's {} values are zero. Plan on the mean "
                                        "or an upper quantile, not the median.",
                                        zeros, size));
    return warnings;
  }
  const auto periods = periods_within(series.periods, size, 4);
  const seasonal_fit fit = seasonal_fit_of(series.values, periods, profile_rule::median, 0);
  const std::size_t width = std::max<std::size_t>(4, longest_period(periods, size, 12));
  add(cause::level_shift, shift_notice(fit.adjusted, width, series.interval));

  return warnings;
}

}  // namespace plenum::detail
