#pragma once

// Waits by job size. One percentile over all jobs would let the many small ones hide the large.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plenum/math/statistics.hpp"
#include "plenum/simulate/detail/job_request.hpp"
#include "plenum/simulate/wait_correction.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// The waits of one size class. The classes are 1, 2 to 8, 9 to 64, 65 to 512, and so on;
/// and 0, for jobs that hold only cores.
struct class_waits {
  std::int64_t smallest = 0;  ///< Of the class's sizes, not of its jobs.
  std::int64_t largest = 0;
  std::int64_t jobs = 0;
  duration mean{};
  duration tail{};   ///< At the percentile asked for.
  double error = 1;  ///< The factor, either way, on both: that of a `wait_correction`.
  /// The mean of (wait + run) / run, with runs under 10 s taken as 10 s, and at least 1: the
  /// bounded slowdown of Feitelson and others (1997).
  double slowdown = 1;
  std::int32_t group = 0;     ///< The value of the field `wait_grouping::by`, if there is one.
  std::int64_t stranded = 0;  ///< Of `jobs`. They are in none of the figures.
};

namespace detail {

inline constexpr std::size_t size_classes = 22;

constexpr std::size_t size_class_of(std::int64_t size) {
  return (static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(size - 1))) + 2) / 3;
}

constexpr std::int64_t largest_in_class(std::size_t size_class) {
  return std::int64_t{1} << std::min<std::size_t>(3 * size_class, 62);
}

/// Gathers the waits of one class.
class class_wait_tally {
 public:
  explicit class_wait_tally(const wait_correction& correction) : correction_(correction) {}

  void add(duration wait, duration run) {
    const duration expected = correction_(wait).expected;
    waits_.push_back(expected.base);
    slowdowns_ += std::max<double>(1, (expected + run) / (std::max)(run, 10_s));
  }
  void add_stranded() { ++stranded_; }

  /// `largest` is the upper end of its sizes.
  [[nodiscard]] class_waits result(std::int64_t largest, fraction share) {
    class_waits all{.smallest = largest <= 1 ? largest : largest / 8 + 1,
                    .largest = largest,
                    .jobs = std::ssize(waits_) + stranded_,
                    .error = correction_.error,
                    .stranded = stranded_};
    if (waits_.empty()) return all;
    all.mean = duration{mean(waits_)};
    all.tail = duration{percentile(waits_, share)};
    all.slowdown = slowdowns_ / static_cast<double>(waits_.size());
    return all;
  }

 private:
  wait_correction correction_;
  std::vector<double> waits_;
  double slowdowns_ = 0;
  std::int64_t stranded_ = 0;
};

inline std::vector<class_waits> waits_of(std::span<const job_request> jobs,
                                         std::span<const duration> starts, fraction share = 95_pct,
                                         const wait_correction& correction = {}) {
  check(jobs);
  check(correction);
  require(starts.size() == jobs.size(), "the number of starts", starts.size(), "that of the jobs");
  std::vector tallies(size_classes, class_wait_tally(correction));
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const duration wait = starts[i] - jobs[i].submit;
    require_non_negative("a job's wait", wait);
    tallies[size_class_of(jobs[i].size)].add(wait, jobs[i].run_time);
  }
  std::vector<class_waits> classes;
  for (std::size_t c = 0; c < tallies.size(); ++c) {
    const class_waits each = tallies[c].result(largest_in_class(c), share);
    if (each.jobs > 0) classes.push_back(each);
  }
  return classes;
}

/// Whether every class starts in time.
inline bool keeps(std::span<const class_waits> classes, duration within) {
  return std::ranges::all_of(
      classes, [within](const class_waits& c) { return c.tail <= within && c.stranded == 0; });
}

}  // namespace detail

/// The size classes that have jobs, smallest first. `starts` has one time for each job, recorded or
/// simulated, and `share` is the percentile of the tail.
[[nodiscard]] inline std::vector<class_waits> waits_of(std::span<const cluster_job> jobs,
                                                       std::span<const duration> starts,
                                                       fraction share = 95_pct,
                                                       const wait_correction& correction = {}) {
  return detail::waits_of(detail::requests_in(jobs), starts, share, correction);
}

}  // namespace plenum
