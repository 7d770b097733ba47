#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "plenum/capacity/staffing.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/simulate/detail/least_passing.hpp"
#include "plenum/simulate/occupancy.hpp"
#include "plenum/simulate/replay.hpp"
#include "plenum/simulate/waits.hpp"

namespace plenum {

/// What `smallest_cluster_of` looks for, and how hard.
struct size_search {
  wait_promise target{.within = 4_h};  ///< For every size class. The default is an assumption.
  std::int64_t step = 1;               ///< Sizes are multiples of this: the units in a node.
  /// How many jobs may be replayed to rule out the sizes below the first answer, one by one.
  std::int64_t effort = 20'000'000;
};

/// The smallest pool found, and how far below it the search looked.
struct cluster_size {
  std::int64_t units = 0;
  /// Every size from this one up to `units`, which is left out, fails. Zero means all of them.
  std::int64_t ruled_out_from = 0;
};

namespace detail {

/// Tries one size after another on the same jobs, and stops each replay once it is lost.
class size_trial {
 public:
  size_trial(std::span<const job_request> jobs, wait_promise target, std::int64_t step)
      : queue_(jobs), target_(target), step_(step) {
    std::array<std::int64_t, size_classes> counts{};
    for (const job_request& job : jobs) ++counts[size_class_of(job.size)];
    for (std::size_t c = 0; c < size_classes; ++c) {
      // With more late jobs than this, the rank below the percentile is late too.
      const double rank = static_cast<double>(counts[c] - 1) * target.share;
      may_be_late_[c] = counts[c] - 1 - static_cast<std::int64_t>(rank);
    }
  }

  bool passes(std::int64_t steps) {
    std::array<std::int64_t, size_classes> allowance = may_be_late_;
    pool_scheduler scheduler(queue_.jobs, steps * step_, true);
    const bool finished = scheduler.run([&](std::size_t index, duration start) {
      const job_request& job = queue_.jobs[index];
      return start - job.submit <= target_.within || --allowance[size_class_of(job.size)] >= 0;
    });
    // Setting up costs about a tenth as much as replaying.
    effort_ += static_cast<std::int64_t>(scheduler.jobs_seen() + queue_.jobs.size() / 10);
    return finished &&
           keeps(waits_of(queue_.jobs, scheduler.starts(), target_.share), target_.within);
  }

  [[nodiscard]] std::int64_t effort() const { return effort_; }

 private:
  arrival_order queue_;
  wait_promise target_;
  std::int64_t step_;
  std::array<std::int64_t, size_classes> may_be_late_{};
  std::int64_t effort_ = 0;
};

/// The size at which no job waits.
inline std::int64_t peak_demand(std::span<const job_request> jobs) {
  std::vector<duration> at_once(jobs.size());
  std::ranges::transform(jobs, at_once.begin(), &job_request::submit);
  return occupancy_of(jobs, at_once, 1).peak;
}

inline cluster_size smallest_cluster_of(std::span<const job_request> jobs,
                                        const size_search& search = {}) {
  check(search.target);
  require_positive("size_search.step", search.step);
  require_non_negative("size_search.effort", search.effort);
  check(jobs);

  // Units beyond a multiple of every job's size are never used.
  std::int64_t grain = 0;
  for (const job_request& job : jobs) grain = std::gcd(grain, job.size);
  const std::int64_t step = grain % search.step == 0 ? grain : search.step;

  size_trial trial(jobs, search.target, step);
  const std::int64_t enough = divide_up(peak_demand(jobs), step);
  const std::int64_t least = divide_up(largest_size(jobs), step);
  const auto [best, lowest_tried] = least_passing(trial, least, enough, search.effort);
  return {best * step, lowest_tried == least ? 0 : lowest_tried * step};
}

}  // namespace detail

/// The smallest pool that runs every job and keeps the target in every size class under EASY
/// backfilling. A larger pool can have longer waits, so bisection only finds a first answer; the
/// sizes below it are then tried in turn, as far as the effort allows.
[[nodiscard]] inline cluster_size smallest_cluster_of(std::span<const cluster_job> jobs,
                                                      const size_search& search = {}) {
  return detail::smallest_cluster_of(detail::requests_in(jobs), search);
}

}  // namespace plenum
