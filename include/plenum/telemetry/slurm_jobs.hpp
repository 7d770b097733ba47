#pragma once

// From a log's records to the jobs that Slurm saw, with their nodes, cores and partitions.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "plenum/telemetry/logged_jobs.hpp"
#include "plenum/telemetry/slurm_config.hpp"
#include "plenum/units/detail/text.hpp"

namespace plenum {

namespace detail {

inline std::int32_t partition_position(std::string_view name, const slurm_config& config) {
  const std::vector<node_partition>& all = config.cluster.partitions;
  if (name.empty() || all.empty()) return config.default_partition;
  const auto at = std::ranges::find(all, name, &node_partition::name);
  if (at == all.end()) fail("the log's partition " + quote(name) + " is not in slurm.conf");
  return static_cast<std::int32_t>(at - all.begin());
}

}  // namespace detail

/// Each attempt with a submit time, a size and a run time above zero is one job. Users, accounts
/// and QOS are numbered by their `name_id`s. A partition that the configuration lacks is an error.
[[nodiscard]] inline logged_jobs slurm_jobs_of(const job_log& log, const slurm_config& config) {
  logged_jobs result{.unit = config.unit};
  for (std::size_t i = 0; i < log.attempts.size(); ++i) {
    const job_record& each = log.attempts[i];
    const core_count cores = each.cores.value_or({});
    const std::int64_t size = ceil_count(
        config.unit == scarce_unit::gpus ? each.gpus.value_or({}) / 1_gpu : cores / 1_core);
    if (!each.submit || each.run_time.value_or({}) <= 0_s || (size == 0 && cores == 0_core)) {
      if (each.started)
        ++(each.submit && each.run_time ? result.holding_nothing : result.incomplete);
      continue;
    }
    const std::int32_t partition = detail::partition_position(log.names[each.partition], config);
    const auto place = static_cast<std::size_t>(partition);
    result.attempts.push_back(i);
    result.jobs.push_back(
        {.submit = *each.submit,
         .size = size,
         .run_time = *each.run_time,
         .time_limit = each.time_limit.value_or({}),
         .nodes = ceil_count(each.nodes.value_or({}).base),
         .cores = cores,
         .memory = each.memory.value_or({}),
         .hold = (std::max)(0_s, each.eligible.value_or(*each.submit) - *each.submit),
         .user = static_cast<std::int32_t>(each.user),
         .account = static_cast<std::int32_t>(each.account),
         .qos = static_cast<std::int32_t>(each.qos),
         .partition = partition,
         .precedence = place < config.precedences.size() ? config.precedences[place] : 0});
    const cluster_job& job = result.jobs.back();
    const bool is_timed = each.start && *each.start >= job.submit + job.hold;
    result.starts.push_back(is_timed ? std::optional(*each.start) : std::nullopt);
    while (std::ssize(result.qos) <= job.qos)
      result.qos.push_back(static_cast<name_id>(result.qos.size()));
  }
  return result;
}

}  // namespace plenum
