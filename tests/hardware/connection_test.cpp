// Supplies that exist but cannot reach the work.

#include "plenum/capacity/losses.hpp"
#include "plenum/catalog/switches.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/facility/data_hall.hpp"
#include "plenum/hardware/estate.hpp"
#include "plenum/hardware/fabric.hpp"
#include "plenum/hardware/storage.hpp"
#include "plenum/workloads/batch.hpp"
#include "support/checks.hpp"

namespace connection_test {

using namespace plenum;

constexpr pool two_nodes{.node = catalog::dgx_a100, .nodes = 2};

constexpr batch ten_gpus_with(gpu_footprint each) {
  return {.volume = 10 / 1_h, .intensity = 1_gpu_h, .footprint = each};
}

TEST_CASE("a pool's NICs bound a faster fabric, alone and in an estate") {
  constexpr fabric network{.switch_model = catalog::qm9700, .nodes = 16, .rails = 8};
  const batch work = ten_gpus_with({.east_west = 50_GB_s});
  CHECK(assess(work, two_nodes, network)[kind::east_west].supply == 16 * 200_Gbps);
  const located_limit found =
      assess(estate{"all", assignment{"old", work, two_nodes}, network}).bottleneck();
  CHECK((found.place == "old" && found.limit.is(kind::east_west)));
  CHECK(found.limit.binds_at() == 0.8);
}

TEST_CASE("a pool's NICs bound faster storage") {
  pool cluster = two_nodes;
  cluster.node.storage_bandwidth = 50_GB_s;
  const auto result = assess(ten_gpus_with({.storage_read = 20_GB_s}), cluster | maintenance{1_pct},
                             storage_system{.read = 1_TB_s});
  CHECK(result[kind::storage_read].binds_at == 0.5);
}

TEST_CASE("no job can gather GPUs that are reserved") {
  const batch work{.volume = 1 / 1_h, .intensity = 1_gpu_h, .largest_job = 16};
  CHECK(assess(work, two_nodes | failed_jobs{50_pct})[kind::gang_size].outcome == outcome::fits);
  CHECK(assess(work, two_nodes | reserved_capacity{50_pct})[kind::gang_size].outcome ==
        outcome::fails);
}

TEST_CASE("a DGX H100 needs three circuits to lose one, as NVIDIA's design guide says") {
  constexpr circuit line{.phases = 3, .volts = 415_V, .breaker = 32_A};
  constexpr pool server{.node = catalog::dgx_h100, .nodes = 1};
  const auto two = assess(server, data_hall{.feed = rack_feed{line, 2, redundancy::two_n}});
  CHECK(two.bottleneck().is(kind::spare_power_supplies));
  CHECK(two[kind::spare_power_supplies].demand == 1);
  const data_hall three{.feed = rack_feed{line, 3, redundancy::n_plus_1}};
  CHECK_FALSE(assess(server, three).find(kind::spare_power_supplies));
  const pool unspecified{.node = {.power = 1_kW}, .nodes = 1};
  CHECK(assess(unspecified, three)[kind::spare_power_supplies].outcome == outcome::unchecked);
}

TEST_CASE("a rack-scale system with no stated peak is unchecked for it") {
  const auto result =
      assess(pool{.node = catalog::dgx_gb200_nvl72, .nodes = 1}, data_hall{.rack_power = 130_kW});
  CHECK(result[kind::rack_peak_power].outcome == outcome::unchecked);
}

}  // namespace connection_test
