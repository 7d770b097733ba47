// The default forecast against the length of its history, and its sample paths. forecast_peer.py
// sets it beside statsforecast.

#include <cmath>
#include <cstdint>

#include <benchmark/benchmark.h>

#include "plenum/forecast/forecast_of.hpp"

namespace forecast_benchmark {

using namespace plenum;
using namespace plenum::literals;

/// Synthetic: a daily wave, quiet weekends and noise.
time_series hourly_demand(std::int64_t hours) {
  random_stream random(1);
  time_series series;
  for (std::int64_t hour = 0; hour < hours; ++hour) {
    const double usual =
        (hour % 168 < 120 ? 100 : 60) + 30 * std::sin(static_cast<double>(hour % 24) / 3.82);
    series.points.push_back({hour * 1_h, usual * std::exp(0.1 * random.normal())});
  }
  return series;
}

void forecast_by_length(benchmark::State& state) {
  const time_series history = hourly_demand(state.range(0));
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(forecast_of(history, 1_week));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(forecast_by_length)
    ->RangeMultiplier(4)
    ->Range(1 << 8, 1 << 20)
    ->Unit(benchmark::kMillisecond);

void forecast_paths(benchmark::State& state) {
  const forecast outlook = forecast_of(hourly_demand(1344), 1_week);
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(outlook.paths(1000, 1));
  state.SetItemsProcessed(state.iterations() * 1000 * outlook.steps());
}
BENCHMARK(forecast_paths)->Unit(benchmark::kMillisecond);

}  // namespace forecast_benchmark
