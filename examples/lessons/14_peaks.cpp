// We buy for the top of the forecast's range. How safe is that?

#include <algorithm>

#include <fmt/format.h>

#include <plenum/forecast/forecast_of.hpp>
#include <plenum/forecast/path_statistics.hpp>
#include <plenum/math/random.hpp>
#include <plenum/units/format.hpp>

using namespace plenum;

namespace {

constexpr duration horizon = 13_week;
constexpr fraction safe = 90_pct;

/// A synthetic year of the GPUs asked for each day: slow growth, and noise that lingers.
time_series past_year() {
  random_stream random(1);
  time_series asked;
  double noise = 0;
  for (int day = 0; day < 365; ++day) {
    noise = 0.4 * noise + 30 * random.normal();
    asked.points.push_back({day * 1_day, 400 + 0.1 * day + noise});
  }
  return asked;
}

sample_paths futures_of(const time_series& past) {
  return forecast_of(past, horizon).paths(2'000, /*seed=*/1);
}

}  // namespace

int main() {
  const sample_paths futures = futures_of(past_year());
  const sampled_distribution peak = peak_of(futures);
  const double for_median = std::ranges::max(quantiles_of(futures, 50_pct));
  const double for_each_day = std::ranges::max(quantiles_of(futures, safe));
  const double for_peak = peak.quantile(safe);

  fmt::print("How many GPUs give a {} chance of covering the next {} days?\n\n", safe,
             futures.steps());
  fmt::print("  enough for                 GPUs   chance of running short\n");
  const auto print_row = [&](const char* name, fraction level, double gpus) {
    fmt::print("  {:<14} at {:<6} {:>6.0f} {:>23.1f} %\n", name, level, gpus,
               peak.chance_above(gpus) / 1_pct);
  };
  print_row("each day", 50_pct, for_median);
  print_row("each day", safe, for_each_day);
  print_row("the worst day", safe, for_peak);

  fmt::print("\nBeing {} safe on each day is being {:.2} safe on all of them:\n", safe,
             fraction{1 - peak.chance_above(for_each_day)});
  fmt::print("demand has {} tries. Planning for the peak itself takes {:.0f} more GPUs.\n",
             futures.steps(), for_peak - for_each_day);
}
