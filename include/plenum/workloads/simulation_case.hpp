#pragma once

// One case of a parallel solver: the nodes that it takes, and where its time goes.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/hardware/collectives.hpp"
#include "plenum/math/detail/roots.hpp"
#include "plenum/workloads/speedup.hpp"

namespace plenum {

/// Communication between nodes that the scaling curve leaves out, as it does if it was timed on one
/// node or without the exchanges. It does not overlap compute. Under Gustafson's law, sizes are
/// those of the one-node problem.
struct solver_coupling {
  std::int64_t steps = 0;  ///< In a case.
  /// The ghost cells around the whole 3-D domain. Each of n nodes sends halo / n^(2/3) a step.
  data_size halo{};
  std::int64_t reductions = 0;  ///< All-reduces in a step, such as a solver's dot products.
  data_size reduction_size = 8_B;
  std::int64_t transposes = 0;  ///< All-to-alls in a step, such as an FFT's.
  data_size transpose_size{};   ///< Of the whole field.
};

/// The results and restart files that a case writes.
struct output_bursts {
  std::int64_t count = 0;   ///< In a case.
  data_size size{};         ///< Of each.
  duration within = 1_min;  ///< How long one should take; an assumption.
  bool blocking = true;     ///< The solver waits for it.
  duration kept{};          ///< How long the files stay.
};

/// What one case is. It holds whole nodes.
struct simulation_case {
  speedup_curve scaling{};
  std::optional<data_size> memory{};  ///< Over all nodes; under Gustafson's law, on each.
  /// The longest that it may run. It takes the fewest nodes that keep this and hold its memory.
  std::optional<duration> turnaround{};
  std::optional<std::int64_t> nodes{};  ///< If they are fixed, not chosen.
  solver_coupling coupling{};
  output_bursts output{};
  bool on_gpus = true;              ///< On nodes that have GPUs, their memory is what counts.
  fraction usable_memory = 90_pct;  ///< What the system and buffers leave; an assumption.
  double node_speed = 1;            ///< Of the platform's nodes, over those that were timed.
};

/// What sets a case's number of nodes.
enum class case_sized_by : unsigned char { choice, memory, turnaround };

/// A case on some nodes. If no count keeps its turnaround, they are the fastest count.
struct case_run {
  std::int64_t nodes = 0;
  std::int64_t nodes_for_memory = 1;
  case_sized_by sized_by = case_sized_by::choice;
  bool fits_memory = true;
  bool in_time = true;
  duration compute{};
  duration communication{};
  duration output{};
  data_size traffic{};    ///< What all the nodes send each other.
  fraction efficiency{};  ///< The node time that perfect scaling would take, over what it takes.

  /// From start to end.
  [[nodiscard]] constexpr duration time() const { return compute + communication + output; }
};

namespace detail {

inline constexpr std::int64_t max_case_nodes = 100'000;

constexpr void check(const simulation_case& work) {
  check(work.scaling);
  require_positive("simulation.memory", work.memory);
  require_positive("simulation.turnaround", work.turnaround);
  require_positive("simulation.nodes", work.nodes);
  require_positive_share("simulation.usable_memory", work.usable_memory);
  require_positive("simulation.node_speed", work.node_speed);
  const solver_coupling& coupling = work.coupling;
  require_non_negative("coupling.halo", coupling.halo);
  require_non_negative("coupling.reductions", coupling.reductions);
  require_non_negative("coupling.reduction_size", coupling.reduction_size);
  require_non_negative("coupling.transposes", coupling.transposes);
  require_non_negative("coupling.transpose_size", coupling.transpose_size);
  const bool exchanges = coupling.halo > 0_B || coupling.reductions > 0 || coupling.transposes > 0;
  require(coupling.steps >= (exchanges ? 1 : 0), "coupling.steps", coupling.steps,
          "above zero if a step exchanges anything");
  require_non_negative("output.size", work.output.size);
  require(work.output.count >= (work.output.size > 0_B ? 1 : 0), "output.count", work.output.count,
          "above zero if output.size is");
  require_positive("output.within", work.output.within);
  require_non_negative("output.kept", work.output.kept);
}

constexpr std::int64_t nodes_for_memory(const simulation_case& work, const node& machine) {
  if (!work.memory) return 1;
  const data_size installed =
      work.on_gpus && machine.gpus > 0
          ? machine.gpus * require_known("node.gpu.memory", machine.gpu.memory)
          : require_known("node.memory", machine.memory);
  return ceil_count(*work.memory / (installed * work.usable_memory));
}

/// Each node is one rank with all of its NICs: what stays inside a node is in the one-node time.
constexpr void add_coupling(case_run& run, const simulation_case& work, const platform& machine) {
  const solver_coupling& coupling = work.coupling;
  if (run.nodes == 1 || coupling.steps == 0) return;
  require_positive("node.nics", machine.node.nics);
  const interconnect_link link{machine.node.nics *
                                   require_known("node.nic_speed", machine.node.nic_speed) /
                                   machine.oversubscription,
                               machine.scale_out_latency};
  const double share = problem_size(work.scaling, run.nodes) / static_cast<double>(run.nodes);
  data_size sent = coupling.halo * pow(share, 2.0 / 3);
  duration step = sent > 0_B ? sent / link.bandwidth + link.latency : duration{};
  const auto add = [&](std::int64_t count, collective operation, data_size size) {
    const collective_time each =
        time_of(operation, size, {.ranks = run.nodes}, {.scale_out = link});
    step += count * each.total();
    sent += count * each.scale_out_traffic;
  };
  add(coupling.reductions, collective::all_reduce, coupling.reduction_size);
  add(coupling.transposes, collective::all_to_all, coupling.transpose_size * share);
  run.communication = step * coupling.steps;
  run.traffic = sent * coupling.steps * run.nodes;
}

/// A burst runs as fast as the file system and the nodes' links allow. A file system of unknown
/// speed is taken to meet the need.
constexpr duration burst_time(const output_bursts& output, std::int64_t nodes,
                              const platform& machine) {
  const duration stored =
      machine.storage_write ? output.size / *machine.storage_write : output.within;
  const std::optional<bandwidth> links = times_known(nodes, machine.node.storage_bandwidth);
  return links ? (std::max)(stored, output.size / *links) : stored;
}

constexpr case_run run_on(std::int64_t nodes, const simulation_case& work,
                          const platform& machine) {
  case_run run{.nodes = nodes, .compute = run_time_of(work.scaling, nodes) / work.node_speed};
  add_coupling(run, work, machine);
  if (work.output.blocking && work.output.size > 0_B) {
    run.output = work.output.count * burst_time(work.output, nodes, machine);
  }
  run.in_time = !work.turnaround || run.time() <= *work.turnaround * (1 + rounding_tolerance);
  run.efficiency = fraction{work.scaling.one_node * problem_size(work.scaling, nodes) /
                            (work.node_speed * run.time() * nodes)};
  return run;
}

/// Time need not fall steadily with nodes, so this walks up in steps of 3 % before it bisects.
constexpr case_run first_in_time(std::int64_t least, const simulation_case& work,
                                 const platform& machine) {
  case_run fastest = run_on(least, work, machine);
  for (std::int64_t slow = least; !fastest.in_time && slow < max_case_nodes;) {
    const std::int64_t next = slow + 1 + slow / 32;
    const case_run run = run_on(next, work, machine);
    if (run.in_time) {
      const auto enough = [&](std::int64_t n) {
        return n >= next || run_on(n, work, machine).in_time;
      };
      return run_on(least_count_where(enough, slow + 1), work, machine);
    }
    // Ever more nodes for ever less are no use: they must save 0.1 %.
    if (run.time() < fastest.time() * 0.999) fastest = run;
    slow = next;
  }
  return fastest;
}

}  // namespace detail

/// The nodes that a case takes, and its time on them. It may take more than the platform has.
[[nodiscard]] constexpr case_run case_run_of(const simulation_case& work, const platform& machine) {
  detail::check(work);
  detail::check(machine.node);
  detail::require(machine.oversubscription >= 1, "platform.oversubscription",
                  machine.oversubscription, "1 or more");
  detail::require_positive("platform.storage_write", machine.storage_write);
  const bool grows = work.scaling.law == speedup_law::gustafson;
  if (grows) detail::require_known("simulation.nodes, which sets the problem's size,", work.nodes);
  const std::int64_t for_memory = detail::nodes_for_memory(work, machine.node);
  case_run run = work.nodes ? detail::run_on(*work.nodes, work, machine)
                            : detail::first_in_time(for_memory, work, machine);
  run.nodes_for_memory = grows ? for_memory * run.nodes : for_memory;
  run.fits_memory = run.nodes >= run.nodes_for_memory;
  if (!work.nodes) {
    run.sized_by = run.nodes > for_memory ? case_sized_by::turnaround : case_sized_by::memory;
  }
  return run;
}

}  // namespace plenum
