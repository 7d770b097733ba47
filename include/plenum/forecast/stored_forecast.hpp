#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "plenum/forecast/forecast.hpp"

namespace plenum {

/// What is kept of a forecast, to be scored later.
struct stored_forecast {
  std::vector<duration> times{};              ///< When each step starts, rising.
  std::vector<fraction> levels{};             ///< Of the quantiles, rising; two or more.
  std::vector<std::vector<double>> values{};  ///< For each time, one for each level.
  duration interval{};                        ///< The length of a step. Zero: a time is an instant.
  /// The Unix time at which the clock of `times` reads zero. Unknown: the clock of what happened.
  std::optional<duration> clock_start{};
};

/// The quantiles of every step, on the history's clock.
[[nodiscard]] inline stored_forecast stored_forecast_of(const forecast& outlook,
                                                        const std::vector<fraction>& levels = {
                                                            fraction{0.025}, fraction{0.1},
                                                            fraction{0.5}, fraction{0.9},
                                                            fraction{0.975}}) {
  stored_forecast stored{
      .levels = levels, .interval = outlook.interval(), .clock_start = outlook.clock_start()};
  for (std::int64_t step = 0; step < outlook.steps(); ++step) {
    stored.times.push_back(outlook.start() + static_cast<double>(step) * outlook.interval());
    std::vector<double>& row = stored.values.emplace_back();
    for (const fraction level : levels) row.push_back(outlook.quantile(step, level));
  }
  return stored;
}

namespace detail {

inline void check_stored_forecast(const stored_forecast& stored) {
  require(stored.levels.size() >= 2, "the number of levels", stored.levels.size(), "2 or more");
  require(stored.values.size() == stored.times.size(), "the number of rows of values",
          stored.values.size(), "the number of times");
  require_non_negative("interval", stored.interval);
  double level_before = 0;
  for (const fraction level : stored.levels) {
    require(level > level_before && level < 1, "a level", level,
            "above 0 and the level before, and below 100 %");
    level_before = level;
  }
  for (std::size_t i = 0; i < stored.times.size(); ++i) {
    require(
        std::isfinite(stored.times[i].base) && (i == 0 || stored.times[i] > stored.times[i - 1]),
        "a time", stored.times[i], "finite, and after the time before");
    const std::vector<double>& row = stored.values[i];
    require(row.size() == stored.levels.size(), "the number of values at a time", row.size(),
            "the number of levels");
    for (std::size_t k = 0; k < row.size(); ++k) {
      require(std::isfinite(row[k]) && (k == 0 || row[k] >= row[k - 1]), "a quantile", row[k],
              "finite, and at least that of the level before");
    }
  }
}

}  // namespace detail

}  // namespace plenum
