#pragma once

// Single methods, for `forecast_of(history, horizon, method)`. Each is a `forecaster`.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "plenum/forecast/detail/standard_members.hpp"
#include "plenum/forecast/forecaster.hpp"

namespace plenum {
namespace detail {

inline std::size_t checked_steps(const even_history& history, std::int64_t steps) {
  require_positive("the number of values", history.values.size());
  require_positive("steps", steps);
  std::int64_t before = 1;
  for (const std::int64_t period : history.periods) {
    require(period > before, "a period", period, "above 1 and the period before");
    before = period;
  }
  return static_cast<std::size_t>(steps);
}

inline seasonal_fit checked_fit(const even_history& history, std::int64_t steps,
                                profile_rule rule) {
  return seasonal_fit_of(history.values, history.periods, rule, checked_steps(history, steps));
}

}  // namespace detail

/// Repeats the longest season that the history holds; with none, the last value.
struct seasonal_naive {
  /// The last cycle, over and over for `steps` values.
  [[nodiscard]] static std::vector<double> predict(const even_history& history,
                                                   std::int64_t steps) {
    const std::size_t count = detail::checked_steps(history, steps);
    const std::size_t period = detail::longest_period(history.periods, history.values.size(), 1);
    return detail::repeated_cycle(history.values, period, count);
  }
};

/// Holt's level and damped slope (Gardner and McKenzie, 1985) on the history without its seasons,
/// with the two gains that give the least absolute error one step ahead.
struct exponential_smoothing {
  fraction damping{0.98};  ///< The share of the slope that each step keeps.

  /// The damped line for `steps` values, with the seasons added back.
  [[nodiscard]] std::vector<double> predict(const even_history& history, std::int64_t steps) const {
    detail::require_share("damping", damping);
    const auto fit = detail::checked_fit(history, steps, detail::profile_rule::recent_mean);
    return detail::holt_path(fit.adjusted, damping).added_to(fit.ahead);
  }
};

/// A smoothed level with half the slope of the whole history (Assimakopoulos and Nikolopoulos,
/// 2000), on the history without its seasons.
struct theta_method {
  /// The Theta line for `steps` values, with the seasons added back.
  [[nodiscard]] static std::vector<double> predict(const even_history& history,
                                                   std::int64_t steps) {
    const auto fit = detail::checked_fit(history, steps, detail::profile_rule::recent_mean);
    return detail::theta_path(fit.adjusted, detail::smoothed_level_of(fit.adjusted))
        .added_to(fit.ahead);
  }
};

/// A profile for each season and a damped trend, all from medians, so that outliers and a shift of
/// level move them little.
struct seasonal_decomposition {
  /// The trend for `steps` values, with the profiles added back.
  [[nodiscard]] static std::vector<double> predict(const even_history& history,
                                                   std::int64_t steps) {
    const auto fit = detail::checked_fit(history, steps, detail::profile_rule::median);
    const auto recent =
        detail::latest_values(fit.adjusted, 4 * detail::level_cycle(history.periods));
    return detail::reverting_path(recent, detail::steady_slope(fit.adjusted), fit.adjusted.size())
        .added_to(fit.ahead);
  }
};

}  // namespace plenum
