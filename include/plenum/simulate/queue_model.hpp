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

/// How `waits_of` groups jobs.
struct wait_grouping {
  std::int32_t cluster_job::*by = &cluster_job::qos;  ///< The field that is a job's class.
  fraction share = 95_pct;                            ///< The percentile of the tail.
};

namespace detail {

inline std::int64_t units_of(const scheduled_cluster& cluster) {
  std::int64_t units = 0;
  for (const node_group& group : cluster.groups) units += group.nodes * group.units;
  return units;
}

}  // namespace detail

/// Waits and slowdown by class, and within it by size.
[[nodiscard]] inline std::vector<class_waits> waits_of(std::span<const cluster_job> jobs,
                                                       const queue_model& model,
                                                       const wait_grouping& grouping = {}) {
  detail::check(model.correction);
  detail::require_share("wait_grouping.share", grouping.share);
  if (grouping.by == nullptr)
    detail::fail("wait_grouping.by is null; it must name a field of a job");
  const job_schedule schedule = schedule_of(jobs, model.cluster, model.policy);
  std::map<std::pair<std::int32_t, std::int64_t>, detail::class_wait_tally> groups;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const std::int64_t size = jobs[i].size;
    const std::pair key{jobs[i].*grouping.by,
                        size > 0 ? detail::largest_in_class(detail::size_class_of(size)) : 0};
    detail::class_wait_tally& tally = groups.try_emplace(key, model.correction).first->second;
    if (schedule.jobs[i].fate == job_fate::stranded) {
      tally.add_stranded();
    } else {
      tally.add(schedule.jobs[i].waited, jobs[i].run_time);
    }
  }
  std::vector<class_waits> result;
  for (auto& [key, tally] : groups)
    result.emplace_back(tally.result(key.second, grouping.share)).group = key.first;
  return result;
}

}  // namespace plenum
