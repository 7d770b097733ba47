#pragma once

// What every what-if starts from, and the waits that it reports.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/parallel.hpp"
#include "plenum/simulate/schedule.hpp"
#include "plenum/simulate/wait_correction.hpp"
#include "plenum/simulate/waits.hpp"

namespace plenum {

/// A cluster, how it is run, and how its real waits differ from simulated ones.
struct queue_model {
  scheduled_cluster cluster{};
  scheduling_policy policy{};
  wait_correction correction{};
};

/// The jobs of one class in one size class, as in `class_waits`.
struct shape_waits {
  std::int32_t job_class = 0;
  std::int64_t largest = 0;  ///< The size class's upper end; 0 for jobs that hold only cores.
  std::int64_t jobs = 0;
  std::int64_t stranded = 0;  ///< Of those. They are in none of the figures below.
  wait_estimate mean{};
  wait_estimate tail{};
  /// The mean of (wait + run) / run, with runs under 10 s taken as 10 s, and at least 1: the
  /// bounded slowdown of Feitelson and others (1997).
  double slowdown = 1;
};

/// How `shape_waits_of` groups jobs.
struct wait_grouping {
  std::int32_t cluster_job::*by = &cluster_job::qos;
  fraction share = 95_pct;  ///< The percentile of the tail.
};

namespace detail {

inline std::int64_t units_of(const scheduled_cluster& cluster) {
  std::int64_t units = 0;
  for (const node_group& group : cluster.groups) units += group.nodes * group.units;
  return units;
}

/// Over the jobs that are not stranded.
inline duration mean_wait_of(const job_schedule& schedule) {
  const std::int64_t jobs = std::ssize(schedule.jobs) - schedule.stranded;
  return jobs > 0 ? schedule.waits.total() / jobs : duration{};
}

inline shape_waits summarise(std::span<const cluster_job> jobs, const job_schedule& schedule,
                             std::span<const std::size_t> members,
                             const wait_correction& correction, fraction share) {
  shape_waits result{.jobs = std::ssize(members)};
  std::vector<double> waits;
  std::vector<double> slowdowns;
  for (const std::size_t i : members) {
    const job_outcome& outcome = schedule.jobs[i];
    if (outcome.fate == job_fate::stranded) continue;
    waits.push_back(outcome.waited.base);
    slowdowns.push_back(std::max<double>(
        1, (correction(outcome.waited).likely + jobs[i].run) / std::max(jobs[i].run, 10_s)));
  }
  result.stranded = result.jobs - std::ssize(waits);
  if (waits.empty()) return result;
  result.mean = correction(duration{mean(waits)});
  result.tail = correction(duration{percentile(waits, share)});
  result.slowdown = mean(slowdowns);
  return result;
}

}  // namespace detail

/// Waits and slowdown by class, and within it by size.
[[nodiscard]] inline std::vector<shape_waits> shape_waits_of(std::span<const cluster_job> jobs,
                                                             const queue_model& model,
                                                             const wait_grouping& grouping = {}) {
  detail::check(model.correction);
  detail::require_share("wait_grouping.share", grouping.share);
  if (grouping.by == nullptr)
    detail::fail("wait_grouping.by is null; it must name a field of a job");
  const job_schedule schedule = schedule_of(jobs, model.cluster, model.policy);
  std::map<std::pair<std::int32_t, std::int64_t>, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const std::int64_t size = jobs[i].size;
    groups[{jobs[i].*grouping.by,
            size > 0 ? detail::largest_in_class(detail::size_class_of(size)) : 0}]
        .push_back(i);
  }
  std::vector<shape_waits> result;
  for (const auto& [key, members] : groups) {
    result.push_back(detail::summarise(jobs, schedule, members, model.correction, grouping.share));
    result.back().job_class = key.first;
    result.back().largest = key.second;
  }
  return result;
}

}  // namespace plenum
