// A million designs, each assessed in full and costed, and their Pareto front. Prices are
// synthetic.

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <tuple>

#include <benchmark/benchmark.h>
#include <range/v3/view/cartesian_product.hpp>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/transform.hpp>

#include "plenum/capacity/assess.hpp"
#include "plenum/catalog/switches.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/cost/ownership.hpp"
#include "plenum/facility/data_hall.hpp"
#include "plenum/hardware/fabric.hpp"
#include "plenum/hardware/storage.hpp"
#include "plenum/planning/pareto.hpp"
#include "plenum/workloads/batch.hpp"

namespace sweep_benchmark {

using namespace plenum;

struct server_offer {
  node server;
  money price;
  double speed;  ///< Against an H100.
};

constexpr std::array offers{server_offer{catalog::dgx_a100, 150'000_usd, 0.4},
                            server_offer{catalog::dgx_h100, 280'000_usd, 1},
                            server_offer{catalog::dgx_h200, 320'000_usd, 1.2},
                            server_offer{catalog::dgx_b200, 480'000_usd, 2.2}};

constexpr data_hall hall{.power = 6_MW,
                         .rack_power = 45_kW,
                         .cooling = 6_MW,
                         .racks = 220,
                         .rack_air_cooling = 45_kW,
                         .airflow = 1e6_cfm,
                         .inlet_temperature = 24_degC,
                         .rack_units = 48_U,
                         .rack_weight = 1'300_kg};

/// The offer, nodes, nodes in a rack, oversubscription and storage appliances.
using choice = std::tuple<std::size_t, int, int, int, int>;

struct design {
  choice chosen;
  spend_rate cost;
  double growth = 0;  ///< The multiple of today's work that it can take; 0 if it does not fit.
};

/// More work on the same equipment takes no more ports, power or racks.
double room_for_work(const auto& result) {
  double least = std::numeric_limits<double>::infinity();
  for (const limit& each : result.limits) {
    if (each.grows_with == growth_driver::work) least = std::min(least, *each.binds_at());
  }
  return least;
}

design evaluate(const choice& chosen) {
  const auto [model, nodes, per_rack, oversubscription, appliances] = chosen;
  const server_offer& offer = offers[model];
  const batch work{.volume = 400 / 1_month,
                   .intensity = 1'000_gpu_h / offer.speed,
                   .ceiling = 85_pct,
                   .largest_job = 256,
                   .footprint = {.cores = 8_core,
                                 .gpu_memory = 60_GB,
                                 .east_west = 15_GB_s * offer.speed,
                                 .storage_read = 0.4_GB_s * offer.speed,
                                 .metadata_rate = 200_iops},
                   .stored = 2_PB};
  const pool cluster{.node = offer.server, .nodes = nodes, .nodes_per_rack = per_rack};
  const fabric network = fabric_for(cluster, catalog::qm9700, oversubscription);
  const storage_system files{.appliances = appliances,
                             .raw_capacity = 700_TB,
                             .protection = erasure_coding(8, 2),
                             .read = 50_GB_s,
                             .metadata_rate = 40'000_iops,
                             .power = 2.2_kW,
                             .weight = 45_kg,
                             .rack_units = 2_U};

  const auto result = assess(work, cluster, network, files, hall);
  const fabric_bill bill = fabric_bill_of(network);
  const ownership owned{.price = nodes * offer.price + bill.layout.switches() * 30'000_usd +
                                 bill.optics() * 900_usd + appliances * 250'000_usd,
                        .draw = result[kind::power].demand,
                        .electricity = 0.12_usd / 1_kWh};
  return {chosen, levelled_cost_of(owned),
          result.outcome() == outcome::fits ? room_for_work(result) : 0};
}

/// The same, with every call inlined: what all designs have in common is then worked out once, by
/// the compiler.
[[gnu::flatten]] design evaluate_inlined(const choice& chosen) { return evaluate(chosen); }

template <auto Evaluate>
void sweep_of_a_million_designs(benchmark::State& state) {
  using ranges::views::closed_iota;
  const auto choices = ranges::views::cartesian_product(
      ranges::views::iota(std::size_t{0}, offers.size()), closed_iota(1, 625), closed_iota(1, 4),
      closed_iota(1, 4), closed_iota(1, 25));
  for ([[maybe_unused]] auto iteration : state) {
    const auto front = pareto_front_of(choices | ranges::views::transform(Evaluate),
                                       minimizing(&design::cost), maximizing(&design::growth));
    state.counters["front"] = static_cast<double>(front.size());
  }
  state.counters["designs"] = static_cast<double>(static_cast<std::int64_t>(choices.size()));
}
BENCHMARK(sweep_of_a_million_designs<evaluate_inlined>)->Unit(benchmark::kMillisecond);
BENCHMARK(sweep_of_a_million_designs<evaluate>)->Unit(benchmark::kMillisecond);

}  // namespace sweep_benchmark
