#pragma once

// From the months of many futures to envelopes, and to the times at which limits are reached.

#include <algorithm>
#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

#include "plenum/math/statistics.hpp"
#include "plenum/planning/outlook_results.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum::detail {

inline std::vector<planning_horizon> horizons_within(duration end) {
  std::vector<planning_horizon> horizons{{"operational", 1_month, 3_month},
                                         {"tactical", 6_month, 18_month},
                                         {"strategic", 24_month, end}};
  std::erase_if(horizons, [end](const planning_horizon& each) { return each.from >= end; });
  for (planning_horizon& each : horizons) each.to = (std::min)(each.to, end);
  return horizons;
}

/// Takes one series of each future in turn.
class envelope_tally {
 public:
  explicit envelope_tally(std::span<const planning_horizon> horizons) {
    for (const planning_horizon& each : horizons) {
      windows_.push_back({static_cast<std::size_t>(floor_count(each.from / 1_month)),
                          static_cast<std::size_t>(floor_count((each.to - each.from) / 1_month))});
    }
  }

  void add(std::span<const double> months) {
    for (window& each : windows_) {
      const std::span<const double> part = months.subspan(each.first, each.count);
      each.means.push_back(mean(part));
      each.highest.push_back(*std::max_element(part.begin(), part.end()));
    }
  }

  /// A rare project may lift the mean above a percentile, so each point is at least the one before.
  std::vector<envelope<double>> result() {
    std::vector<envelope<double>> envelopes;
    for (window& each : windows_) {
      const double expected = mean(each.means);
      const double peak = (std::max)(expected, percentile(each.highest, 90_pct));
      envelopes.push_back({expected, peak, (std::max)(peak, percentile(each.highest, 99_pct))});
    }
    return envelopes;
  }

 private:
  struct window {
    std::size_t first;
    std::size_t count;
    std::vector<double> means{};
    std::vector<double> highest{};
  };
  std::vector<window> windows_;
};

/// Fills in each limit's range from its `reached_by`, and puts the soonest first.
inline void settle_timings(std::vector<limit_timing>& limits) {
  for (limit_timing& each : limits) {
    const auto when = [&each](double chance) -> std::optional<duration> {
      const auto month = std::ranges::find_if(
          each.reached_by, [chance](fraction reached) { return reached >= chance - 1e-9; });
      if (month == each.reached_by.end()) return std::nullopt;
      return (month - each.reached_by.begin()) * 1_month;
    };
    each.early = when(0.1);
    each.median = when(0.5);
    each.late = when(0.9);
    each.chance = each.reached_by.back();
  }
  sort_by(limits, [](const limit_timing& each) { return -each.chance.base; });
  sort_by(limits,
          [](const limit_timing& each) { return each.early.value_or(duration{infinity}).base; });
  sort_by(limits,
          [](const limit_timing& each) { return each.median.value_or(duration{infinity}).base; });
}

inline std::vector<limit_timing> weighted_timings(std::span<const scenario_outlook> futures) {
  std::vector<limit_timing> all;
  for (const scenario_outlook& future : futures) {
    for (const limit_timing& each : future.limits) {
      auto sum = std::ranges::find(all, each.kind, &limit_timing::kind);
      if (sum == all.end()) {
        all.push_back(each);
        sum = all.end() - 1;
        std::ranges::fill(sum->reached_by, fraction{});
      }
      for (std::size_t m = 0; m < each.reached_by.size(); ++m) {
        const double more = each.reached_by[m] * future.scenario.weight;
        sum->reached_by[m] = fraction{(std::min)(1.0, sum->reached_by[m] + more)};
      }
    }
  }
  settle_timings(all);
  return all;
}

}  // namespace plenum::detail
