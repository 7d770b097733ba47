#pragma once

// The nodes that a cluster has.

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plenum/telemetry/read_report.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// What a node was doing when the export was taken.
enum class node_condition : std::uint8_t {
  unknown,
  idle,
  mixed,  ///< Partly allocated.
  allocated,
  ready,  ///< In service; the export does not say how busy.
  reserved,
  powered_off,  ///< To save energy; it starts on demand.
  maintenance,
  draining,  ///< Its jobs run on, and it takes no new ones.
  drained,   ///< It takes no jobs, and has none left.
  down,
  future,  ///< Configured, but not installed.
};

/// Whether a fault or an operator keeps new jobs off the node.
[[nodiscard]] constexpr bool is_out_of_service(node_condition condition) {
  return condition == node_condition::maintenance || condition == node_condition::draining ||
         condition == node_condition::drained || condition == node_condition::down;
}

/// GPUs of one type. MIG instances have their profile in the type, such as "1g.10gb".
struct gpu_group {
  std::string type{};  ///< As the export has it, in lower case; empty if it names none.
  std::int64_t count = 0;

  friend bool operator==(const gpu_group&, const gpu_group&) = default;
};

/// One node. A figure that the export lacks is unknown.
struct inventory_node {
  std::string name{};
  std::optional<std::int64_t> cores{};  ///< As the scheduler counts them, often hardware threads.
  std::optional<data_size> memory{};
  std::optional<std::vector<gpu_group>> gpus{};  ///< An empty list for a node known to have none.
  node_condition condition = node_condition::unknown;
  std::string reason{};  ///< Why it is out of service.
  std::vector<std::string> partitions{};
};

/// The nodes of a cluster, each once.
struct inventory {
  std::vector<inventory_node> nodes{};
  std::vector<std::string> sources{};  ///< The files' names.
  read_report report{};
};

/// Sums over installed nodes. A sum is unknown if any node's figure is. Unlike GPUs have no total.
struct inventory_totals {
  std::int64_t nodes = 0;
  std::int64_t nodes_out_of_service = 0;
  std::optional<std::int64_t> cores{};
  std::optional<data_size> memory{};
  std::optional<std::vector<gpu_group>> gpus{};  ///< By type, in alphabetical order.
};

/// The totals of the cluster, or of one partition.
[[nodiscard]] inline inventory_totals totals_of(const inventory& cluster,
                                                std::string_view partition = {}) {
  inventory_totals sum{.cores = 0, .memory = data_size{}};
  std::map<std::string, std::int64_t> gpus;
  bool gpus_known = true;
  for (const inventory_node& node : cluster.nodes) {
    if (node.condition == node_condition::future) continue;
    if (!partition.empty() && std::ranges::count(node.partitions, partition) == 0) continue;
    ++sum.nodes;
    sum.nodes_out_of_service += is_out_of_service(node.condition) ? 1 : 0;
    sum.cores = sum.cores && node.cores ? std::optional(*sum.cores + *node.cores) : std::nullopt;
    sum.memory =
        sum.memory && node.memory ? std::optional(*sum.memory + *node.memory) : std::nullopt;
    gpus_known = gpus_known && node.gpus;
    if (!node.gpus) continue;
    for (const gpu_group& group : *node.gpus) gpus[group.type] += group.count;
  }
  if (sum.nodes == 0) return {};
  if (!gpus_known) return sum;
  sum.gpus.emplace();
  for (const auto& [type, count] : gpus) sum.gpus->push_back({type, count});
  return sum;
}

}  // namespace plenum
