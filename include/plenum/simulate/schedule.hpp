#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "plenum/simulate/detail/event_loop.hpp"
#include "plenum/simulate/job_schedule.hpp"
#include "plenum/simulate/scheduled_cluster.hpp"
#include "plenum/simulate/scheduling_policy.hpp"

namespace plenum {

/// Runs the jobs, in any order given, on a cluster that is empty at first. It changes none of its
/// arguments, so threads may share them. A job that can never run is no error: it is stranded.
[[nodiscard]] inline job_schedule schedule_of(std::span<const cluster_job> jobs,
                                              const scheduled_cluster& cluster,
                                              const scheduling_policy& policy = {},
                                              const schedule_options& options = {}) {
  detail::check(cluster);
  detail::check(policy);
  detail::require(jobs.size() <= 2'000'000'000, "the number of jobs", jobs.size(),
                  "at most 2,000,000,000");
  for (const cluster_job& job : jobs) {
    detail::check(job);
    detail::require(
        job.partition == 0 || (job.partition > 0 && job.partition < std::ssize(cluster.partitions)),
        "cluster_job.partition", job.partition, "one of the cluster's partitions");
  }
  if (jobs.empty()) return {};
  return detail::event_loop(jobs, cluster, policy).run(options);
}

/// Each job's first start, as `waits_of` and `occupancy_of` take them.
[[nodiscard]] inline std::vector<duration> starts_of(const job_schedule& schedule) {
  std::vector<duration> starts(schedule.jobs.size());
  std::ranges::transform(schedule.jobs, starts.begin(), &job_outcome::start);
  return starts;
}

}  // namespace plenum
