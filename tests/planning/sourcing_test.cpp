#include "plenum/planning/sourcing.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "plenum/math/random.hpp"
#include "plenum/planning/operator_thresholds.hpp"
#include "support/checks.hpp"

namespace sourcing_test {

using namespace plenum;
using test::near;
using sources = std::vector<capacity_source>;

constexpr price_per<gpu_time> dollar = 1_usd / 1_gpu_h;
constexpr capacity_source own{.name = "own", .kind = source_kind::owned, .holding = dollar};
constexpr capacity_source cloud{.name = "cloud", .usage = dollar * 4, .provider = "A"};
constexpr capacity_source spot{.name = "spot", .kind = source_kind::spot, .usage = dollar / 2};

/// 0.5, 1.5, ... 99.5.
demand_distribution even() {
  std::vector<double> levels(100);
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = static_cast<double>(i) + 0.5;
  return demand_distribution(levels);
}

TEST_CASE("the mix and the best commitment are the newsvendor's on 200 random instances") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    random_stream draw(seed);
    std::vector<double> levels(static_cast<std::size_t>(1 + draw.below(200)));
    const double size = std::pow(10, draw.uniform(-2, 7));
    for (double& level : levels) level = size * std::exp(draw.normal());
    const double premium = draw.uniform(0.5, 8);
    capacity_source rented = cloud;
    rented.usage = dollar * premium;

    std::ranges::sort(levels);
    const auto count = static_cast<double>(levels.size());
    const double rank = std::ceil(count * (1 - 1 / premium));
    const double level = rank < 1 ? 0 : levels[static_cast<std::size_t>(rank) - 1];
    double cost = level;
    for (const double each : levels) cost += premium * std::max(0.0, each - level) / count;

    const demand_distribution demand(levels);
    const sourcing_mix mix = sourcing_mix_of(demand, sources{own, rented});
    CHECK(std::abs(mix.sources[0].held.base - level) < 1e-6 * size);
    CHECK(near(mix.cost(), dollar * gpu_count{cost}, 1e-7));
    CHECK(best_commitment_of(demand, premium).level == level);
    CHECK(near(best_commitment_of(demand, premium).cost, cost));
    CHECK(buy_threshold_of(demand, own, rented).level.base == level);
  }
}

TEST_CASE("paths of exponential demand give the closed form") {
  sample_paths futures(500, 40, 1_month);
  for (std::int64_t i = 0; i < 20'000; ++i) {
    futures[i % 500][static_cast<std::size_t>(i / 500)] =
        -100 * std::log((static_cast<double>(i) + 0.5) / 20'000);
  }
  const sourcing_mix mix = sourcing_mix_of(futures, sources{own, cloud});
  CHECK(near(mix.sources[0].held, 100_gpu * std::log(4), 1e-3));
  CHECK(near(mix.cost(), dollar * 100_gpu * (1 + std::log(4)), 1e-3));
  const sourcing_mix alone = sourcing_mix_of(futures, sources{own});
  CHECK(near(alone.sources[0].held, 100_gpu * std::log(40'000), 1e-9));
  CHECK(alone.shortfall == 0_gpu);
}

TEST_CASE("sources compete by completed work, and spot takes only what may be interrupted") {
  const capacity_source fast{.name = "fast", .usage = dollar * 6, .provider = "B", .speed = 2};
  const auto mix = sourcing_mix_of(even(), sources{cloud, fast, spot}, {.interruptible = 20_pct});
  CHECK(mix.sources[0].served == 0_gpu);
  CHECK(near(mix.sources[1].busy, 20_gpu, 1e-8));
  CHECK(near(mix.sources[2].served, 10_gpu, 1e-8));
  CHECK(near(mix.cost(), dollar * 125_gpu, 1e-8));
  CHECK(near(mix.providers.index(), 0.64, 1e-8));
  CHECK(mix.outages[0].lost == 0);
}

TEST_CASE("an outage loses what the others cannot take, and a cap on that buys more") {
  const sourcing_mix mix =
      sourcing_mix_of(demand_distribution({40, 40, 40, 40, 90}), sources{own, cloud});
  CHECK(near(mix.outages[0].lost.base, 0.2, 1e-8));
  const sourcing_mix capped = sourcing_mix_of(demand_distribution({40, 40, 40, 40, 90}),
                                              sources{own, cloud}, {.outage_cap = 4_pct});
  CHECK(near(capped.sources[0].held, 80_gpu, 1e-8));
}

TEST_CASE("demand that nothing can meet names what binds") {
  capacity_source hall = own;
  hall.quota = 60_gpu;
  hall.increment = 8_gpu;
  const sourcing_mix full = sourcing_mix_of(even(), sources{hall, spot});
  CHECK(full.sources[0].held == 56_gpu);
  CHECK(near(full.shortfall, 44_gpu * 44 / 200, 1e-6));
  REQUIRE(full.binding.size() == 2);
  CHECK(full.binding[0].name == "own");
  CHECK(name_of(full.binding[0].constraint) == "quota");
  CHECK(near(full.binding[0].relief.base, 0.44 * 0.44, 1e-6));
  CHECK(full.binding[1].constraint == supply_constraint::interruption);

  capacity_source small = cloud;
  small.quota = 25_gpu;
  const auto both = sourcing_mix_of(demand_distribution({50}), sources{small}, {.caps = {50_pct}});
  REQUIRE(both.binding.size() == 2);
  CHECK(both.binding[1].constraint == supply_constraint::provider_cap);
  CHECK(both.binding[1].relief == 0);

  const sourcing_mix none = sourcing_mix_of(even(), {});
  CHECK(none.shortfall == 50_gpu);
  CHECK(none.binding.at(0).constraint == supply_constraint::no_supply);
  CHECK(sourcing_mix_of(demand_distribution({0, 0}), sources{own, cloud}).cost().base == 0);
}

TEST_CASE("offers and machines become sources") {
  constexpr cloud_offer offer{.gpus = 8_gpu,
                              .on_demand = 80_usd / 1_h,
                              .committed = committed_price{40_usd / 1_h, 3_year},
                              .spot = spot_price{24_usd / 1_h, 2 / 1_day, 3_h},
                              .quota = 4};
  CHECK(near(cloud_source_of("a", offer, cloud_pricing::on_demand).usage, dollar * 10));
  CHECK(near(cloud_source_of("a", offer, cloud_pricing::committed).holding, dollar * 5));
  CHECK(near(cloud_source_of("a", offer, cloud_pricing::spot).yield(), 0.75));
  CHECK(cloud_source_of("a", offer, cloud_pricing::spot).quota == 32_gpu);
  constexpr cash_flow machine{.upfront = 70'080_usd, .term = 1_year};
  CHECK(near(owned_source_of("a", machine, 8_gpu).holding, dollar));
  cloud_offer scarce = offer;
  scarce.availability = 70_pct;
  const auto mix_by = [&scarce](cloud_pricing pricing) {
    return sourcing_mix_of(demand_distribution({10.0}),
                           std::vector{cloud_source_of("a", scarce, pricing)},
                           {.interruptible = 100_pct});
  };
  CHECK(near(mix_by(cloud_pricing::spot).shortfall, 3_gpu, 1e-6));
  CHECK(mix_by(cloud_pricing::committed).shortfall == 0_gpu);
  CHECK_REFUSED("source.availability is 70 %", mix_by(cloud_pricing::on_demand));
}

TEST_CASE("the thresholds are where the two costs are equal") {
  // 8 GPUs for 10 h cost $320 and $30 to move, which is 3.5 h of waiting at $100.
  burst_candidate job{8_gpu, 10_h, 100_usd / 1_h, {}, 30_min, 30_usd};
  CHECK(near(*burst_threshold_of(job, own, cloud).wait, 4_h));
  job.promised_wait = 2_h;
  CHECK(burst_threshold_of(job, own, cloud).wait == 90_min);
  CHECK(burst_threshold_of(job, own, cloud).set_by_promise);
  CHECK(!burst_threshold_of({8_gpu, 10_h}, own, cloud).wait);

  const buy_threshold buy = buy_threshold_of(even(), own, cloud);
  CHECK(near(buy.break_even->base, 0.25));
  CHECK(near(buy.utilization->base, 1 - 0.745 / 2, 1e-4));
  CHECK(!buy_threshold_of(even(), own, spot).break_even);
}

TEST_CASE("sourcing refuses nonsense") {
  CHECK_REFUSED("demand is -1", demand_distribution({3, -1}));
  CHECK_REFUSED("number of demand levels", demand_distribution(sample_paths{}));
  CHECK_REFUSED("two sources are named \"own\"", sourcing_mix_of(even(), sources{own, own}));
  CHECK_REFUSED("both missing", sourcing_mix_of(even(), sources{{.name = "a"}}));
  CHECK_REFUSED("set source.kind", sourcing_mix_of(even(), sources{{.holding = dollar}}));
  CHECK_REFUSED("EUR", sourcing_mix_of(even(), sources{own, {.usage = 1_eur / 1_gpu_h}}));
  CHECK_REFUSED("caps.region",
                sourcing_mix_of(even(), sources{own}, {.caps = {.region = 130_pct}}));
}

}  // namespace sourcing_test
