#pragma once

// From a history of submitted work to futures of the size that it needs.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "plenum/forecast/forecast_of.hpp"
#include "plenum/forecast/path_statistics.hpp"
#include "plenum/planning/detail/class_trends.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/units/format.hpp"

namespace plenum::detail {

/// A review's size already copes with the log's busy weeks, so it follows a mean over this long.
inline constexpr duration sizing_window = 6_month;

struct logged_futures {
  sample_paths level{};  ///< By month: the mean units that the submitted work would keep busy.
  sample_paths size{};   ///< By month: the size that it needs, as a multiple of today's.
  std::vector<double> climate{};  ///< Each future's demand at large, as a standard normal score.
  std::vector<std::string> names{};
  std::vector<std::vector<double>> mixes{};
};

inline std::vector<double> climate_scores(std::int64_t paths, std::uint64_t seed) {
  random_stream luck(random_stream(seed).bits());
  std::vector<double> scores(static_cast<std::size_t>(paths));
  for (double& score : scores) score = luck.normal();
  return scores;
}

/// Empty if there is enough.
inline std::string why_no_forecast(const submitted_demand& history) {
  const std::vector<double> values = known_values(history.total.points);
  if (static_cast<double>(values.size()) * history.interval < 1_week)
    return "the log holds under a week of submissions after its first job ended";
  return mean(values) > 0 ? "" : "no work was submitted after the log's first job ended";
}

/// Each future's mean over the window around the start of each month. Near today, the window takes
/// in the history.
inline sample_paths window_means_of(const sample_paths& futures, std::span<const double> past,
                                    std::int64_t months) {
  const std::int64_t half = ceil_count(sizing_window / 2 / futures.interval());
  sample_paths means(futures.paths(), months, 1_month);
  std::vector<double> sums(past.size() + static_cast<std::size_t>(futures.steps()) + 1);
  std::partial_sum(past.begin(), past.end(), sums.begin() + 1);
  for (std::int64_t path = 0; path < futures.paths(); ++path) {
    std::size_t at = past.size();
    for (const double value : futures[path]) {
      sums[at + 1] = sums[at] + value;
      ++at;
    }
    double month = 0;
    for (double& mean_level : means[path]) {
      const std::int64_t now =
          std::ssize(past) + floor_count(month++ * 1_month / futures.interval());
      const auto from = static_cast<std::size_t>(std::max<std::int64_t>(0, now - half));
      const auto to = (std::min)(sums.size() - 1, static_cast<std::size_t>(now + half));
      mean_level = (sums[to] - sums[from]) / static_cast<double>(to - from);
    }
  }
  return means;
}

/// The size is today's at today's level, and also at the log's mean if that is higher, as the size
/// was found for the whole log.
inline sample_paths sizes_for(sample_paths levels, double logged_mean) {
  const double today = mean_of(levels, {.to = 1_month}).median();
  const double covered = (std::max)(today, logged_mean);
  for (std::int64_t path = 0; path < levels.paths(); ++path) {
    for (double& each : levels[path])
      each = each < today ? each / today : (std::max)(1.0, each / covered);
    levels[path][0] = 1;
  }
  return levels;
}

/// Gives the highest score to the future with the most work, and so on down.
inline void rank_climate(std::vector<double>& scores, const sample_paths& levels) {
  std::vector<keyed_count> order;
  for (std::int64_t path = 0; path < levels.paths(); ++path)
    order.emplace_back(mean(levels[path]), path);
  sort_keys(order);
  std::vector<double> sorted = scores;
  std::ranges::sort(sorted);
  for (std::size_t i = 0; i < order.size(); ++i)
    scores[static_cast<std::size_t>(order[i].second)] = sorted[i];
}

inline void warn_of_hidden_demand(const submitted_demand& history,
                                  std::vector<forecast_warning>& warnings) {
  if (history.capped.empty()) return;
  warnings.push_back(
      {forecast_warning::cause::capped,
       fmt::format("The cluster was full in {} of {} {}. Work that waited is counted, but not work "
                   "that users held back, so demand may be higher.",
                   history.capped.size(), history.total.points.size(),
                   history.interval == 1_day ? "days" : "weeks")});
}

/// `futures` comes with its `climate`, which gives the number of paths.
inline demand_baseline forecast_logged(submitted_demand history, std::span<const class_rule> rules,
                                       std::int64_t months, std::uint64_t seed,
                                       logged_futures& futures) {
  const forecast coming =
      forecast_of(history.total, months * 1_month, {.interval = history.interval});
  const std::vector<double> past = known_values(history.total.points);
  futures.level = window_means_of(coming.paths(std::ssize(futures.climate), seed), past, months);
  futures.size = sizes_for(futures.level, mean(past));
  rank_climate(futures.climate, futures.level);
  const std::vector<time_series> classes = leading_classes(history, rules);
  for (const time_series& each : classes) futures.names.push_back(each.name);
  futures.mixes = recent_mixes(classes, history.interval, sizing_window);

  demand_baseline made{{}, stored_forecast_of(coming), coming.back_test(), coming.warnings()};
  // Submitted work has no ceiling, whatever its values look like.
  std::erase_if(made.warnings, [](const forecast_warning& each) {
    return each.about == forecast_warning::cause::capped;
  });
  warn_of_hidden_demand(history, made.warnings);
  if (static_cast<double>(past.size()) * history.interval >= 12_week) {
    made.growth.push_back(class_growth_of(history.total, mean(past)));
    for (const time_series& each : classes)
      made.growth.push_back(class_growth_of(each, mean(past)));
  }
  made.history = std::move(history);
  return made;
}

}  // namespace plenum::detail
