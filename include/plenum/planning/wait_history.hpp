#pragma once

// How the wait promise has been kept over time, by tier and by job shape.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/units/quantities.hpp"

namespace plenum {

/// The jobs that arrived in one week or month. Times count from today.
struct wait_period {
  duration start{};
  duration length{};
  std::int64_t jobs = 0;
  double submitted = 0;            ///< The mean units that their work would keep busy.
  std::optional<duration> wait{};  ///< At the promise's percentile; unknown if not recorded.
};

/// A tier whose wait has broken the promise in each of the latest weeks.
struct tier_breach {
  std::string tier{};  ///< Empty if the log has no tiers.
  std::int64_t weeks = 0;
  duration wait{};  ///< In the latest.
};

/// The jobs of one size class.
struct wait_histogram {
  std::int64_t smallest = 0;
  std::int64_t largest = 0;
  /// How many waited under 1 min, 15 min, 1 h, 4 h and a day, and how many longer.
  std::vector<std::int64_t> jobs_by_wait{};
  /// In the latest four weeks: still waiting when the promise ran out, while twice their size stood
  /// idle, or larger than the cluster.
  std::int64_t unplaced = 0;
  std::int64_t weeks_unplaced = 0;
};

/// The recorded waits up to the last arrival: by period, by tier and by size of job.
struct wait_history {
  std::vector<wait_period> weeks{};   ///< The latest 13, oldest first.
  std::vector<wait_period> months{};  ///< The latest 12, each of 30 days.
  std::vector<tier_breach> breaches{};
  std::vector<wait_histogram> shapes{};  ///< Empty if the log records no waits.
};

}  // namespace plenum
