#pragma once

// Fat trees of two and three tiers, plain or rail-optimized: Al-Fares et al., "A Scalable,
// Commodity Data Center Network Architecture" (2008), and NVIDIA's DGX SuperPOD reference
// architecture (RA-11333-001). docs/fabric.md gives the rules in words.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/math/rounding.hpp"

namespace plenum {

/// A topology, before any switch is chosen.
struct fat_tree {
  std::int64_t nodes = 0;
  std::int64_t radix = 0;            ///< Ports on a switch, at the speed of the links.
  std::int64_t rails = 1;            ///< Leaves that each node is cabled to, in each plane.
  std::int64_t planes = 1;           ///< Separate copies of the tree. Every NIC has a link to each.
  std::int64_t nics_per_rail = 1;    ///< Of each node. They stay together on one leaf.
  double oversubscription = 1;       ///< A leaf's downlinks over its uplinks, at most.
  double core_oversubscription = 1;  ///< The same for a spine, when there is a core above it.
  std::optional<std::int64_t> nodes_per_unit{};  ///< That share leaves; by default, all that fit.
  std::int64_t min_tiers = 1;                    ///< More leave room to grow without recabling.
};

/// The switches and links of a fat tree, over all its planes.
struct fat_tree_layout {
  std::int64_t tiers = 0;
  std::int64_t leaves = 0;
  std::int64_t spines = 0;
  std::int64_t cores = 0;
  std::int64_t node_links = 0;  ///< From nodes to leaves: the endpoints.
  std::int64_t leaf_links = 0;  ///< From leaves to spines.
  std::int64_t core_links = 0;  ///< From spines to cores.

  std::int64_t nodes = 0;       ///< Connected. Fewer than asked if three tiers cannot reach all.
  std::int64_t node_slots = 0;  ///< Nodes that it has ports for, with no other switch or uplink.
  std::int64_t pod_nodes = 0;   ///< Nodes that reach each other on a rail within two tiers.
  std::int64_t most_nodes = 0;  ///< With this many tiers. One more node forces another tier.
  double oversubscription = 1;  ///< As built, at the leaves.
  double core_oversubscription = 1;  ///< As built, at the spines.

  /// Of all tiers.
  [[nodiscard]] constexpr std::int64_t switches() const { return leaves + spines + cores; }

  /// Of all tiers. A split port's links share a cable, so cables may be fewer.
  [[nodiscard]] constexpr std::int64_t links() const {
    return node_links + leaf_links + core_links;
  }

  /// The links of the thinnest tier: what all nodes together can send across the top.
  [[nodiscard]] constexpr std::int64_t narrowest_links() const {
    return (std::min)(
        {node_links, tiers > 1 ? leaf_links : node_links, tiers > 2 ? core_links : node_links});
  }
};

namespace detail {

/// Bounds, far above any real network, that keep every product within 64 bits.
constexpr void check(const fat_tree& tree) {
  const auto within = [](const char* field, auto value) {
    require(value >= 1 && value <= 1024, field, value, "from 1 to 1024");
  };
  require_positive("fabric.nodes", tree.nodes);
  require(tree.radix >= 2 && tree.radix <= 16'384, "fabric.radix", tree.radix, "from 2 to 16384");
  within("fabric.rails", tree.rails);
  within("fabric.planes", tree.planes);
  within("fabric.nics_per_rail", tree.nics_per_rail);
  within("fabric.oversubscription", tree.oversubscription);
  within("fabric.core_oversubscription", tree.core_oversubscription);
  require_positive("fabric.nodes_per_unit", tree.nodes_per_unit);
  require(tree.min_tiers >= 1 && tree.min_tiers <= 3, "fabric.min_tiers", tree.min_tiers,
          "1, 2 or 3");
}

/// A ratio such as 3:1, which needs no rounding; zero for any other.
constexpr std::int64_t whole_ratio(double ratio) {
  const auto whole = static_cast<std::int64_t>(ratio);
  return static_cast<double>(whole) == ratio ? whole : 0;
}

/// The most ports that may face down, if the rest face up at this ratio.
constexpr std::int64_t downlinks_of(std::int64_t radix, double ratio) {
  if (const std::int64_t whole = whole_ratio(ratio); whole > 0) return radix * whole / (whole + 1);
  return floor_count(static_cast<double>(radix) * ratio / (1 + ratio));
}

constexpr std::int64_t uplinks_for(std::int64_t downlinks, double ratio) {
  if (const std::int64_t whole = whole_ratio(ratio); whole > 0) return divide_up(downlinks, whole);
  return ceil_count(static_cast<double>(downlinks) / ratio);
}

constexpr double ratio_of(std::int64_t a, std::int64_t b) {
  return static_cast<double>(a) / static_cast<double>(b);
}

/// A scalable unit: the nodes under one leaf of each rail, and that leaf's uplinks.
struct scalable_unit {
  std::int64_t nodes = 0;
  std::int64_t uplinks = 0;
};

constexpr scalable_unit unit_of(const fat_tree& tree) {
  const std::int64_t fit = downlinks_of(tree.radix, tree.oversubscription) / tree.nics_per_rail;
  require(fit > 0, "fabric.nics_per_rail", tree.nics_per_rail, "within a leaf's downlinks");
  const std::int64_t nodes = tree.nodes_per_unit.value_or(fit);
  require(nodes <= fit, "fabric.nodes_per_unit", nodes, "within a leaf's downlinks");
  return {nodes, uplinks_for(nodes * tree.nics_per_rail, tree.oversubscription)};
}

/// The fewest spines, with `ports` each, over which every leaf spreads its uplinks evenly. Unequal
/// trunks would make some paths thinner than others. For `leaves` up to `ports`.
constexpr std::int64_t spines_for(std::int64_t leaves, std::int64_t uplinks, std::int64_t ports) {
  std::int64_t trunk = (std::min)(ports / leaves, uplinks);
  while (uplinks % trunk != 0) --trunk;
  return uplinks / trunk;
}

/// One plane on one switch.
constexpr fat_tree_layout one_tier(std::int64_t slots) {
  return {.tiers = 1, .leaves = 1, .node_slots = slots, .pod_nodes = slots, .most_nodes = slots};
}

/// One plane, in which every spine reaches every leaf.
constexpr fat_tree_layout two_tiers(const fat_tree& tree, scalable_unit unit, std::int64_t units) {
  const std::int64_t leaves = units * tree.rails;
  return {.tiers = 2,
          .leaves = leaves,
          .spines = spines_for(leaves, unit.uplinks, tree.radix),
          .leaf_links = leaves * unit.uplinks,
          .node_slots = units * unit.nodes,
          .pod_nodes = units * unit.nodes,
          .most_nodes = tree.radix / tree.rails * unit.nodes,
          .oversubscription = ratio_of(unit.nodes * tree.nics_per_rail, unit.uplinks)};
}

/// One plane, in which a group of spines serves the leaves of one rail in one pod, and every core
/// reaches every group.
constexpr fat_tree_layout three_tiers(const fat_tree& tree, scalable_unit unit,
                                      std::int64_t wanted) {
  require(tree.rails <= tree.radix, "fabric.rails", tree.rails, "at most the radix");
  const std::int64_t pod_units = downlinks_of(tree.radix, tree.core_oversubscription);
  const std::int64_t unit_ceiling = tree.radix / tree.rails * pod_units;
  const std::int64_t units = (std::min)(wanted, unit_ceiling);
  const std::int64_t in_a_pod = (std::min)(units, pod_units);
  // All groups are alike, so that each core is cabled to each of them in the same way.
  const std::int64_t in_a_group = spines_for(in_a_pod, unit.uplinks, pod_units);
  const std::int64_t trunk = unit.uplinks / in_a_group;
  const auto uplinks_of_group = [&](std::int64_t leaves) {
    return in_a_group * uplinks_for(leaves * trunk, tree.core_oversubscription);
  };
  const std::int64_t core_links = tree.rails * (units / in_a_pod * uplinks_of_group(in_a_pod) +
                                                uplinks_of_group(units % in_a_pod));
  const std::int64_t leaf_links = units * tree.rails * unit.uplinks;
  return {.tiers = 3,
          .leaves = units * tree.rails,
          .spines = divide_up(units, in_a_pod) * tree.rails * in_a_group,
          .cores = divide_up(core_links, tree.radix),
          .leaf_links = leaf_links,
          .core_links = core_links,
          .node_slots = units * unit.nodes,
          .pod_nodes = in_a_pod * unit.nodes,
          .most_nodes = unit_ceiling * unit.nodes,
          .oversubscription = ratio_of(unit.nodes * tree.nics_per_rail, unit.uplinks),
          .core_oversubscription = ratio_of(leaf_links, core_links)};
}

constexpr fat_tree_layout plane_of(const fat_tree& tree) {
  const std::int64_t on_one_switch = tree.radix / (tree.rails * tree.nics_per_rail);
  if (tree.min_tiers == 1 && tree.nodes <= on_one_switch) return one_tier(on_one_switch);
  const scalable_unit unit = unit_of(tree);
  const std::int64_t units = divide_up(tree.nodes, unit.nodes);
  if (tree.min_tiers <= 2 && units <= tree.radix / tree.rails) return two_tiers(tree, unit, units);
  return three_tiers(tree, unit, units);
}

}  // namespace detail

/// Lays out a tree with the fewest tiers that reach its nodes. A part-filled unit still gets all
/// its leaves and uplinks.
[[nodiscard]] constexpr fat_tree_layout layout_of(const fat_tree& tree) {
  detail::check(tree);
  fat_tree_layout all = detail::plane_of(tree);
  all.nodes = (std::min)(tree.nodes, all.node_slots);
  all.node_links = all.nodes * tree.rails * tree.nics_per_rail * tree.planes;
  all.leaves *= tree.planes;
  all.spines *= tree.planes;
  all.cores *= tree.planes;
  all.leaf_links *= tree.planes;
  all.core_links *= tree.planes;
  return all;
}

}  // namespace plenum
