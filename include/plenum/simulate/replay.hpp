#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plenum/simulate/detail/job_request.hpp"
#include "plenum/simulate/detail/pool_scheduler.hpp"
#include "plenum/simulate/schedule.hpp"

namespace plenum {

/// The textbook policies.
enum class textbook_policy : unsigned char {
  fcfs,         ///< Only the head of the queue may start.
  easy,         ///< Later jobs may start too, if by their estimates they cannot delay the head.
  conservative  ///< Or if they cannot delay any job ahead of them.
};

namespace detail {

inline std::vector<duration> replay(std::span<const job_request> jobs, std::int64_t units,
                                    textbook_policy policy = textbook_policy::easy) {
  const arrival_order queue(jobs);
  require_positive("units", units);
  require(units >= largest_size(jobs), "units", units, "enough for the largest job");
  if (policy == textbook_policy::conservative) {
    return starts_of(schedule_of(cluster_jobs_of(jobs), flat_cluster(units),
                                 {.backfill = conservative_backfill{}}));
  }
  pool_scheduler scheduler(queue.jobs, units, policy == textbook_policy::easy);
  scheduler.run([](std::size_t, duration) { return true; });
  std::vector<duration> starts(jobs.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) starts[queue.positions[i]] = scheduler.starts()[i];
  return starts;
}

}  // namespace detail

/// When each job starts on a pool of identical units that is empty at first, in the order given.
/// At any one instant, jobs end, then jobs arrive, then the scheduler runs once.
///
/// The starts are those of `schedule_of` on a `flat_cluster`. FCFS and EASY take a shorter way to
/// them: with the order fixed in advance, an index finds each job to backfill in a queue of any
/// length.
[[nodiscard]] inline std::vector<duration> replay(std::span<const cluster_job> jobs,
                                                  std::int64_t units,
                                                  textbook_policy policy = textbook_policy::easy) {
  return detail::replay(detail::requests_in(jobs), units, policy);
}

}  // namespace plenum
