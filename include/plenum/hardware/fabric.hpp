#pragma once

// A fabric and its bill of materials.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/capacity/kinds.hpp"
#include "plenum/hardware/chassis.hpp"
#include "plenum/hardware/fat_tree.hpp"
#include "plenum/hardware/network_switch.hpp"
#include "plenum/hardware/pool.hpp"

namespace plenum {

/// The network between nodes: a `fat_tree` of one model of switch, built for so many nodes.
struct fabric {
  network_switch switch_model{};
  std::int64_t nodes = 0;  ///< That it is built for. A pool that outgrows its ports fails.
  std::int64_t rails = 1;
  std::int64_t planes = 1;
  std::int64_t nics_per_rail = 1;
  double oversubscription = 1;
  double core_oversubscription = 1;
  std::optional<std::int64_t> nodes_per_unit{};
  std::int64_t min_tiers = 1;
  std::optional<bandwidth> link_speed{};   ///< By default, a port's. Ports split into slower links.
  std::optional<bandwidth> north_south{};  ///< Of the cluster's links to the world outside.
  bool copper_to_nodes = false;            ///< Leaves are near enough to need no optics downwards.
  std::optional<plenum::power>
      optic_power{};                    ///< Of a transceiver, if the switch's most is unknown.
  std::int64_t switches_per_rack = 16;  ///< An assumption.
  label name{};

  /// Its shape, with each port split into as many links as it can carry.
  [[nodiscard]] constexpr fat_tree topology() const;

  /// East-west and north-south bandwidth, and a port for each NIC.
  [[nodiscard]] constexpr auto provides() const;
  /// Power, cooling and racks of its own for the switches.
  [[nodiscard]] constexpr facility_needs needs() const;
  /// Sets the oversubscription that a node sees, and the size of a pod.
  constexpr void equip(platform& machine) const;
  /// A pool's NICs take ports. It needs them only here, so that "can this hall take these nodes?"
  /// is not unchecked for want of a fabric.
  [[nodiscard]] static constexpr auto connection_needs(const platform& machine) {
    return kind::fabric_ports(machine.nodes.value_or(0) * machine.node.nics * 1_port);
  }
};

/// What a fabric is made of, and what it delivers.
struct fabric_bill {
  fat_tree_layout layout{};
  std::int64_t node_cables = 0;  ///< The links of a split port share one cable.
  std::int64_t leaf_cables = 0;
  std::int64_t core_cables = 0;
  std::int64_t switch_optics = 0;  ///< Transceivers in switches.
  std::int64_t node_optics = 0;    ///< Transceivers in NICs, whose power the node counts.
  bandwidth east_west{};           ///< What all nodes can send at once, if all crosses the top.
  bandwidth bisection{};           ///< From one half of the nodes to the other, in one direction.
  std::optional<plenum::power> power{};  ///< Of the switches, with their optics.

  /// Of all tiers.
  [[nodiscard]] constexpr std::int64_t cables() const {
    return node_cables + leaf_cables + core_cables;
  }

  /// Transceivers, in switches and NICs together.
  [[nodiscard]] constexpr std::int64_t optics() const { return switch_optics + node_optics; }
};

namespace detail {

constexpr bandwidth link_speed_of(const fabric& network) {
  return network.link_speed.value_or(network.switch_model.port_speed);
}

constexpr std::int64_t links_per_port(const fabric& network) {
  if (!network.link_speed) return 1;
  const double split = network.switch_model.port_speed / *network.link_speed;
  require(split >= 1 && split < 17, "fabric.link_speed", *network.link_speed,
          "at most the switch's port speed, and at least a sixteenth of it");
  return floor_count(split);
}

/// The draw rises in step with the share of cages that hold optics, from the typical figure to the
/// most.
constexpr std::optional<power> switch_power_of(const fabric& network, std::int64_t switches,
                                               std::int64_t optics) {
  const network_switch& model = network.switch_model;
  if (!model.typical_power) return times_known(switches, model.power);
  std::optional<power> each = network.optic_power;
  if (model.power) {
    each = std::optional{(*model.power - *model.typical_power) /
                         divide_up(model.ports, model.ports_per_cage)};
  }
  if (!each && optics > 0) return std::nullopt;
  return switches * *model.typical_power + optics * each.value_or(power{});
}

}  // namespace detail

constexpr fat_tree fabric::topology() const {
  detail::check(switch_model);
  return {.nodes = nodes,
          .radix = switch_model.ports * detail::links_per_port(*this),
          .rails = rails,
          .planes = planes,
          .nics_per_rail = nics_per_rail,
          .oversubscription = oversubscription,
          .core_oversubscription = core_oversubscription,
          .nodes_per_unit = nodes_per_unit,
          .min_tiers = min_tiers};
}

/// The bill of materials. Every link between switches is optical.
[[nodiscard]] constexpr fabric_bill fabric_bill_of(const fabric& network) {
  detail::require_non_negative("fabric.north_south", network.north_south);
  detail::require_non_negative("fabric.optic_power", network.optic_power);
  detail::require_positive("fabric.switches_per_rack", network.switches_per_rack);
  fabric_bill bill{.layout = layout_of(network.topology())};
  const std::int64_t split = detail::links_per_port(network);
  bill.node_cables = detail::divide_up(bill.layout.node_links, split);
  bill.leaf_cables = detail::divide_up(bill.layout.leaf_links, split);
  bill.core_cables = detail::divide_up(bill.layout.core_links, split);
  if (!network.copper_to_nodes) bill.node_optics = bill.node_cables;
  bill.switch_optics =
      detail::divide_up(bill.node_optics + 2 * (bill.leaf_cables + bill.core_cables),
                        network.switch_model.ports_per_cage);
  bill.east_west = bill.layout.narrowest_links() * detail::link_speed_of(network);
  bill.bisection = bill.east_west / 2;
  bill.power = detail::switch_power_of(network, bill.layout.switches(), bill.switch_optics);
  return bill;
}

namespace detail {

/// A fabric as a resource, with its bill worked out once.
struct billed_fabric {
  const fabric& network;
  fabric_bill bill = fabric_bill_of(network);

  [[nodiscard]] constexpr auto provides() const {
    const std::int64_t nics = bill.layout.node_slots * network.rails * network.nics_per_rail;
    return slots::gather(kind::east_west(bill.east_west), kind::north_south(network.north_south),
                         kind::fabric_ports(nics * 1_port));
  }

  /// The hall's totals count the optics that are fitted; a rack must feed its fullest switches.
  [[nodiscard]] constexpr facility_needs needs() const {
    const network_switch& model = network.switch_model;
    const std::int64_t switches = bill.layout.switches();
    const std::optional<power> mean = times_known(1.0 / static_cast<double>(switches), bill.power);
    const chassis box{.power = model.power ? model.power : mean,
                      .weight = model.weight,
                      .rack_units = model.rack_units,
                      .planned_power = mean};
    return needs_of_racked(box, switches, network.switches_per_rack, cabinet{});
  }

  [[nodiscard]] static constexpr auto connection_needs(const platform& machine) {
    return fabric::connection_needs(machine);
  }

  /// Links that are slower or fewer than a node's NICs count as oversubscription too.
  constexpr void equip(platform& machine) const {
    const fat_tree_layout& layout = bill.layout;
    const node& server = machine.node;
    const bandwidth cabled =
        network.rails * network.nics_per_rail * network.planes * link_speed_of(network);
    const bandwidth nics = server.nics * server.nic_speed.value_or(bandwidth{});
    const bool spans_pods = machine.nodes.value_or(layout.nodes) > layout.pod_nodes;
    const double tree = layout.oversubscription * (spans_pods ? layout.core_oversubscription : 1);
    machine.oversubscription = (std::max)(1.0, tree * (nics / cabled));
    if (layout.tiers == 3) machine.pod_gpus = std::optional{layout.pod_nodes * server.gpus};
  }
};

template <>
struct worked_out<fabric> {
  static constexpr billed_fabric of(const fabric& network) { return {network}; }
};

}  // namespace detail

constexpr auto fabric::provides() const { return detail::billed_fabric{*this}.provides(); }
constexpr facility_needs fabric::needs() const { return detail::billed_fabric{*this}.needs(); }
constexpr void fabric::equip(platform& machine) const {
  detail::billed_fabric{*this}.equip(machine);
}

/// A rail-optimized fabric of just the size for a pool: a rail for each NIC of a host, and links at
/// the speed of the NICs, or of the switch if that is less.
[[nodiscard]] constexpr fabric fabric_for(const pool& cluster, const network_switch& model,
                                          double oversubscription = 1) {
  const node& server = cluster.node;
  detail::check(server);
  detail::require_positive("node.nics", server.nics);
  const std::int64_t rails = detail::divide_up(server.nics, server.hosts);
  const bool splits = server.nic_speed && *server.nic_speed < model.port_speed;
  return {.switch_model = model,
          .nodes = cluster.nodes,
          .rails = rails,
          .nics_per_rail = detail::divide_up(server.nics, rails),
          .oversubscription = oversubscription,
          .link_speed = splits ? server.nic_speed : std::nullopt};
}

}  // namespace plenum
