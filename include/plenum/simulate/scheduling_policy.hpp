#pragma once

#include <cstdint>
#include <optional>

#include "plenum/simulate/any_parts.hpp"
#include "plenum/simulate/backfill_rules.hpp"
#include "plenum/simulate/placement_rules.hpp"

namespace plenum {

/// The `queue_order` that ranks all jobs alike, and so leaves them in the order of their arrival.
struct first_come {
  /// Always 0: ties go by arrival.
  static double priority(const cluster_job&, duration) { return 0; }
};

/// A `preemption_rule`: the lowest precedence goes first, and in it the job that has run least.
struct preempt_lower_precedence {
  duration exempt{};  ///< A job that has run for less is left alone: Slurm's `PreemptExemptTime`.

  /// The running job's precedence, plus under 1 for its time. Nothing, unless it is the lower.
  [[nodiscard]] std::optional<double> cost(const cluster_job& waiting, const cluster_job& running,
                                           duration ran) const {
    detail::require_non_negative("preempt_lower_precedence.exempt", exempt);
    if (running.precedence >= waiting.precedence || ran < exempt) return std::nullopt;
    return running.precedence + ran / (ran + 1_h);
  }
};

/// Jobs that have waited too long run on rented units, the longest overdue first.
struct cloud_bursting {
  duration after = detail::required<duration>;  ///< The wait at which a job is overdue.
  std::optional<std::int64_t> most_units{};     ///< Rented at once.
  duration start_up{};                          ///< Before each job's staging; it is paid for.
};

/// How jobs are chosen, placed and stopped. The default is EASY backfilling with packing.
struct scheduling_policy {
  any_order order = first_come{};
  std::optional<any_admission> admission{};  ///< Without one, every job is admitted.
  any_backfill backfill = easy_backfill{};
  any_placement placement = pack_nodes{};
  std::optional<any_preemption> preemption{};    ///< Without one, no job stops another.
  std::optional<duration> reclaim_idle_after{};  ///< A job that is idle for this long is ended.
  std::optional<cloud_bursting> bursting{};
  duration requeue_delay{};  ///< Before a stopped job may start again. It keeps its place.
  /// How often a job is requeued after failures with no checkpoint between them. The default is
  /// Slurm's `MaxBatchRequeue`.
  std::int64_t most_requeues = 5;
  bool exact_limits = false;  ///< Plan as if every job had asked for just the time that it needs.
};

namespace detail {

inline void check(const scheduling_policy& policy) {
  require_positive("scheduling_policy.reclaim_idle_after", policy.reclaim_idle_after);
  require_non_negative("scheduling_policy.requeue_delay", policy.requeue_delay);
  require_non_negative("scheduling_policy.most_requeues", policy.most_requeues);
  if (!policy.bursting) return;
  require_non_negative("cloud_bursting.after", policy.bursting->after);
  require_non_negative("cloud_bursting.most_units", policy.bursting->most_units);
  require_non_negative("cloud_bursting.start_up", policy.bursting->start_up);
}

}  // namespace detail
}  // namespace plenum
