#pragma once

// The machine that `schedule_of` runs jobs on.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/simulate/cluster_job.hpp"

namespace plenum {

/// Identical nodes, with units, cores or both. A cluster numbers its nodes from 0, group by group.
struct node_group {
  std::int64_t nodes = 0;
  std::int64_t units = 0;  ///< On each node: GPUs, or processors if those are what is scarce.
  std::optional<core_count> cores{};  ///< On each node. If unknown, they never run out.
  std::optional<data_size> memory{};  ///< Likewise.
  std::int64_t nodes_per_switch = 0;  ///< 0 puts the whole group on one switch.
  std::optional<duration> from{};     ///< When the nodes are delivered.
  std::optional<duration> to{};       ///< When they retire, having drained.
  std::string name{};
};

/// The nodes that a job may be given. Partitions may overlap.
struct node_partition {
  std::string name{};
  std::vector<std::size_t> groups{};  ///< Positions in `scheduled_cluster::groups`.
  bool exclusive = false;             ///< Its jobs share no node.
};

/// Maintenance or a reservation. Nodes drain: no job starts whose estimate reaches into the window.
struct node_window {
  duration start{};
  duration length = detail::required<duration>;
  std::int64_t first_node = 0;
  std::optional<std::int64_t> nodes{};  ///< All from `first_node` on, if not given.
  std::int32_t reservation = 0;         ///< Jobs that name it may still run. 0 is maintenance.
  std::int64_t times = 1;               ///< How often it comes, the first time included.
  duration every{};                     ///< From one start to the next.
};

/// Each node fails at random and on its own. That ends every job on it.
struct node_failures {
  duration node_mtbf = detail::required<duration>;  ///< The mean time between one node's failures.
  duration repair = detail::required<duration>;     ///< For which a failed node is down.
  std::uint64_t seed = 1;
};

/// What an attempt spends on its nodes before it computes. Jobs do not slow each other's staging.
struct input_staging {
  duration latency{};               ///< Spent by every attempt, whatever its `input`.
  std::optional<bandwidth> rate{};  ///< For one job's `input`. If not given, that takes no time.
};

/// Nodes, and what takes them away.
struct scheduled_cluster {
  std::vector<node_group> groups{};
  std::vector<node_partition> partitions{};  ///< If there is none, one holds every node.
  std::vector<node_window> windows{};
  std::optional<node_failures> failures{};
  input_staging staging{};
  /// Perfect placement: a job takes free units wherever they are in its partition, whatever shape
  /// it asked for. A cluster of one node is always pooled.
  bool pooled = false;
};

/// A pool of identical units with no nodes to pack.
[[nodiscard]] inline scheduled_cluster flat_cluster(std::int64_t units) {
  detail::require_positive("units", units);
  return {.groups = {{.nodes = 1, .units = units}}, .pooled = true};
}

namespace detail {

inline void check(const node_group& group) {
  require_nodes("node_group.nodes", group.nodes);
  require_amount("node_group.units", group.units);
  if (group.cores) require_amount("node_group.cores", *group.cores);
  require(group.units > 0 || group.cores.value_or(core_count{}).base > 0, "node_group.units",
          group.units, "above zero in a group without cores");
  if (group.memory) require_memory("node_group.memory", *group.memory);
  require_non_negative("node_group.nodes_per_switch", group.nodes_per_switch);
  if (group.from) require_finite("node_group.from", *group.from);
  if (group.to) require_finite("node_group.to", *group.to);
  if (group.from && group.to) {
    require(*group.to > *group.from, "node_group.to", *group.to, "later than from");
  }
}

inline void check(const node_window& window, std::int64_t nodes) {
  require_finite("node_window.start", window.start);
  require_positive("node_window.length", window.length);
  require(window.first_node >= 0 && window.first_node < nodes, "node_window.first_node",
          window.first_node, "one of the cluster's nodes");
  const std::int64_t count = window.nodes.value_or(nodes - window.first_node);
  require(count > 0 && count <= nodes - window.first_node, "node_window.nodes", count,
          "above zero and within the cluster");
  require_non_negative("node_window.reservation", window.reservation);
  require(window.times > 0 && window.times <= most_units / count, "node_window.times", window.times,
          "above zero, and at most 100,000,000 over all its nodes");
  if (window.times > 1) require_positive("node_window.every", window.every);
}

inline void check(const scheduled_cluster& cluster) {
  std::int64_t nodes = 0;
  for (const node_group& group : cluster.groups) {
    check(group);
    nodes += group.nodes;
  }
  require(nodes > 0 && nodes <= most_nodes_simulated, "the number of nodes", nodes,
          "from 1 to 10,000,000");
  for (const node_partition& partition : cluster.partitions) {
    for (const std::size_t group : partition.groups) {
      require(group < cluster.groups.size(), "node_partition.groups", group,
              "the position of one of the cluster's groups");
    }
  }
  for (const node_window& window : cluster.windows) check(window, nodes);
  if (cluster.failures) {
    require_positive("node_failures.node_mtbf", cluster.failures->node_mtbf);
    require_positive("node_failures.repair", cluster.failures->repair);
  }
  require_non_negative("input_staging.latency", cluster.staging.latency);
  require_positive("input_staging.rate", cluster.staging.rate);
}

}  // namespace detail
}  // namespace plenum
