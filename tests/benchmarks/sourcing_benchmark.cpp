// The sourcing mix and the venue plan on large synthetic instances.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "plenum/math/random.hpp"
#include "plenum/planning/sourcing.hpp"
#include "plenum/planning/venue_plan.hpp"

namespace sourcing_benchmark {

using namespace plenum;

constexpr price_per<gpu_time> dollar = 1_usd / 1_gpu_h;

capacity_source synthetic_source(random_stream& draw, std::int64_t number) {
  return {.name = std::to_string(number),
          .usage = dollar * draw.uniform(3, 6),
          .provider = std::to_string(number % 3),
          .region = std::to_string(number % 5),
          .speed = draw.uniform(0.7, 1.5)};
}

/// 10,000 futures of 60 months, under every kind of cap.
void mix_of_sources(benchmark::State& state) {
  random_stream draw(1);
  std::vector<double> levels(600'000);
  for (double& level : levels) level = 1000 * std::exp(0.4 * draw.normal());
  std::vector<capacity_source> sources;
  for (std::int64_t n = 0; n < state.range(0); ++n) {
    capacity_source& source = sources.emplace_back(synthetic_source(draw, n));
    source.kind = static_cast<source_kind>(n % 4);
    source.quota = 1_gpu * (200 + draw.below(1500));
    if (source.kind == source_kind::spot) source.usage = source.usage / 3;
    if (!source.is_held()) continue;
    source.holding = source.usage / 2;
    source.usage = source.usage / 20;
    source.increment = 8_gpu;
  }
  const sourcing_rules rules{
      .interruptible = 20_pct, .caps = {50_pct, 40_pct}, .outage_cap = 5_pct};
  sourcing_mix mix;
  while (state.KeepRunning()) mix = sourcing_mix_of(demand_distribution(levels), sources, rules);
  state.counters["gap_pct"] = 100 * (mix.gap / mix.cost());
}
BENCHMARK(mix_of_sources)->Arg(4)->Arg(12)->Arg(24)->Arg(64)->Unit(benchmark::kMillisecond);

/// Ten venues, which the work would fill to the second argument's percentage.
void plan_of_orders(benchmark::State& state) {
  random_stream draw(2);
  std::vector<venue> venues;
  for (std::int64_t n = 0; n < 10; ++n) {
    venue& place = venues.emplace_back(venue{.source = synthetic_source(draw, n), .link = 10_Gbps});
    place.source.quota = 100_gpu;
    place.egress = data_tariff{.tiers = {{{0_B, 90_usd / 1_TB}}}};
  }
  const gpu_time mean = 1000_gpu * 8_week * state.range(1) / (100 * state.range(0));
  std::vector<work_order> orders;
  for (std::int64_t n = 0; n < state.range(0); ++n) {
    orders.push_back({.name = std::to_string(n),
                      .work = mean * draw.uniform(0.1, 1.9),
                      .deadline = 1_week * (5 + draw.below(4)),
                      .divisible = draw.chance(30_pct),
                      .data = work_data{std::to_string(draw.below(10)), 20_TB * draw.uniform()}});
  }
  venue_plan plan;
  while (state.KeepRunning()) plan = venue_plan_of(orders, venues, {.caps = {50_pct, 40_pct}});
  state.counters["gap_pct"] = 100 * (plan.gap / plan.cost());
  state.counters["unplaced_pct"] = 100 * (plan.shortfall() / (mean * state.range(0)));
}
BENCHMARK(plan_of_orders)->ArgsProduct({{20, 100, 500}, {70, 130}})->Unit(benchmark::kMillisecond);

}  // namespace sourcing_benchmark
