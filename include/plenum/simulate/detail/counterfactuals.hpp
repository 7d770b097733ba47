#pragma once

// The simulations of a diagnosis: the same jobs, with one thing put right at a time.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "plenum/simulate/queue_cause.hpp"
#include "plenum/simulate/queue_model.hpp"

namespace plenum::detail {

/// New nodes come after the old, so windows and failures keep their node numbers. A pool
/// grows in steps of `grain`, as less than that is of no use to any job.
inline scheduled_cluster grown(scheduled_cluster cluster, double by, std::int64_t grain) {
  const auto more = [by](std::int64_t count) {
    return ceil_count(static_cast<double>(count) * by);
  };
  const std::size_t groups = cluster.groups.size();
  if (groups == 1 && cluster.groups[0].nodes == 1 && cluster.pooled) {
    node_group& pool = cluster.groups[0];
    pool.units += divide_up(more(pool.units), grain) * grain;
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

/// Mean waits: of each size class, of the jobs that hold only cores, and of all jobs.
class grouped_waits {
 public:
  static constexpr std::size_t cores_only = size_classes;
  static constexpr std::size_t all = size_classes + 1;

  void add(const cluster_job& job, duration wait) {
    for (const std::size_t group : {job.size > 0 ? size_class_of(job.size) : cores_only, all}) {
      sums_[group] += wait;
      ++jobs_[group];
    }
  }
  [[nodiscard]] std::int64_t jobs(std::size_t group) const { return jobs_[group]; }
  [[nodiscard]] duration mean(std::size_t group) const {
    return sums_[group] / std::max<std::int64_t>(1, jobs_[group]);
  }

 private:
  std::array<duration, all + 1> sums_{};
  std::array<std::int64_t, all + 1> jobs_{};
};

struct counterfactual {
  queue_cause cause;
  queue_model model;
  std::optional<grouped_waits> waits{};  ///< Absent if the change strands a job.
  double load = 0;                       ///< As `offered_load` gives it.
};

/// Those of capacity come first, led by the one that `options` asks for.
inline std::vector<counterfactual> counterfactuals_of(std::span<const cluster_job> jobs,
                                                      const queue_model& model,
                                                      const diagnosis_options& options) {
  std::vector<counterfactual> all;
  const auto add = [&](queue_cause cause) -> queue_model& {
    all.push_back({cause, model});
    return all.back().model;
  };
  const auto any_job = [&](auto test) { return std::ranges::any_of(options.evidence, test); };
  std::vector growth{0.025, 0.05, 0.1, 0.17, 0.4, 0.65, 1.0};
  growth.insert(growth.begin(), options.more_capacity);
  std::int64_t grain = 0;
  for (const cluster_job& job : jobs) grain = std::gcd(grain, job.size);
  for (const double by : growth)
    add(queue_cause::shortage).cluster = grown(model.cluster, by, std::max<std::int64_t>(1, grain));

  const scheduled_cluster& cluster = model.cluster;
  if (!cluster.pooled) add(queue_cause::placement).cluster.pooled = true;
  if (cluster.staging.rate || cluster.staging.latency > 0_s || any_job([](const job_evidence& job) {
        return job.staging > 0 || job.reason == queue_cause::data_path;
      }))
    add(queue_cause::data_path).cluster.staging = {};

  const auto add_backfilling = [&]() -> scheduling_policy& {
    scheduling_policy& plain = add(queue_cause::policy).policy;
    plain.backfill = easy_backfill{};
    plain.admission.reset();
    return plain;
  };
  const scheduling_policy& policy = model.policy;
  const bool is_easy = policy.backfill.get_if<easy_backfill>() != nullptr;
  if (!is_easy || policy.admission ||
      any_job([](const job_evidence& job) { return job.reason == queue_cause::policy; }))
    add_backfilling();
  if (!is_easy && policy.admission) add(queue_cause::policy).policy.admission.reset();
  if (policy.order.get_if<first_come>() == nullptr) add_backfilling().order = first_come{};
  for (const scheduling_policy& each : options.policies) add(queue_cause::policy).policy = each;

  if (!policy.exact_limits) add(queue_cause::time_limits).policy.exact_limits = true;
  if (cluster.failures || any_job([](const job_evidence& job) { return job.wasted; }))
    add(queue_cause::failures).cluster.failures.reset();
  return all;
}

/// The share of a job's run that a remedy leaves.
constexpr double share_left(queue_cause remedy, const job_evidence& job) {
  if (remedy == queue_cause::failures && job.wasted) return 0;
  return remedy == queue_cause::data_path ? 1 - job.staging : 1;
}

/// The work that arrives over what the cluster can do. Under a day of it is a burst, and counts as
/// 0.
inline double offered_load(std::span<const cluster_job> jobs, const scheduled_cluster& cluster) {
  duration work;
  duration first{infinity};
  duration last{-infinity};
  for (const cluster_job& job : jobs) {
    work += job.size * job.run_time;
    first = (std::min)(first, job.submit);
    last = (std::max)(last, job.submit + job.run_time);
  }
  if (last - first < 1_day || units_of(cluster) == 0) return 0;
  return work / (units_of(cluster) * (last - first));
}

/// Leaves out the jobs that were stranded `before`.
inline void simulate(counterfactual& change, std::span<const cluster_job> jobs,
                     const job_schedule& before, std::span<const job_evidence> evidence) {
  std::vector<cluster_job> changed;
  changed.reserve(jobs.size());
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const double left = evidence.empty() ? 1 : share_left(change.cause, evidence[i]);
    if (left == 0 || before.jobs[i].fate == job_fate::stranded) continue;
    cluster_job& job = changed.emplace_back(jobs[i]);
    for (duration* time : {&job.run_time, &job.time_limit, &job.idle}) *time = *time * left;
  }
  const job_schedule after = schedule_of(changed, change.model.cluster, change.model.policy);
  if (after.stranded > 0) return;
  change.load = offered_load(changed, change.model.cluster);
  change.waits.emplace();
  for (std::size_t i = 0; i < changed.size(); ++i)
    change.waits->add(changed[i], after.jobs[i].waited);
}

}  // namespace plenum::detail
