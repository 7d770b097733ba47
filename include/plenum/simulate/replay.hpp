#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plenum/simulate/detail/pool_scheduler.hpp"
#include "plenum/simulate/job_request.hpp"

namespace plenum {

enum class scheduling : unsigned char {
  fcfs,  ///< Only the head of the queue may start.
  easy   ///< Later jobs may start too, if by their estimates they cannot delay the head.
};

/// When each job starts on a pool of identical units that is empty at first, in the order given.
/// At any one instant, jobs end, then jobs arrive, then the scheduler runs once.
[[nodiscard]] inline std::vector<duration> replay(std::span<const job_request> jobs,
                                                  std::int64_t units,
                                                  scheduling policy = scheduling::easy) {
  const detail::arrival_order queue(jobs);
  detail::require_positive("units", units);
  detail::require(units >= detail::largest_size(jobs), "units", units,
                  "enough for the largest job");
  detail::pool_scheduler scheduler(queue.jobs, units, policy == scheduling::easy);
  scheduler.run([](std::size_t, duration) { return true; });
  std::vector<duration> starts(jobs.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) starts[queue.positions[i]] = scheduler.starts()[i];
  return starts;
}

}  // namespace plenum
