#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "plenum/capacity.hpp"
#include "plenum/capacity/format.hpp"
#include "plenum/math/random.hpp"
#include "plenum/workloads/batch.hpp"
#include "support/checks.hpp"
#include "support/sample_plan.hpp"

namespace assess_test {

using namespace plenum;
using namespace plenum::test;

struct inlet_t : basic_kind<inlet_t, temperature, kind_domain::facility, kind_rule::at_most> {
  static constexpr const char* name = "inlet";
};
constexpr inlet_t inlet;

template <class Bundle>
struct offer {
  Bundle amounts;
  [[nodiscard]] constexpr Bundle provides() const { return amounts; }
};
template <class Bundle>
offer(Bundle) -> offer<Bundle>;

template <class Bundle>
struct want {
  Bundle amounts;
  [[nodiscard]] constexpr Bundle needs() const { return amounts; }
};
template <class Bundle>
want(Bundle) -> want<Bundle>;

static_assert(resource<pool> && resource<data_hall> && !resource<batch>);
static_assert(workload<batch> && !workload<offer<bundle<>>> && !workload<std::vector<int>>);
static_assert(loss<maintenance> && !loss<batch>);
static_assert(!std::is_convertible_v<outcome, bool> &&
              !std::is_constructible_v<bool, assessment<1>>);

TEST_CASE("totals add, and what must fit keeps the strictest value") {
  constexpr auto a = kind::gpus(8_gpu) + kind::gpu_memory(70_GB) + inlet(30_degC);
  constexpr auto b =
      kind::gpu_memory(40_GB) + inlet(25_degC) + kind::gpus(2_gpu) + kind::power(1_kW);
  constexpr auto sum = 3 * (a + b);
  static_assert(sum[kind::gpus] == 30_gpu && sum[kind::power] == 3_kW);
  static_assert(sum[kind::gpu_memory] == 70_GB && sum[inlet] == 25_degC);
  static_assert(!(0 * a).find(kind::gpu_memory) && !a.find(kind::power));
  CHECK_REFUSED("power is -1000 W; it must be zero or more", kind::power(-1_kW));
  CHECK_REFUSED("the factor of a bundle is -1", a * -1);
}

TEST_CASE("the building limits a cluster whose GPUs would do") {
  constexpr auto result = assess(sample_work, sample_cluster | sample_losses, sample_hall);
  static_assert(result.bottleneck().is(kind::power) && result.outcome() == outcome::fails);
  static_assert(near(*result[kind::power].headroom, 600_kW - 64 * 10.2_kW));
  static_assert(result[kind::power].grows_with == growth_driver::equipment);
  static_assert(result[kind::gpus].grows_with == growth_driver::work);
  CHECK(near(result[kind::gpus].demand / 1_gpu, (120 * 1500 / 0.9 + 900 * 40 / 0.7) / 730));
  CHECK(near(*result[kind::gpus].supply / 1_gpu, 512 * 0.97 * 0.95 * 0.92));
  CHECK(result.ranked()[1].is(kind::cooling));
  CHECK(result[kind::racks].outcome == outcome::fits);
  CHECK(fmt::format("{}", result.bottleneck()) ==
        "power: 652.8 kW needed, 600 kW supplied (fails)");
  CHECK(contains(fmt::format("{}", result), "-2.8 kW  fails     0.99 x equipment"));
}

TEST_CASE("a rack at 40.8 of 41 kW is not the bottleneck, and one at 40.8 of 40 is") {
  const auto hall = [](power rack) { return data_hall{.power = 2_MW, .rack_power = rack}; };
  CHECK(assess(sample_work, sample_cluster, hall(41_kW)).bottleneck().is(kind::gpus));
  CHECK(assess(sample_work, sample_cluster, hall(40_kW)).bottleneck().is(kind::rack_power));
}

TEST_CASE("an absent supply is unchecked, and an absent need is no limit") {
  constexpr want work{kind::gpus(4_gpu) + kind::power(1_kW) + kind::cores(std::nullopt)};
  constexpr auto result = assess(work, offer{kind::gpus(4_gpu) + kind::racks(1_rack)});
  static_assert(result.outcome() == outcome::unchecked && result.limits.size() == 2);
  static_assert(result[kind::gpus].outcome == outcome::fits && !result[kind::power].binds_at);
  CHECK_REFUSED("nothing needs racks", result[kind::racks]);
  CHECK_REFUSED("nothing is needed", assess(sample_hall).bottleneck());
}

TEST_CASE("a need of unknown size never passes, but can fail") {
  constexpr auto needs = kind::power(5_kW) + kind::power.or_unknown(std::nullopt);
  CHECK(assess(want{needs}, offer{kind::power(9_kW)}).outcome() == outcome::unchecked);
  CHECK(assess(want{needs}, offer{kind::power(4_kW)}).outcome() == outcome::fails);
  CHECK(assess(want{needs * 0}, offer{kind::power(4_kW)}).limits.empty());
  const want unknown_inlet{inlet.or_unknown(std::nullopt)};
  CHECK(assess(unknown_inlet, offer{inlet(20_degC)}).outcome() == outcome::unchecked);
}

TEST_CASE("a greatest value is met from below") {
  CHECK(near(*assess(want{inlet(30_degC)}, offer{inlet(27_degC)})[inlet].headroom, 3_K));
  CHECK(assess(want{inlet(30_degC)}, offer{inlet(32_degC)}).outcome() == outcome::fails);
}

TEST_CASE("unlike supplies do not combine into one that neither is") {
  const auto large = offer{kind::gpu_memory(80_GB) + kind::gang_size(16_gpu)};
  const auto many = offer{kind::gpu_memory(48_GB) + kind::gang_size(256_gpu)};
  const want job{kind::gpu_memory(70_GB) + kind::gang_size(64_gpu)};
  CHECK(assess(job, large, many).limits_that(outcome::fails).size() == 2);
}

TEST_CASE("a need that equals its supply but for rounding fits") {
  CHECK(assess(want{kind::power(0.1_W) * 3}, offer{kind::power(0.3_W)}).outcome() == outcome::fits);
}

TEST_CASE("ranges and variants of workloads are workloads") {
  using memory_job = want<bundle<kind::gpu_memory_t>>;
  std::vector<std::variant<batch, memory_job>> work{sample_tuning, sample_solver};
  const auto fixed = assess(sample_work, sample_cluster);
  CHECK(assess(work, sample_cluster)[kind::gpus].demand == fixed[kind::gpus].demand);
  work.emplace_back(memory_job{kind::gpu_memory(100_GB)});
  CHECK(assess(work, sample_cluster).bottleneck().is(kind::gpu_memory));
  static_assert(needs_of(portfolio{std::array{sample_tuning, sample_solver}})[kind::gpus] ==
                needs_of(sample_work)[kind::gpus]);
}

TEST_CASE("work grown by the factor at which a limit binds just meets it") {
  random_stream random(1);
  for (int i = 0; i < 100; ++i) {
    const batch work{.volume = random.uniform(1, 900) / 1_month,
                     .intensity = random.uniform(1, 900) * 1_gpu_h,
                     .ceiling = fraction{random.uniform(0.1, 1)}};
    const auto supply = sample_cluster | maintenance{fraction{random.uniform()}};
    const double growth = *assess(work, supply)[kind::gpus].binds_at;
    CHECK(assess(scaled(work, growth), supply)[kind::gpus].outcome == outcome::fits);
    CHECK(assess(scaled(work, growth * 1.001), supply)[kind::gpus].outcome == outcome::fails);
  }
}

TEST_CASE("nonsense names its field, its value and what is allowed") {
  batch work = sample_solver;
  work.ceiling = 130_pct;
  CHECK_REFUSED("batch.ceiling is 130 %; it must be above 0 and at most 100 %", assess(work));
  CHECK_REFUSED("batch.volume is missing", assess(batch{.intensity = 1_gpu_h}));
  CHECK_REFUSED("pool.nodes is 0", assess(pool{.node = catalog::dgx_h100}));
  CHECK_REFUSED("maintenance.share is -3 %", assess(sample_cluster | maintenance{-3_pct}));
}

TEST_CASE("a name owns its text") {
  const label name = std::string("read from a file\x1b");
  CHECK(name == "read from a file\x1b");
  CHECK(fmt::format("{}", name) == "read from a file?");
  CHECK_REFUSED("the name \"solver xxx", label{"solver " + std::string(63, 'x')});
  CHECK_REFUSED("has 64 bytes; shorten it, as names are kept in a fixed space of 63 bytes",
                label{std::string(64, 'x')});
}

static_assert(!std::is_constructible_v<limit_list<1>::iterator, const limit_list<1>*, std::size_t>);

TEST_CASE("the growth of work and that of equipment are asked apart") {
  // 512 GPUs for 80, and 718.08 kW for 64 nodes of 10.2 kW.
  const batch jobs{.volume = 80 / 1_h, .intensity = 1_gpu_h};
  const offer feed{kind::power(718.08_kW)};
  const auto result = assess(jobs, sample_cluster, feed);
  CHECK(near(result.binds_at(growth_driver::work), 6.4));
  CHECK(near(result.binds_at(growth_driver::equipment), 1.1));
  CHECK(near(result.binds_at(growth_driver::both), 1.1));
  CHECK(near(result.binds_at(), 1.1));

  // The work draws 27.2 kW too, so that power grows with both.
  const auto shared = assess(want{kind::power(27.2_kW)}, sample_cluster, feed);
  CHECK(near(shared.binds_at(growth_driver::work), 718.08 / 680));
  CHECK(near(shared.binds_at(growth_driver::equipment), 718.08 / 680));

  const auto too_large = assess(want{kind::gpu_memory(81_GB)}, sample_cluster, feed);
  CHECK(too_large.binds_at(growth_driver::work) == 0);
}

TEST_CASE("a batch is of GPU-hours, core-hours or both") {
  // Half a job an hour keeps 2,500 cores busy, and needs twice that.
  constexpr batch meshing{.volume = 12 / 1_day, .ceiling = 50_pct, .core_intensity = 5'000_core_h};
  constexpr auto result = assess(meshing, offer{kind::cores(6'000_core)});
  static_assert(near(meshing.useful()[kind::cores], 2'500_core));
  static_assert(near(result.binds_at(), 1.2));
  static_assert(result.limits.size() == 1 && result.outcome() == outcome::fits);

  batch both = meshing;
  both.intensity = 8_gpu_h;
  both.footprint.cores = 10_core;
  CHECK(near(both.needs()[kind::gpus], 8_gpu));
  CHECK(near(both.needs()[kind::cores], 5'080_core));
  CHECK_FALSE(sample_solver.needs().find(kind::cores));

  both.intensity = 0_gpu_h;
  CHECK_REFUSED("batch.footprint is for each GPU", both.needs());
  CHECK_REFUSED("batch.largest_job is 64",
                batch{.volume = 1 / 1_h, .largest_job = 64, .core_intensity = 1_core_h}.needs());
  CHECK_REFUSED("above zero, unless core_intensity is", batch{.volume = 1 / 1_h}.needs());
  CHECK_REFUSED("batch.core_intensity is -3600",
                batch{.volume = 1 / 1_h, .core_intensity = -1_core_h}.needs());
}

}  // namespace assess_test
