// Two clusters could do the same work. Is the busier one the better buy?

#include <fmt/format.h>

#include <plenum/capacity/losses.hpp>
#include <plenum/catalog/systems.hpp>
#include <plenum/cost/efficiency.hpp>
#include <plenum/cost/ownership.hpp>
#include <plenum/facility/draw.hpp>
#include <plenum/hardware/pool.hpp>
#include <plenum/units/format.hpp>
#include <plenum/workloads/batch.hpp>

using namespace plenum;

namespace {

constexpr frequency jobs = 110 / 1_day;

struct measures {
  frequency capacity;
  fraction busy;
  money job_cost;
};

measures measure(const pool& cluster, money node_price, gpu_time job) {
  const auto supply = cluster | maintenance{3_pct};
  const auto use = utilization_of(kind::gpus, batch{.volume = jobs, .intensity = job}, supply);
  const power draw = cluster.nodes * draw_of(cluster.node, use.of_nominal());
  const ownership owned{
      .price = cluster.nodes * node_price, .draw = draw, .electricity = 0.12_usd / 1_kWh};
  const measures result{.capacity = waterfall_of(kind::gpus, supply).effective / job,
                        .busy = use.of_nominal(),
                        .job_cost = efficiency_of(use.useful, owned, draw).unit_cost * job};
  fmt::print("  {:<9} {:>9} {:>7.0f} jobs/day {:>12.2} {:>11}/job\n", cluster.node.name.view(),
             use.nominal, result.capacity * 1_day, result.busy, result.job_cost);
  return result;
}

}  // namespace

int main() {
  fmt::print("Which cluster is the better buy for {:.0f} jobs a day?\n\n", jobs * 1_day);
  fmt::print("  {:>19} {:>16} {:>12} {:>15}\n", "installed", "capacity", "utilization",
             "efficiency");
  // The prices, and what a job takes on each GPU, are made up.
  const measures older = measure({.node = catalog::dgx_a100, .nodes = 32}, 150'000_usd, 50_gpu_h);
  const measures newer = measure({.node = catalog::dgx_h100, .nodes = 16}, 250'000_usd, 18_gpu_h);

  fmt::print("\nThe first looks better on a dashboard: {:.2} busy against {:.2}.\n", older.busy,
             newer.busy);
  fmt::print("But the second can do {:.2} more work, and each job costs {:.2} less.\n",
             fraction{newer.capacity / older.capacity - 1},
             fraction{1 - newer.job_cost / older.job_cost});
  fmt::print("Slow machines are easy to keep busy.\n");
}
