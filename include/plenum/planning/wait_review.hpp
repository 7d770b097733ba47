#pragma once

// A review's schedules, its calibration and its diagnosis.

#include <cstdint>
#include <optional>
#include <vector>

#include "plenum/planning/supply_account.hpp"
#include "plenum/simulate/calibration.hpp"
#include "plenum/simulate/queue_diagnosis.hpp"
#include "plenum/simulate/site_rules.hpp"
#include "plenum/simulate/smallest_cluster.hpp"

namespace plenum {

/// One schedule of the log's jobs on one size of cluster.
struct queue_review {
  std::int64_t units = 0;            ///< Installed.
  std::int64_t peak = 0;             ///< The most units held at once.
  std::vector<class_waits> waits{};  ///< For each size class that has jobs.
  /// Absent if some starts are unknown, or if the jobs held more than there is.
  std::optional<supply_account> supply{};

  /// Over the jobs of all size classes.
  [[nodiscard]] duration mean_wait() const {
    duration sum;
    std::int64_t jobs = 0;
    for (const class_waits& each : waits) {
      sum += each.mean * each.jobs;
      jobs += each.jobs;
    }
    return jobs > 0 ? sum / jobs : sum;
  }
};

/// How far a replay can be trusted on this log, and why its jobs wait.
struct wait_review {
  /// The size that both assume: today's, or what the jobs usually held on busy days if that is
  /// more.
  std::int64_t units = 0;
  std::optional<wait_calibration> calibration{};  ///< Absent unless 90 % of the starts are known.
  queue_diagnosis diagnosis{};
  std::int64_t jobs_diagnosed = 0;  ///< The latest ones, in a log that is too long for them all.
  /// That the diagnosis starts from: fitted to the recorded waits, or without those, assumed.
  site_rules rules{};
  std::optional<fraction> mismatch{};  ///< As in `rules_fit`.
  /// Present if the rules repeat the record much better than a textbook replay. The review's waits,
  /// size and curve are then simulated under them, with this correction and not the calibration's.
  std::optional<wait_correction> rules_correction{};
  /// As in `rules_fit`, for the calibration's outages. The diagnosis counts it as unexplained.
  std::optional<duration> outage_wait{};
};

}  // namespace plenum
