#pragma once

// What a slurm.conf says about scheduling, and the policy that follows from it.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/simulate/multifactor.hpp"
#include "plenum/simulate/scheduled_cluster.hpp"
#include "plenum/simulate/scheduling_policy.hpp"
#include "plenum/telemetry/scarce_unit.hpp"

namespace plenum {

/// A setting that the simulator does not act on. The texts are safe to print.
struct ignored_setting {
  std::string key{};
  std::string value{};
  std::string place{};  ///< "file:line".
};

/// The scheduling keys of a slurm.conf.
struct slurm_config {
  scheduled_cluster cluster{};
  std::vector<std::string> node_names{};       ///< By node number.
  scarce_unit unit = scarce_unit::processors;  ///< GPUs, if any node has one.
  std::int32_t default_partition = 0;          ///< A position in `cluster.partitions`.
  std::vector<std::int32_t> precedences{};     ///< Each partition's `PriorityTier`.
  slurm_backfill scheduler{};                  ///< From `SchedulerParameters`.
  std::optional<priority_weights> priority{};  ///< Without it, jobs go in the order of submission.
  std::optional<preempt_lower_precedence> preemption{};
  bool least_loaded = false;  ///< `CR_LLN`.
  std::vector<ignored_setting> ignored{};
};

/// The policy that Slurm would follow.
[[nodiscard]] inline scheduling_policy scheduling_policy_of(const slurm_config& config,
                                                            const share_tree& shares = {}) {
  // A requeued job waits for its credential to expire, which takes 120 s, and one more.
  scheduling_policy policy{
      .backfill = config.scheduler, .placement = consecutive_nodes{}, .requeue_delay = 121_s};
  if (config.priority) policy.order = multifactor(*config.priority, shares);
  if (config.preemption) policy.preemption = *config.preemption;
  if (config.least_loaded) policy.placement = spread_nodes{};
  return policy;
}

}  // namespace plenum
