#include "plenum/workloads/reserve.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include <rapidcheck.h>

#include "support/checks.hpp"

namespace reserve_test {

using namespace plenum;
using namespace plenum::literals;

constexpr replica_packing two_a_node{.gpus_per_replica = 4, .gpus_per_node = 8};

// 10 for the load, 12 in a spike, 2 more in a rollout, and a node's 2.
constexpr fleet usual = fleet_of(10, two_a_node);
static_assert(usual.for_load == 10 && usual.for_spikes == 2 && usual.for_rollouts == 2);
static_assert(usual.for_failover == 2 && usual.gpus == 64 && usual.nodes == 8);

// Three zones need half as much again; two need twice as much.
static_assert(fleet_of(12, two_a_node, {.spike = 0_pct, .rollout = 0_pct, .zones = 3}).nodes == 9);
static_assert(fleet_of(12, two_a_node, {.spike = 0_pct, .rollout = 0_pct, .zones = 2}).nodes == 12);

// One small replica needs a twin on another node, not a whole node of them.
constexpr fleet small = fleet_of(0.5, {.gpus_per_node = 8}, {.rollout = 0_pct});
static_assert(small.replicas == 2 && small.nodes == 2);

static_assert(fleet_of(3, {.gpus_per_replica = 12, .gpus_per_node = 8}, no_reserve).nodes == 6);
static_assert(fleet_of(9, {.gpus_per_replica = 0, .replicas_per_node = 4}, no_reserve).nodes == 3);
static_assert(fleet_of(0, two_a_node).nodes == 0);

constexpr estimate_range<fleet> range =
    fleet_range_of({.low = 5, .expected = 10, .high = 20}, two_a_node);
static_assert(range.low.nodes == 5 && range.expected.nodes == 8 && range.high.nodes == 15);

/// Places the replicas one by one, and takes away the fullest nodes or zones.
std::int64_t left_after_loss(std::int64_t replicas, std::int64_t nodes,
                             const reserve_policy& policy) {
  std::vector<std::int64_t> on_node(static_cast<std::size_t>(nodes));
  std::vector<std::int64_t> in_zone(static_cast<std::size_t>(policy.zones));
  for (std::size_t i = 0; i < static_cast<std::size_t>(replicas); ++i) {
    ++on_node[i % on_node.size()];
    ++in_zone[i % on_node.size() % in_zone.size()];
  }
  const auto without_fullest = [](std::vector<std::int64_t> counts, std::int64_t lost) {
    std::ranges::sort(counts, std::greater{});
    return std::accumulate(counts.begin() + std::min(lost, std::ssize(counts)), counts.end(),
                           std::int64_t{0});
  };
  return std::min(without_fullest(on_node, policy.lost_nodes),
                  without_fullest(in_zone, policy.lost_zones.value_or(0)));
}

TEST_CASE("a fleet holds after its worst loss, and no smaller one does") {
  CHECK(rc::check([] {
    const std::int64_t zones = *rc::gen::inRange(1, 6);
    const reserve_policy policy{.spike = fraction{*rc::gen::inRange(0, 100) / 100.0},
                                .lost_nodes = *rc::gen::inRange(0, 4),
                                .zones = zones,
                                .lost_zones = *rc::gen::inRange<std::int64_t>(0, zones)};
    const std::int64_t gpus = *rc::gen::inRange(1, 9);
    const fleet plan = fleet_of(*rc::gen::inRange(1, 600) / 10.0,
                                {.gpus_per_replica = gpus, .gpus_per_node = 8}, policy);
    const std::int64_t needed = plan.for_load + plan.for_spikes + plan.for_rollouts;
    RC_ASSERT(plan.replicas == needed + plan.for_failover);
    RC_ASSERT(plan.replicas <= plan.nodes * (8 / gpus));
    RC_ASSERT(left_after_loss(plan.replicas, plan.nodes, policy) >= needed);
    RC_ASSERT(left_after_loss(plan.replicas - 1, plan.nodes, policy) < needed);
    if (const std::int64_t fewer = plan.nodes - 1; fewer > 0) {
      RC_ASSERT(left_after_loss(fewer * (8 / gpus), fewer, policy) < needed);
    }
  }));
}

TEST_CASE("a reserve that cannot be kept is refused by name") {
  CHECK_REFUSED("reserve.lost_zones is 1", fleet_of(1, two_a_node, {.lost_zones = 1}));
  CHECK_REFUSED("reserve.spike is -5 %", fleet_of(1, two_a_node, {.spike = -5_pct}));
  CHECK_REFUSED("gpus_per_node is 0", fleet_of(1, {}));
  CHECK_REFUSED("replicas_per_node is unknown", fleet_of(1, {.gpus_per_replica = 0}));
  CHECK_REFUSED("between low and high",
                fleet_range_of({.low = 2, .expected = 1, .high = 3}, two_a_node));
}

}  // namespace reserve_test
