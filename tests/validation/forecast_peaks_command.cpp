// `validate peaks TRIALS`: how often the peak and the exhaustion date of synthetic demand fell at
// or below each quantile that was forecast for them.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "plenum/forecast/forecast_of.hpp"
#include "plenum/forecast/path_statistics.hpp"
#include "validation/commands.hpp"
#include "validation/csv_table.hpp"
#include "validation/forecast_simulation.hpp"

namespace validation {
namespace peaks_detail {

using namespace plenum;
using namespace plenum::literals;

constexpr std::size_t history_days = 600;
constexpr std::size_t horizon_days = 60;
constexpr std::int64_t path_count = 200;
constexpr std::array levels{0.1, 0.25, 0.5, 0.75, 0.9};

/// The share of the forecast that lies below what happened, for the peak and for the date. Both are
/// uniform if it is calibrated; a date's ties, "never" among them, are broken at random.
std::array<double, 2> ranks_in_trial(const demand_law& law, random_stream random) {
  const std::vector<double> demand = law.draw(history_days + horizon_days, random);
  time_series history;
  for (std::size_t day = 0; day < history_days; ++day)
    history.points.push_back({day * 1_day, demand[day]});
  const sample_paths paths =
      forecast_of(history, horizon_days * 1_day).paths(path_count, random.bits());
  const auto future = std::span(demand).last(horizon_days);

  // Four futures in five were expected to exceed this, so that most trials have a date.
  const sampled_distribution peak = peak_of(paths);
  const double capacity = peak.quantile(20_pct);
  const exhaustion runs_out = exhaustion_of(paths, capacity);
  const auto day = std::ranges::find_if(future, [&](double value) { return value > capacity; });
  const duration date = (day - future.begin()) * 1_day;
  return {1 - peak.chance_above(std::ranges::max(future)),
          random.uniform(runs_out.chance_by(date - 1_h),
                         day == future.end() ? 100_pct : runs_out.chance_by(date))};
}

}  // namespace peaks_detail

void peaks(arguments words) {
  using namespace peaks_detail;
  const std::int64_t trials = csv_row("the command", {{"TRIALS", words[0]}}).count("TRIALS");
  if (trials < 1 || trials > 100'000) throw input_error("TRIALS must be from 1 to 100000");
  fmt::print("law,figure,q{}\n", fmt::join(levels, ",q"));
  std::uint64_t stream = 0;
  for (const demand_law& law : demand_laws) {
    std::array<std::array<double, levels.size()>, 2> shares{};
    for (std::int64_t trial = 0; trial < trials; ++trial) {
      const auto ranks = ranks_in_trial(law, random_stream(1, stream++));
      for (std::size_t figure = 0; figure < ranks.size(); ++figure)
        for (std::size_t k = 0; k < levels.size(); ++k)
          shares[figure][k] += ranks[figure] <= levels[k] ? 1 / static_cast<double>(trials) : 0;
    }
    fmt::print("{0},peak,{1:.3f}\n{0},date,{2:.3f}\n", law.name, fmt::join(shares[0], ","),
               fmt::join(shares[1], ","));
  }
}

const command peaks_entry{"peaks", {"TRIALS"}, peaks};

}  // namespace validation
