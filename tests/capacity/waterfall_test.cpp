#include "plenum/capacity.hpp"
#include "plenum/math/random.hpp"
#include "plenum/workloads/envelope.hpp"
#include "support/checks.hpp"
#include "support/sample_plan.hpp"

namespace waterfall_test {

using namespace plenum;
using namespace plenum::test;

constexpr pool thousand_gpus{.node = catalog::dgx_h100, .nodes = 125};
constexpr batch steady{.volume = 300 / 1_h, .intensity = 1_gpu_h, .ceiling = 75_pct};

TEST_CASE("each loss takes its share of what is left, and the reserve comes last") {
  constexpr auto supply = thousand_gpus | maintenance{4_pct} | reserved_capacity{.gpus = 160_gpu} |
                          (failed_jobs{10_pct} | fragmentation{5_pct}) | gang_waits{0_pct} |
                          data_staging{25_pct};
  constexpr auto capacity = waterfall_of(kind::gpus, steady, supply);
  static_assert(capacity.nominal == 1000_gpu && capacity.steps.size() == 7);
  const std::array lost{40, 160, 80, 36, 0, 171, 100};
  for (std::size_t i = 0; i < lost.size(); ++i)
    CHECK(near(capacity.steps[i].lost, lost[i] * 1_gpu));
  CHECK(capacity.steps[6].name == "reserve");
  CHECK(near(capacity.effective, 413_gpu));
}

TEST_CASE("a loss lowers only the supply that it names") {
  constexpr auto supply = thousand_gpus | loss_of(kind::cores, "system cores", 50_pct);
  static_assert(supply.provides()[kind::gpus] == 1000_gpu);
  static_assert(supply.provides()[kind::cores] == 125 * 56_core);
  constexpr auto down = thousand_gpus | maintenance{50_pct};
  static_assert(down.needs()[kind::power] == thousand_gpus.needs()[kind::power]);
  static_assert(down.provides()[kind::gpu_memory] == 80_GB);
  CHECK((thousand_gpus | reserved_capacity{.gpus = 2000_gpu}).provides()[kind::gpus] == 0_gpu);
}

TEST_CASE("required capacity is volume x intensity / effective supply") {
  constexpr auto need =
      required_capacity_of(kind::gpus, steady, thousand_gpus | maintenance{20_pct});
  CHECK(near(need.nominal, 300_gpu / (0.75 * 0.8)));
  CHECK(near(need.useful, 300_gpu));
  CHECK(near(need.reserve, 100_gpu));
  CHECK(near(need.losses, 100_gpu));
}

TEST_CASE("stored data needs no reserve") {
  batch work = steady;
  work.stored = 3_PB;
  work.footprint.storage_read = 1_GB_s;
  CHECK(work.needs()[kind::storage_capacity] == 3_PB);
  CHECK(near(work.needs()[kind::storage_read], 400_GB_s));
}

TEST_CASE("utilization accounts for every GPU, at any load") {
  const auto use = utilization_of(kind::gpus, steady, thousand_gpus | maintenance{20_pct});
  CHECK(near<double>(use.of_nominal(), 0.3));
  CHECK(near<double>(use.of_available(), 0.375));
  random_stream random(1);
  for (int i = 0; i < 100; ++i) {
    const auto parts = utilization_of(kind::gpus, scaled(steady, random.uniform(0, 5)),
                                      thousand_gpus | failed_jobs{fraction{random.uniform()}});
    CHECK(near(parts.useful + parts.lost + parts.reserve + parts.spare, 1000_gpu));
    CHECK((parts.reserve >= 0_gpu && parts.spare >= 0_gpu));
  }
}

/// Needs that grow with the square root of volume, as a queue's reserve does.
struct pooled {
  double load;
  [[nodiscard]] constexpr auto needs() const { return kind::gpus(detail::sqrt(load) * 1_gpu); }
  [[nodiscard]] constexpr pooled scaled_by(double factor) const { return {load * factor}; }
};

TEST_CASE("an envelope is assessed at each point, with each class's own surge") {
  constexpr auto demand = envelope_of(steady, {.peak = 2, .stress = 3}) +
                          envelope_of(pooled{100}, {.peak = 4, .stress = 9});
  constexpr auto result = assess(demand, thousand_gpus);
  static_assert(near(result.expected[kind::gpus].demand, 410_gpu));
  static_assert(near(result.peak[kind::gpus].demand, 820_gpu));
  static_assert(result.stress[kind::gpus].outcome == outcome::fails);
  const auto required = demand.map([](const auto& work) {
    return required_capacity_of(kind::gpus, work, thousand_gpus | maintenance{50_pct}).nominal;
  });
  CHECK(near(required.stress, 2460_gpu));
  CHECK_REFUSED("surge.stress is 1", envelope_of(steady, {.peak = 2, .stress = 1}));
}

}  // namespace waterfall_test
