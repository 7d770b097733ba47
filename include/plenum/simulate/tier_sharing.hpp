#pragma once

// Shared against partitioned capacity.

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "plenum/simulate/service_outcome.hpp"

namespace plenum {

/// The node groups that each tier, by its QOS, would have to itself, as positions in the cluster's.
using tier_groups = std::map<std::int32_t, std::vector<std::size_t>>;

/// Three ways to run the same jobs on the same nodes.
struct tier_sharing {
  service_outcome partitioned{};  ///< Each tier on its own nodes.
  service_outcome shared{};       ///< All on all the nodes. Higher precedence only queues first.
  service_outcome preempting{};   ///< And it stops lower jobs, which protects production.
};

/// Simulates all three. The model's partitions are replaced. Its preemption rule, or else
/// `preempt_lower_precedence`, is used in the last case alone. The jobs' `precedence` says
/// which tier goes first.
[[nodiscard]] inline tier_sharing tier_sharing_of(std::span<const cluster_job> jobs,
                                                  const queue_model& model,
                                                  const std::vector<tier_promise>& promises,
                                                  const tier_groups& split,
                                                  std::int64_t threads = 1) {
  queue_model shared = model;
  shared.cluster.partitions.clear();
  queue_model preempting = shared;
  if (!model.policy.preemption) preempting.policy.preemption = preempt_lower_precedence{};
  shared.policy.preemption.reset();
  queue_model partitioned = shared;
  std::map<std::int32_t, std::int32_t> partition_of;
  for (const auto& [tier, groups] : split) {
    partition_of[tier] = static_cast<std::int32_t>(partitioned.cluster.partitions.size());
    partitioned.cluster.partitions.push_back({.groups = groups});
  }
  std::vector<cluster_job> together(jobs.begin(), jobs.end());
  std::vector<cluster_job> apart = together;
  for (cluster_job& job : together) job.partition = 0;
  for (cluster_job& job : apart) {
    detail::require(split.contains(job.qos), "cluster_job.qos", job.qos,
                    "one that has node groups");
    job.partition = partition_of[job.qos];
  }
  tier_sharing result;
  detail::in_parallel(3, threads, [&](std::size_t i) {
    if (i == 0) result.partitioned = service_outcome_of(apart, partitioned, promises);
    if (i == 1) result.shared = service_outcome_of(together, shared, promises);
    if (i == 2) result.preempting = service_outcome_of(together, preempting, promises);
  });
  return result;
}

}  // namespace plenum
