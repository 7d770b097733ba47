#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "plenum/simulate/detail/event_loop.hpp"
#include "plenum/simulate/job_request.hpp"
#include "plenum/simulate/job_schedule.hpp"
#include "plenum/simulate/scheduled_cluster.hpp"
#include "plenum/simulate/scheduling_policy.hpp"

namespace plenum {

/// Runs the jobs, in any order given, on a cluster that is empty at first. It changes none of its
/// arguments, so threads may share them. A job that can never run is no error: it is stranded.
[[nodiscard]] inline job_schedule schedule_of(std::span<const cluster_job> jobs,
                                              const scheduled_cluster& cluster,
                                              const scheduling_policy& policy = {},
                                              schedule_detail keep = {}) {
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
  return detail::event_loop(jobs, cluster, policy).run(keep);
}

/// The same requests, as jobs of one user that ask for nothing but units.
[[nodiscard]] inline std::vector<cluster_job> cluster_jobs_of(
    std::span<const job_request> requests) {
  std::vector<cluster_job> jobs;
  jobs.reserve(requests.size());
  for (const job_request& each : requests)
    jobs.push_back({each.submit, each.size, each.run, each.limit});
  return jobs;
}

/// Each job's first start, as `waits_of` and `occupancy_of` take them.
[[nodiscard]] inline std::vector<duration> starts_of(const job_schedule& schedule) {
  std::vector<duration> starts(schedule.jobs.size());
  std::ranges::transform(schedule.jobs, starts.begin(), &job_outcome::start);
  return starts;
}

}  // namespace plenum
