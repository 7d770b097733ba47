#pragma once

// The expected cost of each period, as a function of the units that orders have added by then.
// Where a future delays supply by d periods, the units promised for t meet the need of t + d, so
// the cost still splits by period.

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "plenum/planning/detail/expansion_futures.hpp"
#include "plenum/planning/detail/expansion_ledger.hpp"

namespace plenum::detail::expansion {

/// A sum of terms slope x max(kink - units, 0).
class hinge_sum {
 public:
  /// Each is a kink and its slope.
  explicit hinge_sum(std::vector<weighted> hinges) {
    std::sort(hinges.begin(), hinges.end(),
              [](const weighted& a, const weighted& b) { return a.first > b.first; });
    for (const auto& [kink, slope] : hinges) {
      kinks_.push_back(kink);
      slopes_.push_back(slopes_.back() + slope);
      moments_.push_back(moments_.back() + slope * kink);
    }
  }

  [[nodiscard]] double operator()(double units) const {
    const auto above = static_cast<std::size_t>(
        std::partition_point(kinks_.begin(), kinks_.end(),
                             [units](double kink) { return kink > units; }) -
        kinks_.begin());
    return moments_[above] - slopes_[above] * units;
  }

  [[nodiscard]] double last_kink() const { return kinks_.empty() ? 0 : kinks_[0]; }

 private:
  std::vector<double> kinks_;
  std::vector<double> slopes_{0};
  std::vector<double> moments_{0};
};

/// What the search makes small. Each vector is by period.
struct search_goal {
  std::vector<hinge_sum> costs{};  ///< Of rental and shortfall, less the energy that they save.
  std::vector<double> prices{};    ///< The mean factor on purchases.
  std::vector<double> floors{};    ///< Units to add whatever they cost, as far as limits allow.
  bool rents = false;
};

/// The most units that retirements can take away.
inline double retirable_units(const model& m) {
  double sum = 0;
  for (const lever& what : m.levers) sum += std::max(0.0, -what.units);
  return sum;
}

inline search_goal goal_of(const model& m, const future_sample& sample,
                           std::span<const double> weights, bool rents) {
  search_goal goal{.prices = std::vector<double>(m.periods),
                   .floors = std::vector<double>(m.periods, -infinity),
                   .rents = rents};
  const double quota = rents ? m.quota : 0;
  const double least = -retirable_units(m);
  course_cache held(m, {});
  for (std::size_t t = 0; t < m.periods; ++t) {
    std::vector<weighted> hinges;
    for (const future& world : sample.futures) {
      const double weight = weights[world.scenario] * sample.each;
      goal.prices[t] += weight * world.periods[t].price;
      if (weight == 0 || t + world.delay >= m.periods) continue;
      const future_period& now = world.periods[t + world.delay];
      const auto add = [&](double needed, double cost) {
        if (now.up == 0) return;
        const double kink = needed / now.up - held.at(world.delay).capacity[t + world.delay];
        if (kink > least) hinges.emplace_back(kink, weight * now.up * cost);
      };
      add(now.needed, (quota > 0 ? now.rental : now.shortfall) - now.energy);
      if (quota > 0) add(now.needed - quota, now.shortfall - now.rental);
    }
    goal.costs.emplace_back(std::move(hinges));
  }
  return goal;
}

/// The same goal, with floors that leave no shortfall in a share `level` of the futures.
inline search_goal keeping_level(search_goal goal, const model& m, const future_sample& sample,
                                 std::span<const double> weights, double level) {
  course_cache held(m, {});
  for (std::size_t t = 0; t < m.periods; ++t) {
    std::vector<weighted> gaps = sample.values(weights, [&](const future& world) {
      const std::size_t at = t + world.delay;
      if (at >= m.periods || world.periods[at].up == 0) return -infinity;
      const double needed = world.periods[at].needed - (goal.rents ? m.quota : 0);
      return needed / world.periods[at].up - held.at(world.delay).capacity[at];
    });
    goal.floors[t] = weighted_quantile(gaps, level);
  }
  return goal;
}

}  // namespace plenum::detail::expansion
