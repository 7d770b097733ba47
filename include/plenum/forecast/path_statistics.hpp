#pragma once

// What a set of futures says about each step, about a peak, and about when a capacity runs out.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/forecast/sample_paths.hpp"
#include "plenum/forecast/sampled_distribution.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/math/statistics.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum {

/// When demand first exceeds a capacity: the time from the start of step 0 to the start of that
/// step.
struct exhaustion {
  std::vector<duration> times{};  ///< Of the futures in which it does, earliest first.
  std::int64_t paths = 0;         ///< All futures, with those in which it never does.

  /// The chance that it has run out in a step that starts at `time` or before.
  [[nodiscard]] fraction chance_by(duration time) const {
    detail::require_positive("paths", paths);
    detail::require(!std::isnan(time.base), "time", time, "a number");
    const auto count = std::upper_bound(times.begin(), times.end(), time) - times.begin();
    return fraction{static_cast<double>(count) / static_cast<double>(paths)};
  }

  /// The chance that it lasts to the end of the paths.
  [[nodiscard]] fraction chance_never() const {
    return fraction{1 - chance_by(duration{detail::infinity})};
  }

  /// The first time by which it has run out with a chance of `level`; none if the paths end before.
  [[nodiscard]] std::optional<duration> quantile(fraction level) const {
    detail::require_share("level", level);
    const auto rank = std::max<std::int64_t>(1, ceil_count(level * static_cast<double>(paths)));
    if (rank > std::ssize(times)) return std::nullopt;
    return times[static_cast<std::size_t>(rank - 1)];
  }
};

/// A stretch of the future, from the start of step 0. It takes in every step that it touches.
struct path_window {
  duration from{};
  std::optional<duration> to{};  ///< Unknown: the end of the paths.
};

/// How the steps of a longer interval become one value.
enum class step_summary { mean, peak };

namespace detail {

inline double summary_of_steps(std::span<const double> values, step_summary summary) {
  return summary == step_summary::peak ? (std::ranges::max)(values) : mean(values);
}

inline sampled_distribution window_distribution(const sample_paths& paths,
                                                const path_window& window, step_summary summary) {
  require_positive("paths", paths.paths());
  require_non_negative("from", window.from);
  require_positive("to", window.to);
  const std::int64_t first = floor_count(window.from / paths.interval());
  const std::int64_t last = window.to ? ceil_count(*window.to / paths.interval()) : paths.steps();
  require(first < paths.steps(), "from", window.from, "before the end of the paths");
  if (window.to) {
    require(*window.to > window.from && last > first && last <= paths.steps(), "to", *window.to,
            "after from, and no later than the end of the paths");
  }
  std::vector<double> values;
  for (std::int64_t path = 0; path < paths.paths(); ++path) {
    const auto steps = paths[path].first(static_cast<std::size_t>(last));
    values.push_back(summary_of_steps(steps.subspan(static_cast<std::size_t>(first)), summary));
  }
  return sampled_distribution(std::move(values));
}

}  // namespace detail

/// At each step, the value that `level` of the paths lie at or below.
[[nodiscard]] inline std::vector<double> quantiles_of(const sample_paths& paths, fraction level) {
  detail::require_positive("paths", paths.paths());
  std::vector<double> quantiles(static_cast<std::size_t>(paths.steps()));
  std::vector<double> values(static_cast<std::size_t>(paths.paths()));
  for (std::size_t step = 0; step < quantiles.size(); ++step) {
    for (std::int64_t path = 0; path < paths.paths(); ++path)
      values[static_cast<std::size_t>(path)] = paths[path][step];
    quantiles[step] = percentile(values, level);
  }
  return quantiles;
}

/// The highest step of the window. Its quantiles lie above those of any one step.
[[nodiscard]] inline sampled_distribution peak_of(const sample_paths& paths,
                                                  const path_window& window = {}) {
  return detail::window_distribution(paths, window, step_summary::peak);
}

/// The mean over the window.
[[nodiscard]] inline sampled_distribution mean_of(const sample_paths& paths,
                                                  const path_window& window = {}) {
  return detail::window_distribution(paths, window, step_summary::mean);
}

/// Against one capacity for each step.
[[nodiscard]] inline exhaustion exhaustion_of(const sample_paths& demand,
                                              std::span<const double> capacity) {
  detail::require_positive("paths", demand.paths());
  detail::require(std::ssize(capacity) == demand.steps(), "the number of capacities",
                  capacity.size(), "the number of steps");
  for (const double each : capacity) detail::require(each >= 0, "capacity", each, "zero or more");
  exhaustion result{.paths = demand.paths()};
  for (std::int64_t path = 0; path < demand.paths(); ++path) {
    const std::span<const double> values = demand[path];
    std::size_t step = 0;
    while (step < values.size() && values[step] <= capacity[step]) ++step;
    if (step < values.size()) result.times.push_back(static_cast<double>(step) * demand.interval());
  }
  detail::sort_by(result.times, [](duration time) { return time.base; });
  return result;
}

/// Against a constant capacity.
[[nodiscard]] inline exhaustion exhaustion_of(const sample_paths& demand, double capacity) {
  return exhaustion_of(demand, std::vector(static_cast<std::size_t>(demand.steps()), capacity));
}

/// The same futures in longer steps. A step goes to the longer one that holds its middle, so days
/// make months; the last may be a part of one.
[[nodiscard]] inline sample_paths coarsened(const sample_paths& paths, duration interval,
                                            step_summary summary) {
  detail::require_positive("paths", paths.paths());
  detail::require_positive("interval", interval);
  detail::require(interval >= paths.interval(), "interval", interval, "at least that of the paths");
  const double ratio = (std::min)(interval / paths.interval(), static_cast<double>(paths.steps()));
  std::vector<std::size_t> bounds{0};
  while (bounds.back() < static_cast<std::size_t>(paths.steps())) {
    const std::int64_t next = ceil_count(static_cast<double>(bounds.size()) * ratio - 0.5);
    bounds.push_back(static_cast<std::size_t>((std::min)(next, paths.steps())));
  }
  sample_paths result(paths.paths(), std::ssize(bounds) - 1, interval);
  for (std::int64_t path = 0; path < paths.paths(); ++path) {
    for (std::size_t k = 0; k + 1 < bounds.size(); ++k) {
      result[path][k] = detail::summary_of_steps(
          paths[path].subspan(bounds[k], bounds[k + 1] - bounds[k]), summary);
    }
  }
  return result;
}

}  // namespace plenum
