// One realistic design, and the work that makes each of its parts the first to run out.

#include <cstddef>
#include <cstdlib>
#include <new>

#include <rapidcheck.h>

#include "plenum/catalog/switches.hpp"
#include "plenum/catalog/systems.hpp"
#include "plenum/facility/data_hall.hpp"
#include "plenum/hardware/fabric.hpp"
#include "plenum/hardware/storage_demand.hpp"
#include "plenum/hardware/storage_stalls.hpp"
#include "plenum/workloads/batch.hpp"
#include "support/checks.hpp"

namespace bottleneck_test {
std::size_t allocations = 0;
}  // namespace bottleneck_test

// Counts every allocation of this program. Not inlined, or g++ pairs `new` with `free` and warns.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++bottleneck_test::allocations;
  if (void* block = std::malloc(size == 0 ? 1 : size)) return block;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++bottleneck_test::allocations;
  return std::malloc(size == 0 ? 1 : size);
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
  std::free(block);
}

namespace bottleneck_test {

using namespace plenum;

struct design {
  pool cluster{.node = catalog::dgx_h100, .nodes = 128, .nodes_per_rack = 4};
  fabric network = [this] {
    fabric thin = fabric_for(cluster, catalog::qm9700, 3);
    thin.nodes = 192;  // room to grow
    thin.north_south = 800_Gbps;
    return thin;
  }();
  // Its throughput is NVIDIA's "best" for 128 nodes; the rest is synthetic.
  storage_system files{.appliances = 10,
                       .raw_capacity = 700_TB,
                       .protection = erasure_coding(8, 2),
                       .read = 50_GB_s,
                       .write = 25_GB_s,
                       .iops = 1e6_iops,
                       .metadata_rate = 40'000_iops,
                       .power = 2.2_kW,
                       .weight = 45_kg,
                       .rack_units = 2_U};
  data_hall hall{.power = 2_MW,
                 .rack_power = 45_kW,
                 .cooling = 2_MW,
                 .racks = 60,
                 .rack_air_cooling = 45_kW,
                 .airflow = 350'000_cfm,
                 .inlet_temperature = 24_degC,
                 .rack_units = 48_U,
                 .rack_weight = 1'300_kg};

  /// 800 of its 1,024 GPUs are busy.
  [[nodiscard]] constexpr auto with(gpu_footprint each,
                                    dataset_reads reads = {{1_PB, 1_GB}, 100_GB_s}) const {
    const batch jobs{.volume = 400 / 1_month, .intensity = 1'460_gpu_h, .footprint = each};
    return assess(portfolio{jobs, reads}, cluster, network, files, hall);
  }
};

constexpr design planned{};
static_assert(planned.with({}).outcome() == outcome::fits);
static_assert(planned.with({}).bottleneck().is(kind::gpus));

TEST_CASE("each part of the compute path can be the bottleneck") {
  const auto fails_on = [](const auto& result) {
    CHECK(result.outcome() == outcome::fails);
    return result.bottleneck().name();
  };
  design halved;
  halved.cluster.nodes = 64;
  CHECK(fails_on(halved.with({})) == "GPUs");
  design outgrown;
  outgrown.network.nodes = 96;
  CHECK(fails_on(outgrown.with({})) == "fabric ports");
  CHECK(fails_on(planned.with({.gpu_memory = 120_GB})) == "GPU memory");
  CHECK(fails_on(planned.with({.cores = 24_core})) == "host cores");
  CHECK(fails_on(planned.with({.host_memory = 400_GB})) == "host memory");
  CHECK(fails_on(planned.with({.east_west = 40_GB_s})) == "east-west bandwidth");
  CHECK(fails_on(planned.with({.north_south = 2_Gbps})) == "north-south bandwidth");
  CHECK(fails_on(planned.with({}, {{1_PB, 1_GB}, 800 * 1_GB_s})) == "storage read throughput");
  CHECK(fails_on(planned.with({.storage_write = 0.5_GB_s})) == "storage write throughput");
  CHECK(fails_on(planned.with({}, {{1_PB, 1_GB, 4_KiB}, 100_GB_s})) == "storage IOPS");
  CHECK(fails_on(planned.with({}, {{1_PB, 110_kB}, 100_GB_s})) == "metadata operations");
  CHECK(fails_on(planned.with({}, {{8_PB, 1_GB}, 100_GB_s})) == "storage capacity");
}

TEST_CASE("switches and storage draw on the hall, and a fabric is no faster than its NICs") {
  const power switches = *fabric_bill_of(planned.network).power;
  CHECK(test::near(planned.with({})[kind::power].demand, 128 * 10.2_kW + switches + 22_kW));
  design few;
  few.cluster.nodes = 4;
  CHECK(few.with({.east_west = 1_GB_s})[kind::east_west].supply == 32 * 400_Gbps);
}

TEST_CASE("more storage or more fabric never lowers its own headroom") {
  CHECK(rc::check([] {
    design less;
    less.files.appliances = *rc::gen::inRange(1, 40);
    less.network.nodes = *rc::gen::inRange(1, 2000);
    design more = less;
    more.files.appliances += *rc::gen::inRange(0, 40);
    more.network.nodes += *rc::gen::inRange(9, 2000);
    less.network.min_tiers = more.network.min_tiers = 2;
    const auto before = less.with({.east_west = 10_GB_s}).limits;
    const auto after = more.with({.east_west = 10_GB_s}).limits;
    RC_ASSERT(before.size() == after.size());
    auto later = after.begin();
    for (const limit& earlier : before) {
      if (earlier.kind->domain != kind_domain::facility) {
        RC_ASSERT(*(*later).headroom() >= *earlier.headroom());
      }
      ++later;
    }
  }));
}

TEST_CASE("an assessment allocates nothing") {
  design any;
  const std::size_t before = allocations;
  std::size_t failing = 0;
  for (any.cluster.nodes = 1; any.cluster.nodes <= 128; ++any.cluster.nodes) {
    failing += any.with({}).ranked()[0].outcome() == outcome::fails ? 1U : 0U;
  }
  const std::size_t after = allocations;
  CHECK(after == before);
  CHECK(failing == 99);
  CHECK(test::error_of([] { return replication(0); }) != "no error");
  CHECK(allocations > after);  // the counter does count
}

}  // namespace bottleneck_test
