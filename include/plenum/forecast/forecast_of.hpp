#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "plenum/forecast/detail/calibrated_forecast.hpp"
#include "plenum/forecast/forecast.hpp"
#include "plenum/forecast/forecast_options.hpp"
#include "plenum/forecast/forecaster.hpp"
#include "plenum/forecast/time_series.hpp"

namespace plenum {

/// The usual time between points, which is a forecast's interval unless its options give another.
/// Calendar months count as `1_month`.
[[nodiscard]] inline duration spacing_of(const time_series& series) {
  detail::check_series_points(series);
  if (series.points.size() < 2) detail::refuse_series(series, "is too short: it has no two points");
  return detail::usual_interval(series);
}

/// The coming values of `history`, in whole steps that cover `horizon`. Combines seasonal naive,
/// smoothing, Theta and decomposition methods by how they did in rolling back-tests, and takes its
/// ranges from the errors there. A history that is too short, out of order, unevenly spaced,
/// duplicated, negative or not finite is refused; gaps are filled.
[[nodiscard]] inline forecast forecast_of(const time_series& history, duration horizon,
                                          const forecast_options& options = {}) {
  return detail::calibrated_forecast(history, horizon, options, detail::standard_members);
}

/// The same by one method, with ranges from its own back-tests.
template <forecaster Method>
[[nodiscard]] forecast forecast_of(const time_series& history, duration horizon,
                                   const Method& method, const forecast_options& options = {}) {
  const auto only_member = [&](const even_history& past, std::size_t steps, std::size_t) {
    detail::member_predictions members{method.predict(past, static_cast<std::int64_t>(steps))};
    detail::require(members[0].size() == steps, "the number of values predicted", members[0].size(),
                    "the number of steps asked for");
    for (const double value : members[0])
      detail::require(std::isfinite(value), "a predicted value", value, "finite");
    return members;
  };
  return detail::calibrated_forecast(history, horizon, options, only_member);
}

}  // namespace plenum
