// A check for CI: does a rack design fit its power budget? It ends with 1 unless the design that is
// to be built fits, and shows why two alternatives do not.

#include <fmt/format.h>

#include <plenum/capacity/format.hpp>
#include <plenum/catalog/systems.hpp>
#include <plenum/facility/data_hall.hpp>
#include <plenum/facility/most_nodes.hpp>

namespace {

using namespace plenum;

// Each circuit carries 415 V x 32 A x sqrt(3) x 0.95 = 21.85 kW, and one of the three is a spare.
constexpr rack_feed feed{
    .circuit = {.phases = 3, .volts = 415_V, .breaker = 32_A, .derating = 100_pct},
    .units = 3,
    .redundancy = redundancy::n_plus_1};
constexpr data_hall hall{.power = 400_kW,
                         .cooling = 450_kW,
                         .racks = 20,
                         .existing = {.power = 50_kW, .racks = 5},
                         .feed = feed,
                         .rack_air_cooling = 55_kW,
                         .airflow = 80'000_cfm,
                         .inlet_temperature = 24_degC,
                         .rack_units = 48_U,
                         .rack_weight = 1'300_kg};

constexpr pool design{
    .node = catalog::dgx_h100, .nodes = 32, .nodes_per_rack = 4, .name = "design"};
constexpr pool denser{
    .node = catalog::dgx_h100, .nodes = 32, .nodes_per_rack = 5, .name = "denser"};
constexpr pool newer{.node = catalog::dgx_b200, .nodes = 27, .nodes_per_rack = 3, .name = "newer"};

// The same check can stop the build instead.
static_assert(assess(design, hall).outcome() == outcome::fits);

outcome check(const pool& servers) {
  const auto result = assess(servers, hall);
  fmt::print("{}: {} x {} in {} racks {}\n", servers.name, servers.nodes, servers.node.name,
             servers.racks(), result.outcome());
  const auto rack = result[kind::rack_power];
  fmt::print("  a rack draws {} of {}, which leaves {}\n", rack.demand, *rack.supply,
             *rack.headroom);
  for (const limit& each : result.ranked()) {
    if (each.outcome() != outcome::fits) fmt::print("  {}\n", each);
  }
  return result.outcome();
}

}  // namespace

int main() {
  const outcome verdict = check(design);
  check(denser);
  check(newer);

  const node_ceiling most = most_nodes_of(design, hall);
  fmt::print("the hall takes {} nodes; with one more, {}\n", *most.nodes, *most.limited_by);
  return verdict == outcome::fits ? 0 : 1;
}
