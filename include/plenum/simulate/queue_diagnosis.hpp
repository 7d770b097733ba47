#pragma once

// Why jobs wait, by counterfactual: the same jobs are simulated with one thing put right at a time.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/simulate/queue_model.hpp"

namespace plenum {

/// What may be behind a queue, and the remedy that is tried for it.
enum class queue_cause : std::uint8_t {
  shortage,       ///< More capacity.
  fragmentation,  ///< Perfect placement: any free units will do.
  data_path,      ///< No time spent staging.
  policy,         ///< The best of EASY backfilling without quotas and the policies given.
  time_limits,    ///< Every job asks for just the time that it needs.
  failures        ///< None.
};

/// What one remedy does alone. Their effects do not add up.
struct queue_remedy {
  queue_cause cause = queue_cause::shortage;
  wait_estimate mean_wait{};
  fraction removed{};  ///< Of the mean wait; negative if that grows.
  /// The extra units that would cut the mean wait as much. Absent if twice the cluster would not.
  std::optional<double> worth{};
};

/// The remedies, and the cause that they point to.
struct queue_diagnosis {
  wait_estimate mean_wait{};
  std::int64_t stranded = 0;  ///< Jobs that can never run. They are left out of every simulation.
  /// More capacity first, then those that the model leaves room for, the most effective first.
  std::vector<queue_remedy> remedies{};
  /// Enough capacity cures most queues, so another cause is named if its remedy removes half of the
  /// wait, or more than the extra capacity does. Absent if no remedy removes a tenth.
  std::optional<queue_cause> cause{};
};

/// What to try, and what a log knows that a model does not.
struct diagnosis_options {
  fraction more_capacity = 25_pct;  ///< Rounded up to whole nodes in each group.
  std::vector<scheduling_policy> policies{};
  /// The site's own mean wait. It replaces the stretch and delay of the model's correction, and all
  /// that the simulation does not reproduce (limits, holds, outages) is put down to policy.
  std::optional<duration> recorded_wait{};
  fraction staging_in_runs{};         ///< The share of each run time that is really staging.
  std::vector<std::size_t> failed{};  ///< The positions of jobs whose runs were wasted.
  std::int64_t threads = 1;
};

namespace detail {

/// New nodes come after the old, so windows and failures keep their node numbers.
inline scheduled_cluster grown(scheduled_cluster cluster, double by) {
  const auto more = [by](std::int64_t count) {
    return ceil_count(static_cast<double>(count) * by);
  };
  const std::size_t groups = cluster.groups.size();
  if (groups == 1 && cluster.groups[0].nodes == 1 && cluster.pooled) {
    node_group& pool = cluster.groups[0];
    pool.units += more(pool.units);
    if (pool.cores) pool.cores = *pool.cores * (1 + by);
    if (pool.memory) pool.memory = *pool.memory * (1 + by);
    return cluster;
  }
  for (std::size_t g = 0; g < groups; ++g) {
    node_group added = cluster.groups[g];
    added.nodes = more(added.nodes);
    cluster.groups.push_back(added);
    for (node_partition& partition : cluster.partitions) {
      if (std::ranges::count(partition.groups, g) > 0) partition.groups.push_back(groups + g);
    }
  }
  return cluster;
}

struct counterfactual {
  queue_cause cause;
  queue_model model;
  duration wait{};  ///< The simulated mean.
};

inline std::vector<counterfactual> counterfactuals_of(const queue_model& model,
                                                      const diagnosis_options& options) {
  std::vector<counterfactual> all;
  const auto add = [&](queue_cause cause) -> queue_model& {
    all.push_back({cause, model});
    return all.back().model;
  };
  std::vector growth{0.025, 0.05, 0.1, 0.17, 0.4, 0.65, 1.0};
  growth.insert(growth.begin(), options.more_capacity);
  for (const double by : growth) add(queue_cause::shortage).cluster = grown(model.cluster, by);

  const scheduled_cluster& cluster = model.cluster;
  if (!cluster.pooled) add(queue_cause::fragmentation).cluster.pooled = true;
  if (cluster.staging.rate || cluster.staging.latency > 0_s || options.staging_in_runs > 0)
    add(queue_cause::data_path).cluster.staging = {};
  for (const bool by_arrival : {false, true}) {
    if (by_arrival && model.policy.order.get_if<first_come>() != nullptr) continue;
    scheduling_policy& plain = add(queue_cause::policy).policy;
    plain.backfill = easy_backfill{};
    plain.admission.reset();
    if (by_arrival) plain.order = first_come{};
  }
  for (const scheduling_policy& each : options.policies) add(queue_cause::policy).policy = each;
  if (!model.policy.exact_limits) add(queue_cause::time_limits).policy.exact_limits = true;
  if (cluster.failures || !options.failed.empty())
    add(queue_cause::failures).cluster.failures.reset();
  return all;
}

/// Infinite if the change strands a job.
inline duration mean_wait_under(const counterfactual& change, std::span<const cluster_job> jobs,
                                const job_schedule& before, const diagnosis_options& options) {
  std::vector<bool> wasted(jobs.size());
  if (change.cause == queue_cause::failures) {
    for (const std::size_t position : options.failed) wasted[position] = true;
  }
  const double kept = change.cause == queue_cause::data_path ? 1 - options.staging_in_runs : 1;
  std::vector<cluster_job> changed;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (wasted[i] || before.jobs[i].fate == job_fate::stranded) continue;
    cluster_job& job = changed.emplace_back(jobs[i]);
    for (duration* time : {&job.run, &job.limit, &job.idle}) *time = *time * kept;
  }
  const job_schedule after = schedule_of(changed, change.model.cluster, change.model.policy);
  return after.stranded > 0 ? duration{infinity} : mean_wait_of(after);
}

struct capacity_point {
  double extra_units;
  duration wait;
};

/// Where the curve first comes down to `wait`. Waits fall about exponentially between its points.
inline std::optional<double> units_to_reach(std::span<const capacity_point> curve, duration wait) {
  const auto reached = std::ranges::find_if(curve, [wait](const capacity_point& point) {
    return point.wait <= wait * (1 + rounding_tolerance);
  });
  if (reached == curve.end()) return std::nullopt;
  if (reached == curve.begin()) return 0;
  const capacity_point& above = *(reached - 1);
  const auto drop_to = [&](duration to) {
    return std::log1p(above.wait.base) - std::log1p(to.base);
  };
  return std::lerp(above.extra_units, reached->extra_units,
                   std::min(1.0, drop_to(wait) / drop_to(reached->wait)));
}

inline std::optional<queue_cause> cause_among(std::span<const queue_remedy> remedies) {
  const queue_remedy& capacity = remedies[0];
  const queue_remedy& other = remedies[1];
  const queue_remedy& named =
      other.removed >= std::min<double>(0.5, capacity.removed) ? other : capacity;
  return named.removed >= 0.1 ? std::optional(named.cause) : std::nullopt;
}

inline void check(const diagnosis_options& options, std::size_t jobs) {
  require(options.more_capacity > 0 && options.more_capacity <= 1,
          "diagnosis_options.more_capacity", options.more_capacity, "above 0 and at most 100 %");
  require_non_negative("diagnosis_options.recorded_wait", options.recorded_wait);
  require(options.staging_in_runs >= 0 && options.staging_in_runs < 1,
          "diagnosis_options.staging_in_runs", options.staging_in_runs, "from 0 to under 100 %");
  for (const std::size_t position : options.failed)
    require(position < jobs, "diagnosis_options.failed", position, "the position of a job");
}

}  // namespace detail

/// Takes about a dozen simulations.
[[nodiscard]] inline queue_diagnosis queue_diagnosis_of(std::span<const cluster_job> jobs,
                                                        const queue_model& model,
                                                        const diagnosis_options& options = {}) {
  detail::check(model.correction);
  detail::check(options, jobs.size());
  const job_schedule before = schedule_of(jobs, model.cluster, model.policy);
  std::vector<detail::counterfactual> changes = detail::counterfactuals_of(model, options);
  detail::in_parallel(changes.size(), options.threads, [&](std::size_t i) {
    changes[i].wait = detail::mean_wait_under(changes[i], jobs, before, options);
  });

  const duration simulated = detail::mean_wait_of(before);
  wait_correction correction = model.correction;
  if (options.recorded_wait)
    correction = detail::correction_between(simulated, *options.recorded_wait);
  correction.error = model.correction.error;
  wait_correction without_site_rules = correction;
  if (options.recorded_wait)
    without_site_rules = {std::min(1.0, correction.stretch), {}, correction.error};
  queue_diagnosis result{.mean_wait = correction(simulated), .stranded = before.stranded};

  const auto extra_units = [&](const detail::counterfactual& change) {
    return static_cast<double>(detail::units_of(change.model.cluster) -
                               detail::units_of(model.cluster));
  };
  std::vector<detail::capacity_point> curve{{0, result.mean_wait.likely}};
  for (const detail::counterfactual& change : changes) {
    const bool is_capacity = change.cause == queue_cause::shortage;
    const wait_estimate wait =
        (change.cause == queue_cause::policy ? without_site_rules : correction)(change.wait);
    if (is_capacity) curve.push_back({extra_units(change), wait.likely});
    if (result.remedies.empty() || result.remedies.back().cause != change.cause) {
      result.remedies.push_back({change.cause, wait});
    } else if (!is_capacity && wait.likely < result.remedies.back().mean_wait.likely) {
      result.remedies.back().mean_wait = wait;
    }
  }
  std::ranges::stable_sort(curve, {}, &detail::capacity_point::extra_units);
  for (queue_remedy& each : result.remedies) {
    if (result.mean_wait.likely > 0_s)
      each.removed = fraction{1 - each.mean_wait.likely / result.mean_wait.likely};
    each.worth = detail::units_to_reach(curve, each.mean_wait.likely);
  }
  result.remedies[0].worth = extra_units(changes[0]);
  std::stable_sort(
      result.remedies.begin() + 1, result.remedies.end(),
      [](const queue_remedy& a, const queue_remedy& b) { return a.removed > b.removed; });
  result.cause = detail::cause_among(result.remedies);
  return result;
}

}  // namespace plenum
