#pragma once

// The caps on users, accounts or QOS that a recorded schedule gives away.

#include <cstdint>
#include <span>
#include <vector>

#include "plenum/simulate/detail/quota_finder.hpp"

namespace plenum {

/// A group has a cap at its peak of running jobs or of units if its jobs waited beside idle units
/// mostly at that peak, and three or more of them then started as one of its own ended. `starts`
/// has the recorded start of each job, on a machine of `units`.
[[nodiscard]] inline std::vector<job_quota> shown_quotas_of(
    std::span<const cluster_job> jobs, std::span<const duration> starts, std::int64_t units,
    std::int32_t cluster_job::*per = &cluster_job::user) {
  detail::check_record(jobs, starts, units);
  if (per == nullptr) detail::fail("per is null; it must name a field of a job");
  return detail::quota_finder(detail::recorded_events(jobs, starts), per, units).find();
}

}  // namespace plenum
