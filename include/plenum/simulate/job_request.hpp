#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "plenum/units/detail/check.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// A job as a scheduler sees it. Its size is in the cluster's scarce unit: GPUs or processors.
struct job_request {
  duration submit{};  ///< When it may first start, on any clock that all the jobs share.
  std::int64_t size = 0;
  duration run = detail::required<duration>;
  duration limit{};  ///< The time that it asked for.

  /// What the scheduler plans with. A job that overruns is not killed: its limit is raised.
  [[nodiscard]] constexpr duration estimate() const { return (std::max)(limit, run); }
};

namespace detail {

inline void check(std::span<const job_request> jobs) {
  for (const job_request& job : jobs) {
    require(job.submit.base > -infinity && job.submit.base < infinity, "job_request.submit",
            job.submit, "finite");
    require_positive("job_request.size", job.size);
    require_positive("job_request.run", job.run);
    require_non_negative("job_request.limit", job.limit);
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
    // Logs are nearly in order, which suits a merge sort.
    std::vector<std::pair<double, std::size_t>> keys(input.size());
    for (const std::size_t i : positions) keys[i] = {submit(i), i};
    std::ranges::stable_sort(keys, {}, &std::pair<double, std::size_t>::first);
    sorted_.reserve(input.size());
    for (const auto& key : keys) {
      positions[sorted_.size()] = key.second;
      sorted_.push_back(input[key.second]);
    }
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

}  // namespace detail
}  // namespace plenum
