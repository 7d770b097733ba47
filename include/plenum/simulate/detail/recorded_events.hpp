#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plenum/simulate/occupancy.hpp"

namespace plenum::detail {

inline void check_record(std::span<const cluster_job> jobs, std::span<const duration> starts,
                         std::int64_t units) {
  require_positive("the number of recorded jobs", jobs.size());
  require(starts.size() == jobs.size(), "the number of starts", starts.size(), "that of the jobs");
  require_positive("units", units);
  for (std::size_t i = 0; i < jobs.size(); ++i)
    require_non_negative("a job's wait", starts[i] - (jobs[i].submit + jobs[i].hold));
}

/// A recorded schedule as events.
struct recorded_events {
  std::span<const cluster_job> jobs;
  std::vector<job_request> requests;
  arrival_order queue;  ///< May be a view of `requests`.
  std::vector<job_event> events;

  recorded_events(std::span<const cluster_job> all, std::span<const duration> starts)
      : jobs(all),
        requests(requests_in(all)),
        queue(requests),
        events(events_of(queue, starts, {})) {}
};

}  // namespace plenum::detail
