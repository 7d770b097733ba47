#pragma once

// From the replicas that a load needs to the GPUs and nodes that keep serving it.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/math/detail/roots.hpp"
#include "plenum/math/estimate_range.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// What a service must ride out: a spike, a rollout and one loss, all at once. The loss is the
/// nodes or the zones, whichever is worse. The defaults are assumptions.
struct reserve_policy {
  fraction spike = 20_pct;    ///< Load above the plan, before more replicas can start.
  fraction rollout = 10_pct;  ///< Replicas that are starting or draining, over those that serve.
  std::int64_t lost_nodes = 1;
  std::int64_t zones = 1;                    ///< Failure zones that the nodes are spread over.
  std::optional<std::int64_t> lost_zones{};  ///< By default one, if there are several.
};

/// The load alone.
inline constexpr reserve_policy no_reserve{.spike = 0_pct, .rollout = 0_pct, .lost_nodes = 0};

/// How replicas sit on nodes. One that is larger than a node takes whole nodes, in one zone.
struct replica_packing {
  std::int64_t gpus_per_replica = 1;  ///< May be 0, if `replicas_per_node` is given.
  std::int64_t gpus_per_node = 0;
  std::optional<std::int64_t> replicas_per_node{};  ///< The most that cores or memory allow.
};

/// A service's replicas, spread evenly over the fewest nodes. The four terms add up to `replicas`.
struct fleet {
  std::int64_t for_load = 0;
  std::int64_t for_spikes = 0;
  std::int64_t for_rollouts = 0;
  std::int64_t for_failover = 0;
  std::int64_t replicas = 0;
  std::int64_t gpus = 0;  ///< That the replicas hold. The nodes may have more.
  std::int64_t nodes = 0;
};

namespace detail {

constexpr std::int64_t lost_zones_of(const reserve_policy& policy) {
  return policy.lost_zones.value_or(policy.zones > 1 ? 1 : 0);
}

constexpr void check(const reserve_policy& policy) {
  require_non_negative("reserve.spike", policy.spike);
  require_share("reserve.rollout", policy.rollout);
  require(policy.lost_nodes >= 0 && policy.lost_nodes <= 1'000'000, "reserve.lost_nodes",
          policy.lost_nodes, "from 0 to 1,000,000");
  require_positive("reserve.zones", policy.zones);
  const std::int64_t lost = lost_zones_of(policy);
  require(lost >= 0 && lost < policy.zones, "reserve.lost_zones", lost,
          "zero or more, and fewer than the zones");
}

/// The replicas on a host: a node, or the nodes of one large replica.
constexpr std::int64_t replicas_per_host(const replica_packing& packing) {
  require_non_negative("gpus_per_replica", packing.gpus_per_replica);
  require_positive("replicas_per_node", packing.replicas_per_node);
  if (packing.gpus_per_replica == 0) {
    return require_known("replicas_per_node", packing.replicas_per_node);
  }
  require_positive("gpus_per_node", packing.gpus_per_node);
  const auto by_gpus = std::max<std::int64_t>(1, packing.gpus_per_node / packing.gpus_per_replica);
  return (std::min)(by_gpus, packing.replicas_per_node.value_or(by_gpus));
}

/// The items in the fullest `chosen` of some bins that they are dealt to in turn.
constexpr std::int64_t in_fullest(std::int64_t items, std::int64_t bins, std::int64_t chosen) {
  return (std::min)(items, items / bins * chosen + (std::min)(items % bins, chosen));
}

/// The replicas left after the worst loss, with replicas dealt to hosts, and hosts to zones.
constexpr std::int64_t survivors(std::int64_t replicas, std::int64_t hosts,
                                 const reserve_policy& policy) {
  const auto in_lost_zones = [&](std::int64_t count) {
    return in_fullest(count, policy.zones, lost_zones_of(policy));
  };
  return replicas -
         (std::max)(in_fullest(replicas, hosts, policy.lost_nodes),
                    replicas / hosts * in_lost_zones(hosts) + in_lost_zones(replicas % hosts));
}

}  // namespace detail

/// The fewest nodes, and on them the fewest replicas, that keep a policy. `replicas` is what the
/// load needs; pass it unrounded, and the slack in the last replica counts towards the spike.
[[nodiscard]] constexpr fleet fleet_of(double replicas, const replica_packing& packing,
                                       const reserve_policy& policy = {}) {
  detail::require(replicas >= 0 && replicas <= 1e12, "the number of replicas", replicas,
                  "from 0 to 1e12");
  detail::check(policy);
  const std::int64_t per_host = detail::replicas_per_host(packing);
  if (replicas == 0) return {};

  const std::int64_t for_load = ceil_count(replicas);
  const std::int64_t serving = ceil_count(replicas * (1 + policy.spike));
  const std::int64_t needed = serving + ceil_count(static_cast<double>(serving) * policy.rollout);
  const std::int64_t hosts = detail::least_count_where(
      [&](std::int64_t n) { return detail::survivors(n * per_host, n, policy) >= needed; },
      detail::divide_up(needed, per_host));
  const std::int64_t all = detail::least_count_where(
      [&](std::int64_t n) { return detail::survivors(n, hosts, policy) >= needed; }, needed);
  const std::int64_t nodes_per_host =
      packing.gpus_per_replica == 0
          ? 1
          : detail::divide_up(packing.gpus_per_replica, packing.gpus_per_node);
  return {.for_load = for_load,
          .for_spikes = serving - for_load,
          .for_rollouts = needed - serving,
          .for_failover = all - needed,
          .replicas = all,
          .gpus = all * packing.gpus_per_replica,
          .nodes = hosts * nodes_per_host};
}

/// A fleet for the low, expected and high estimate of the replicas. Each holds the whole reserve.
[[nodiscard]] constexpr estimate_range<fleet> fleet_range_of(const estimate_range<double>& replicas,
                                                             const replica_packing& packing,
                                                             const reserve_policy& policy = {}) {
  detail::require(replicas.low <= replicas.expected && replicas.expected <= replicas.high,
                  "replicas.expected", replicas.expected, "between low and high");
  return {.low = fleet_of(replicas.low, packing, policy),
          .expected = fleet_of(replicas.expected, packing, policy),
          .high = fleet_of(replicas.high, packing, policy)};
}

}  // namespace plenum
