#pragma once

// Tallies a log's waits by week, month, tier and job shape.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "plenum/planning/detail/schedulable.hpp"
#include "plenum/planning/detail/timed_jobs.hpp"
#include "plenum/planning/wait_history.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/simulate/smallest_cluster.hpp"

namespace plenum::detail {

inline constexpr std::array shape_wait_edges{1_min, 15_min, 1_h, 4_h, 24_h};

/// Whole periods that end at the last arrival.
inline std::vector<wait_period> wait_periods(std::span<const timed_job> jobs, duration length,
                                             std::int64_t most, fraction share) {
  const duration end = jobs.back().arrival;
  // A period that the log lacks a little of, as an export of 28 days does, still counts.
  const std::int64_t whole = floor_count((end - jobs.front().arrival) / length + 0.1);
  std::vector<wait_period> periods;
  for (std::int64_t ago = (std::min)(most, whole); ago > 0; --ago) {
    const duration start = end - ago * length;
    timed_tally tally;
    for (const timed_job& job : arrivals_in(jobs, start, end - (ago - 1) * length)) tally.add(job);
    periods.push_back({start, length, tally.jobs, tally.work / length, tally.tail(share)});
  }
  return periods;
}

inline std::vector<tier_breach> tier_breaches(const job_log& log, std::span<const timed_job> jobs,
                                              std::int64_t weeks, const wait_promise& promise) {
  constexpr std::size_t fewest_waits = 5;
  std::map<name_id, tier_breach> found;
  for (std::int64_t ago = 0; ago < weeks; ++ago) {
    const duration end = jobs.back().arrival - ago * 1_week;
    std::map<name_id, timed_tally> tiers;
    for (const timed_job& job : arrivals_in(jobs, end - 1_week, end))
      tiers[job.attempt->qos].add(job);
    for (auto& [tier, tally] : tiers) {
      if (tally.waits.size() < fewest_waits) continue;
      const duration wait = tally.tail(promise.share).value_or(0_s);
      if (wait <= promise.within) continue;
      if (ago == 0) found[tier] = {std::string(log.names[tier]), 0, wait};
      const auto run = found.find(tier);
      if (run != found.end() && run->second.weeks == ago) ++run->second.weeks;
    }
  }
  std::vector<tier_breach> breaches;
  breaches.reserve(found.size());
  for (const auto& each : found) breaches.push_back(each.second);
  sort_by(breaches, [](const tier_breach& each) { return -each.weeks; });
  return breaches;
}

/// The units that jobs held at any time after `from`.
class held_units {
 public:
  held_units(std::span<const timed_job> jobs, duration from) {
    for (const timed_job& job : jobs) {
      if (!job.wait || job.run == 0_s || job.end() < from) continue;
      steps_.emplace_back(job.start().base, job.size);
      steps_.emplace_back(job.end().base, -job.size);
    }
    std::ranges::sort(steps_);
    for (std::size_t i = 1; i < steps_.size(); ++i) steps_[i].second += steps_[i - 1].second;
  }

  [[nodiscard]] std::int64_t at(duration time) const {
    const auto next = std::ranges::upper_bound(steps_, time.base, {}, &step::first);
    return next == steps_.begin() ? 0 : std::prev(next)->second;
  }

 private:
  using step = std::pair<double, std::int64_t>;
  std::vector<step> steps_;
};

/// The scheduler has `units` of those `installed`. The top class ends at the cluster's size, or at
/// the largest job.
inline std::vector<wait_histogram> waits_by_shape(std::span<const timed_job> jobs,
                                                  std::optional<std::int64_t> units,
                                                  std::int64_t installed, duration within) {
  const duration recent = jobs.back().arrival - 4_week;
  const held_units held(jobs, recent);
  std::map<std::size_t, wait_histogram> shapes;
  std::map<std::size_t, std::int64_t> last_week;
  std::int64_t most = installed;
  for (const timed_job& job : jobs) {
    most = (std::max)(most, job.size);
    if (!job.wait) continue;
    const std::size_t size = size_class_of(job.size);
    wait_histogram& shape = shapes[size];
    shape.jobs_by_wait.resize(shape_wait_edges.size() + 1);
    ++shape.jobs_by_wait[static_cast<std::size_t>(
        std::ranges::upper_bound(shape_wait_edges, *job.wait) - shape_wait_edges.begin())];
    if (!units || job.arrival <= recent || *job.wait <= within) continue;
    if (job.size <= *units && *units - held.at(job.arrival + within) < 2 * job.size) continue;
    ++shape.unplaced;
    const std::int64_t week = ceil_count((job.arrival - recent) / 1_week);
    if (std::exchange(last_week[size], week) != week) ++shape.weeks_unplaced;
  }
  std::vector<wait_histogram> result;
  for (auto& [size, shape] : shapes) {
    shape.smallest = size == 0 ? 1 : largest_in_class(size - 1) + 1;
    shape.largest = (std::min)(largest_in_class(size), most);
    result.push_back(std::move(shape));
  }
  return result;
}

inline wait_history wait_history_in(const job_log& log, std::span<const timed_job> jobs,
                                    std::optional<std::int64_t> installed,
                                    const site_losses& losses, const wait_promise& promise) {
  if (jobs.empty()) return {};
  wait_history history{wait_periods(jobs, 1_week, 13, promise.share),
                       wait_periods(jobs, 30_day, 12, promise.share)};
  history.breaches = tier_breaches(log, jobs, std::ssize(history.weeks), promise);
  std::optional<std::int64_t> units;
  if (installed) units = schedulable_units(*installed, losses);
  history.shapes = waits_by_shape(jobs, units, installed.value_or(0), promise.within);
  return history;
}

}  // namespace plenum::detail
