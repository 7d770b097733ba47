#pragma once

// Gathers the measures of a review from the evidence.

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "plenum/math/statistics.hpp"
#include "plenum/planning/usage_review.hpp"
#include "plenum/telemetry/log_gaps.hpp"

namespace plenum::detail {

inline std::vector<usage_breakdown> leaders_of(const job_log& log, const measure_options& options,
                                               std::span<const log_grouping> left_out) {
  constexpr std::int64_t few = 3;
  std::vector<usage_breakdown> leaders;
  for (const log_grouping by : {log_grouping::programme, log_grouping::account, log_grouping::user,
                                log_grouping::partition, log_grouping::tier}) {
    if (std::ranges::count(left_out, by) > 0) continue;
    if (by == log_grouping::programme && options.programmes.empty()) continue;
    usage_breakdown parts = breakdown_of(log, by, options, few);
    if (parts.other_groups == 1) parts = breakdown_of(log, by, options);
    if (parts.groups.size() > 1) leaders.push_back(std::move(parts));
  }
  return leaders;
}

inline std::vector<series_summary> summaries_of(const series_log& log) {
  std::vector<series_summary> all;
  for (const time_series& each : log.series) {
    std::vector<double> values;
    for (const series_point& point : each.points) {
      if (point.value) values.push_back(*point.value);
    }
    if (values.empty()) continue;
    const auto [least, most] = std::ranges::minmax(values);
    all.push_back({each.name, std::ssize(values),
                   each.points.back().time - each.points.front().time, least, mean(values), most,
                   values.back()});
  }
  return all;
}

/// All but the supply and the savings, which need the cluster's size and cost.
inline usage_review review_usage(const job_log& log, const evidence& seen,
                                 const measure_options& options,
                                 std::span<const log_grouping> in_full) {
  constexpr std::int64_t intervals = 4;
  usage_review result{
      .scale = gpu_scale_of(log, options.gpus),
      .all = usage_of(log, options),
      .leaders = leaders_of(log, options, in_full),
      .load = load_profile_of(log, options, intervals),
      .classes = job_classes_of(log, options),
      .wait_reasons = seen.queue ? wait_reasons_of(*seen.queue) : wait_reasons_of(log),
      .queue_samples = seen.queue ? std::ssize(seen.queue->samples) : 0,
      .gaps = gaps_of(log),
      .clock_start = log.clock_start};
  for (const log_grouping by : in_full) result.in_full.push_back(breakdown_of(log, by, options));
  if (seen.inventory) result.installed = totals_of(*seen.inventory);
  if (seen.series) result.series = summaries_of(*seen.series);
  if (seen.metrics) result.pressure = pressure_of(*seen.metrics);
  return result;
}

}  // namespace plenum::detail
