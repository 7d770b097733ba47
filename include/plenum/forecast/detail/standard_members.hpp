#pragma once

// The predictions that the default forecast combines.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plenum/forecast/detail/level_paths.hpp"
#include "plenum/forecast/detail/seasonal_fit.hpp"
#include "plenum/forecast/forecaster.hpp"

namespace plenum::detail {

/// One row for each member of a combination, one value for each step.
using member_predictions = std::vector<std::vector<double>>;

/// The longest of `periods` that fits `times` into `length` steps, or 1.
inline std::size_t longest_period(std::span<const std::int64_t> periods, std::size_t length,
                                  std::size_t times) {
  std::size_t longest = 1;
  for (const std::int64_t period : periods)
    if (static_cast<std::size_t>(period) * times <= length)
      longest = static_cast<std::size_t>(period);
  return longest;
}

/// The first of `periods` that fit `times` into `length` steps.
inline std::span<const std::int64_t> periods_within(std::span<const std::int64_t> periods,
                                                    std::size_t length, std::size_t times) {
  const auto end = std::ranges::upper_bound(periods, static_cast<std::int64_t>(length / times));
  return {periods.begin(), end};
}

inline std::vector<double> repeated_cycle(std::span<const double> values, std::size_t period,
                                          std::size_t steps) {
  std::vector<double> ahead(steps);
  const auto cycle = values.last(period);
  for (std::size_t i = 0; i < steps; ++i) ahead[i] = i < period ? cycle[i] : ahead[i - period];
  return ahead;
}

/// Each way to carry on the level, under one seasonal fit. `cycle` is the shortest stretch whose
/// mean is a level, and `reach` the number of steps under test. Growth fades only beyond them,
/// where no back-test can vouch for it.
inline void add_level_members(member_predictions& members, const seasonal_fit& fit,
                              std::size_t cycle, std::size_t reach) {
  const std::span<const double> all = fit.adjusted;
  const auto recent = latest_values(all, (std::max)(4 * cycle, 2 * reach));
  const double steady = steady_slope(all);
  const smoothed_level smoothed = smoothed_level_of(latest_values(all, 200));
  for (const level_path& path :
       {level_path{.level = smoothed.level}, theta_path(all, smoothed),
        trending_path(all, cycle, steady, all.size()),
        reverting_path(latest_values(all, 4 * cycle), least_squares_slope(all), all.size()),
        reverting_path(recent, steady, all.size()), reverting_path(latest_values(all, 2 * cycle)),
        reverting_path(recent), reverting_path(all)})
    members.push_back(path.added_to(fit.ahead, reach));
}

/// The shortest season, if it is short enough for its mean to be the present level; or four steps.
inline std::size_t level_cycle(std::span<const std::int64_t> periods) {
  return periods.empty() || periods[0] > 48 ? 4 : static_cast<std::size_t>(periods[0]);
}

/// Seasonal naives, and pairings of a seasonal fit with a level. Their number depends on the
/// periods alone, so that a member is the same at every origin of a back-test.
inline member_predictions standard_members(const even_history& history, std::size_t steps,
                                           std::size_t reach) {
  const std::size_t longest = longest_period(history.periods, history.values.size(), 1);
  const auto values =
      latest_values(history.values, (std::max)({8 * longest, 8 * reach, std::size_t{100}}));
  const std::size_t cycle = level_cycle(history.periods);
  const double offset = 0.1 * mean(values) + 1e-100;
  std::vector<double> logs(values.size());
  std::ranges::transform(values, logs.begin(), [&](double v) { return std::log(v + offset); });
  const double highest = (std::ranges::max)(logs) + 3;  // Twenty times the record.

  member_predictions members;
  for (std::size_t count = history.periods.empty() ? 0 : 1; count <= history.periods.size();
       ++count) {
    const auto periods = history.periods.first(count);
    members.push_back(repeated_cycle(values, longest_period(periods, values.size(), 1), steps));
    for (const profile_rule rule : {profile_rule::recent_mean, profile_rule::median})
      add_level_members(members, seasonal_fit_of(values, periods, rule, steps), cycle, reach);
    const std::size_t first_log = members.size();
    add_level_members(members, seasonal_fit_of(logs, periods, profile_rule::recent_mean, steps),
                      cycle, reach);
    for (std::vector<double>& member : std::span(members).subspan(first_log))
      for (double& value : member) value = std::exp((std::min)(value, highest)) - offset;
  }
  return members;
}

}  // namespace plenum::detail
