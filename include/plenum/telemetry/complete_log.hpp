#pragma once

// Fills in what a job log lacks and other exports show.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>

#include "plenum/telemetry/breakdown.hpp"
#include "plenum/telemetry/detail/window_means.hpp"
#include "plenum/telemetry/inventory.hpp"

namespace plenum {
namespace detail {

/// The one type of GPU on some nodes; empty if there are several, or if one is unknown.
class node_gpu_types {
 public:
  explicit node_gpu_types(const inventory& cluster) {
    for (const inventory_node& each : cluster.nodes) {
      if (!each.gpus) {
        all_.emplace();
        continue;
      }
      for (const gpu_group& group : *each.gpus) {
        by_node_[each.name].insert(group.type);
        all_.insert(group.type);
      }
    }
  }

  [[nodiscard]] std::string_view on(std::string_view node_list) const {
    if (all_.size() == 1) return *all_.begin();
    std::set<std::string_view> types;
    for (const std::string& name : nodes_in(node_list)) {
      const auto found = by_node_.find(name);
      if (found == by_node_.end()) return {};
      types.insert(found->second.begin(), found->second.end());
    }
    return types.size() == 1 ? *types.begin() : std::string_view{};
  }

 private:
  std::map<std::string_view, std::set<std::string_view>> by_node_;
  std::set<std::string_view> all_;
};

/// The mean over an attempt's nodes, if it held every GPU that was watched on them.
inline std::optional<double> mean_of_nodes(const named_means& nodes, const job_log& log,
                                           const job_record& attempt) {
  const std::optional<log_period> window = unix_window(log, attempt);
  if (nodes.empty() || !window) return std::nullopt;
  double sum = 0;
  double cards = 0;
  for (const std::string& name : nodes_in(log.names[attempt.node_list])) {
    const auto found = nodes.find(name);
    const auto busy = found == nodes.end() ? std::nullopt : found->second.mean_within(*window);
    if (!busy) return std::nullopt;
    sum += *busy * static_cast<double>(found->second.cards());
    cards += static_cast<double>(found->second.cards());
  }
  return cards == (*attempt.gpus).base ? std::optional(sum / cards) : std::nullopt;
}

}  // namespace detail

/// Gives an attempt whose GPUs have no type that of its nodes, if they have just one.
inline void add_gpu_types(job_log& log, const inventory& cluster) {
  if (cluster.nodes.empty()) return;
  const detail::node_gpu_types types(cluster);
  std::unordered_map<name_id, name_id> by_list;
  for (job_record& attempt : log.attempts) {
    if (attempt.gpu_type != name_id::none || !(*attempt.gpus > gpu_count{})) continue;
    const auto [place, is_new] = by_list.try_emplace(attempt.node_list);
    if (is_new) place->second = log.names.add(types.on(log.names[attempt.node_list]));
    attempt.gpu_type = place->second;
  }
}

/// Gives an attempt whose GPU use is unknown the mean of the readings that carry its id, or else of
/// those on its nodes if it held all their GPUs. The readings must span half of its run.
inline void add_gpu_use(job_log& log, const metric_log& metrics) {
  for (const metric what : {metric::gpu_utilization, metric::engine_activity}) {
    const detail::named_means jobs = detail::means_by(metrics, what, &metric_labels::job);
    const detail::named_means nodes = detail::means_by(metrics, what, &metric_labels::node);
    if (jobs.empty() && nodes.empty()) continue;
    for (job_record& attempt : log.attempts) {
      if (attempt.busy_gpus || !(*attempt.gpus > gpu_count{})) continue;
      std::optional<double> busy = detail::mean_of_job(jobs, log, attempt);
      if (!busy) busy = detail::mean_of_nodes(nodes, log, attempt);
      if (busy) attempt.busy_gpus = *attempt.gpus * *busy;
    }
  }
}

}  // namespace plenum
