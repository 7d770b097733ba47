#pragma once

// The inverse of `assess`: how many nodes fit, and why not one more.

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>

#include "plenum/capacity/assess.hpp"
#include "plenum/facility/data_hall.hpp"
#include "plenum/hardware/pool.hpp"
#include "plenum/math/detail/roots.hpp"

namespace plenum {

/// The largest count at which no limit fails.
struct node_ceiling {
  std::optional<std::int64_t> nodes{};  ///< Absent if no limit that was checked bounds the count.
  std::optional<limit> limited_by{};    ///< The tightest limit with one node more.
  /// At `nodes`, or at one node if none fits. If unchecked, the true count could be lower.
  plenum::outcome outcome = outcome::unchecked;
  std::optional<std::int64_t>
      nodes_per_rack{};  ///< The density that reaches it, if one was chosen.
};

namespace detail {

/// More nodes than any site holds.
inline constexpr std::int64_t countless_nodes = std::int64_t{1} << 24;

}  // namespace detail

/// For a design whose fabric or storage grows with it: `assess_at(nodes)` gives its assessment, and
/// its needs must not fall as nodes are added. It is called with counts up to twice the answer.
template <std::invocable<std::int64_t> Assess>
[[nodiscard]] constexpr node_ceiling most_nodes_of(Assess assess_at) {
  const auto too_many = [&](std::int64_t count) {
    return count > detail::countless_nodes || assess_at(count).outcome() == outcome::fails;
  };
  const std::int64_t nodes = detail::least_count_where(too_many, 1) - 1;
  if (nodes == detail::countless_nodes) return {};
  return {.nodes = nodes,
          .limited_by = assess_at(nodes + 1).bottleneck(),
          .outcome = nodes > 0 ? assess_at(nodes).outcome() : outcome::fails};
}

/// The most nodes like those of `design` that a hall, and any other resources, can take. The pool's
/// `nodes` is ignored, and its `nodes_per_rack` is a maximum: racks are thinned out if they must
/// be.
template <resource... R>
[[nodiscard]] constexpr node_ceiling most_nodes_of(pool design, const R&... site) {
  const auto assess_at = [&](std::int64_t nodes) {
    design.nodes = nodes;
    return assess(design, site...);
  };
  detail::require_positive("pool.nodes_per_rack", design.nodes_per_rack);
  const auto too_dense = [&](std::int64_t nodes) {
    if (nodes > (std::min)(design.nodes_per_rack, detail::countless_nodes)) return true;
    const auto one_rack = assess_at(nodes);
    return std::any_of(one_rack.limits.begin(), one_rack.limits.end(), [](const limit& each) {
      return each.kind->rule != kind_rule::total && each.outcome() == outcome::fails;
    });
  };
  const std::int64_t densest = detail::least_count_where(too_dense, 1) - 1;

  // Thinner racks can only help by bringing more rear doors, which relieve the room's air.
  const std::int64_t first = std::max<std::int64_t>(densest, 1);
  const std::int64_t last = design.cabinet.rear_door > power{} ? 1 : first;
  node_ceiling best;
  for (std::int64_t density = first; density >= last; --density) {
    design.nodes_per_rack = density;
    node_ceiling found = most_nodes_of(assess_at);
    found.nodes_per_rack = std::optional{density};
    if (!found.nodes) return found;
    if (found.nodes > best.nodes) best = found;
  }
  return best;
}

}  // namespace plenum
