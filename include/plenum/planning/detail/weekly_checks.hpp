#pragma once

// Finds the last week's anomalous jobs, imbalance and failing nodes.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plenum/planning/detail/timed_jobs.hpp"
#include "plenum/planning/weekly_findings.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/detail/attempt_meter.hpp"
#include "plenum/telemetry/detail/host_list.hpp"
#include "plenum/telemetry/downtime_log.hpp"
#include "plenum/telemetry/evidence.hpp"

namespace plenum::detail {

template <class Item, class Badness>
void keep_worst(std::vector<Item>& items, Badness badness) {
  sort_by(items, [&badness](const Item& each) { return -badness(each); });
  items.resize(std::min<std::size_t>(items.size(), 10));
}

inline std::optional<job_anomaly> anomaly_of(const timed_job& job, duration promise) {
  const job_record& attempt = *job.attempt;
  if (job.run > 1_h) {
    const bool idle = *attempt.gpus > 0_gpu
                          ? *attempt.busy_gpus < 0.05 * *attempt.gpus
                          : *attempt.used_core_time < 0.05 * *attempt.cores * job.run;
    if (idle) return job_anomaly::idle;
    if (is_failure(attempt.state)) return job_anomaly::failed;
    if (attempt.state == job_state::timed_out) return job_anomaly::timed_out;
  }
  return job.wait > 5 * promise ? std::optional(job_anomaly::starved) : std::nullopt;
}

inline std::vector<anomalous_job> anomalous_jobs(const job_log& log,
                                                 std::span<const timed_job> jobs,
                                                 duration promise) {
  const duration from = jobs.back().arrival - 1_week;
  std::vector<anomalous_job> found;
  for (const timed_job& job : jobs) {
    const auto anomaly = job.end() > from ? anomaly_of(job, promise) : std::nullopt;
    if (!anomaly) continue;
    const job_record& attempt = *job.attempt;
    found.push_back({*anomaly, std::string(log.names[attempt.id]),
                     std::string(log.names[attempt.name]), std::string(log.names[attempt.user]),
                     job.size, anomaly == job_anomaly::starved ? *job.wait : job.run});
  }
  keep_worst(found, [](const anomalous_job& job) { return (job.size * job.time).base; });
  return found;
}

inline std::vector<queue_balance> balance_by(name_id job_record::*field, const job_log& log,
                                             std::span<const timed_job> week, fraction share) {
  std::map<name_id, timed_tally> groups;
  duration work;
  for (const timed_job& job : week) {
    groups[job.attempt->*field].add(job);
    work += job.work();
  }
  std::vector<queue_balance> balance;
  if (groups.size() < 2 || work == 0_s) return balance;
  for (auto& [name, tally] : groups) {
    balance.push_back(
        {std::string(log.names[name]), tally.jobs, fraction{tally.work / work}, tally.tail(share)});
  }
  keep_worst(balance, [](const queue_balance& each) { return each.share_of_work.base; });
  return balance;
}

/// A node is failing if it was lost or taken out twice, or if its jobs fail more often than the
/// cluster's by four standard deviations of a binomial count.
inline bool is_failing(const failing_node& node, double usual) {
  const double expected = usual * static_cast<double>(node.attempts);
  const double excess = static_cast<double>(node.failed) - expected;
  return node.node_failures >= 2 || node.outages >= 2 ||
         (node.failed >= 3 && excess > 4 * std::sqrt(expected * (1 - usual)));
}

/// `today` is a Unix time, without which no event can be placed.
inline std::vector<failing_node> node_tallies(const job_log& log, std::span<const timed_job> jobs,
                                              const std::optional<downtime_log>& downtime,
                                              std::optional<duration> today) {
  const duration from = jobs.back().arrival - 4_week;
  std::map<name_id, failing_node> by_list;
  for (const timed_job& job : jobs) {
    const job_record& attempt = *job.attempt;
    if (job.end() <= from || job.run == 0_s || attempt.node_list == name_id::none) continue;
    failing_node& tally = by_list[attempt.node_list];
    ++tally.attempts;
    tally.failed += is_failure(attempt.state) ? 1 : 0;
    tally.node_failures += attempt.state == job_state::node_failed ? 1 : 0;
  }
  std::map<std::string, failing_node> by_node;
  for (const auto& [list, tally] : by_list) {
    for (const std::string& host :
         expand_hosts(log.names[list]).value_or(std::vector<std::string>{})) {
      failing_node& node = by_node[host];
      node.attempts += tally.attempts;
      node.failed += tally.failed;
      node.node_failures += tally.node_failures;
    }
  }
  if (downtime && today) {
    for (const downtime_event& event : downtime->events) {
      if (event.from - *today > from && event.condition != node_condition::maintenance)
        ++by_node[event.node].outages;
    }
  }
  std::vector<failing_node> nodes;
  for (auto& [name, node] : by_node) {
    node.name = name;
    nodes.push_back(node);
  }
  return nodes;
}

inline weekly_findings weekly_findings_in(const job_log& log, std::span<const timed_job> jobs,
                                          const std::optional<downtime_log>& downtime,
                                          std::optional<duration> today, duration within,
                                          fraction share) {
  if (jobs.empty()) return {};
  const auto week = arrivals_in(jobs, jobs.back().arrival - 1_week, jobs.back().arrival);
  weekly_findings found{.jobs = anomalous_jobs(log, jobs, within),
                        .balance = balance_by(&job_record::partition, log, week, share),
                        .nodes = node_tallies(log, jobs, downtime, today)};
  found.by_account = found.balance.empty();
  if (found.by_account) found.balance = balance_by(&job_record::account, log, week, share);
  found.nodes_known = !found.nodes.empty();
  double attempts = 0;
  double failed = 0;
  for (const failing_node& node : found.nodes) {
    attempts += static_cast<double>(node.attempts);
    failed += static_cast<double>(node.failed);
  }
  const double usual = failed / (std::max)(1.0, attempts);
  std::erase_if(found.nodes,
                [usual](const failing_node& node) { return !is_failing(node, usual); });
  sort_by(found.nodes, [](const failing_node& node) { return -node.failed; });
  keep_worst(found.nodes,
             [](const failing_node& node) { return node.node_failures + node.outages; });
  return found;
}

}  // namespace plenum::detail
