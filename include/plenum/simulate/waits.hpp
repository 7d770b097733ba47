#pragma once

// Waits by job size. One percentile over all jobs would let the many small ones hide the large.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "plenum/math/statistics.hpp"
#include "plenum/simulate/job_request.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// The waits of one size class. The classes are 1, 2 to 8, 9 to 64, 65 to 512, and so on.
struct class_waits {
  std::int64_t smallest = 0;
  std::int64_t largest = 0;
  std::int64_t jobs = 0;
  duration mean{};
  duration tail{};  ///< At the percentile asked for.
};

namespace detail {

inline constexpr std::size_t size_classes = 22;

constexpr std::size_t size_class_of(std::int64_t size) {
  return (static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(size - 1))) + 2) / 3;
}

constexpr std::int64_t largest_in_class(std::size_t size_class) {
  return std::int64_t{1} << std::min<std::size_t>(3 * size_class, 62);
}

}  // namespace detail

/// The classes that have jobs, smallest first. `starts` has one time for each job.
[[nodiscard]] inline std::vector<class_waits> waits_of(std::span<const job_request> jobs,
                                                       std::span<const duration> starts,
                                                       fraction share = 95_pct) {
  detail::check(jobs);
  detail::require(starts.size() == jobs.size(), "the number of starts", starts.size(),
                  "that of the jobs");
  std::vector<std::vector<double>> waits(detail::size_classes);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const duration wait = starts[i] - jobs[i].submit;
    detail::require_non_negative("a job's wait", wait);
    waits[detail::size_class_of(jobs[i].size)].push_back(wait.base);
  }
  std::vector<class_waits> classes;
  for (std::size_t c = 0; c < waits.size(); ++c) {
    if (waits[c].empty()) continue;
    classes.push_back({.smallest = c == 0 ? 1 : detail::largest_in_class(c - 1) + 1,
                       .largest = detail::largest_in_class(c),
                       .jobs = static_cast<std::int64_t>(waits[c].size()),
                       .mean = duration{mean(waits[c])},
                       .tail = duration{percentile(waits[c], share)}});
  }
  return classes;
}

/// Whether every class starts in time.
[[nodiscard]] inline bool keeps(std::span<const class_waits> classes, duration within) {
  return std::ranges::all_of(classes, [within](const class_waits& c) { return c.tail <= within; });
}

}  // namespace plenum
