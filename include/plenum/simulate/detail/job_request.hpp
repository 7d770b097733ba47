#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "plenum/simulate/cluster_job.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum::detail {

/// As much of a `cluster_job` as a flat pool needs. At under a third of the size, it suits searches
/// that replay millions of jobs many times.
struct job_request {
  duration submit{};  ///< When it may first start.
  std::int64_t size = 0;
  duration run_time = required<duration>;
  duration time_limit{};

  /// What the scheduler plans with. A job that overruns is not killed: its limit is raised.
  [[nodiscard]] constexpr duration estimate() const { return (std::max)(time_limit, run_time); }
};

inline std::vector<job_request> requests_in(std::span<const cluster_job> jobs) {
  std::vector<job_request> requests;
  requests.reserve(jobs.size());
  for (const cluster_job& job : jobs) {
    require_non_negative("cluster_job.hold", job.hold);
    requests.push_back({job.submit + job.hold, job.size, job.run_time, job.time_limit});
  }
  return requests;
}

/// Jobs of one user that ask for nothing but units.
inline std::vector<cluster_job> cluster_jobs_of(std::span<const job_request> requests) {
  std::vector<cluster_job> jobs;
  jobs.reserve(requests.size());
  for (const job_request& each : requests)
    jobs.push_back({each.submit, each.size, each.run_time, each.time_limit});
  return jobs;
}

inline void check(std::span<const job_request> jobs) {
  for (const job_request& job : jobs) {
    require_finite("cluster_job.submit", job.submit);
    require_positive("cluster_job.size", job.size);
    require_positive("cluster_job.run_time", job.run_time);
    require_non_negative("cluster_job.time_limit", job.time_limit);
  }
}

/// Jobs in queue order: by submit time, then by position.
struct arrival_order {
  std::span<const job_request> jobs;   ///< The input itself, if that is in order.
  std::vector<std::size_t> positions;  ///< Of each in the input.

  explicit arrival_order(std::span<const job_request> input)
      : jobs(input), positions(input.size()) {
    check(input);
    std::iota(positions.begin(), positions.end(), std::size_t{0});
    const auto submit = [input](std::size_t i) { return input[i].submit.base; };
    if (std::ranges::is_sorted(positions, {}, submit)) return;
    sort_by(positions, submit);
    sorted_.reserve(input.size());
    for (const std::size_t i : positions) sorted_.push_back(input[i]);
    jobs = sorted_;
  }
  arrival_order(const arrival_order&) = delete;
  arrival_order& operator=(const arrival_order&) = delete;

 private:
  std::vector<job_request> sorted_;
};

inline std::int64_t largest_size(std::span<const job_request> jobs) {
  std::int64_t largest = 0;
  for (const job_request& job : jobs) largest = (std::max)(largest, job.size);
  return largest;
}

}  // namespace plenum::detail
