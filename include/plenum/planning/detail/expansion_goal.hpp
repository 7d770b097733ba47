#pragma once

// The expected cost of each period, as a function of the units that orders have added by then.
// Where a future delays supply by d periods, the units promised for t meet the need of t + d, so
// the cost still splits by period.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_futures.hpp"
#include "plenum/planning/detail/expansion_ledger.hpp"

namespace plenum::detail::expansion {

/// A sum of terms slope x max(kink - units, 0).
class hinge_sum {
 public:
  hinge_sum() = default;

  /// Each is a kink and its slope.
  explicit hinge_sum(std::vector<weighted> hinges) {
    sort_values(hinges);
    kinks_.resize(hinges.size());
    slopes_.resize(hinges.size() + 1);
    moments_.resize(hinges.size() + 1);
    for (std::size_t i = 0; i < hinges.size(); ++i) {
      const auto& [kink, slope] = hinges[hinges.size() - 1 - i];
      kinks_[i] = kink;
      slopes_[i + 1] = slopes_[i] + slope;
      moments_[i + 1] = moments_[i] + slope * kink;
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
  std::vector<double> kinks_;  ///< Falling. The other two are sums over those before each.
  std::vector<double> slopes_{0};
  std::vector<double> moments_{0};
};

/// The futures in which the same levers have ended by the time that a period's deliveries come.
struct cost_part {
  std::size_t delay = 0;  ///< The least of theirs.
  double discount = 0;    ///< Their weights, each times the discount factor of that time.
  hinge_sum cost{};       ///< Of rental and shortfall, less the energy that they save.
};

/// What the search makes small. The first three are by period.
struct search_goal {
  std::vector<std::vector<cost_part>> parts{};
  std::vector<double> prices{};  ///< The mean factor on purchases.
  std::vector<double> floors{};  ///< Units to add whatever they cost, as far as limits allow.
  bool rents = false;
  std::vector<bool> settled{};  ///< By lever: its orders are fixed, and counted in the costs.
};

/// Which levers a goal is for. Those that do not slip are taken to slip with the rest in a goal for
/// all, which is why it helps to search each kind again with the other settled.
enum class goal_for : std::uint8_t { all, slipping, prompt };

/// The most units that retirements can take away.
inline double retirable_units(const model& m) {
  double sum = 0;
  for (const lever& what : m.levers) sum += (std::max)(0.0, -what.units);
  return sum;
}

/// The least delay that ends the same slipping levers by period `t` as `delay` does.
inline std::size_t like_delay(const model& m, std::size_t t, std::size_t delay) {
  std::size_t least = 0;
  for (const lever& what : m.levers) {
    if (what.slips() && t < what.end && t + delay >= what.end)
      least = (std::max)(least, what.end - t);
  }
  return least;
}

inline std::vector<cost_part> parts_of(const model& m, const future_sample& sample,
                                       std::span<const double> weights, std::size_t t,
                                       const search_goal& goal, bool late, course_cache& held) {
  const double quota = goal.rents ? m.quota : 0;
  const double least = -retirable_units(m);
  std::vector<std::size_t> alike;
  for (std::size_t delay = 0; t + delay < m.periods; ++delay)
    alike.push_back(like_delay(m, t, delay));
  std::vector<double> discounts(alike.size());
  std::vector<std::vector<weighted>> hinges(alike.size());
  hinges[0].reserve(2 * sample.futures.size());
  for (const future& world : sample.futures) {
    const double weight = weights[world.scenario] * sample.each;
    const std::size_t at = t + (late ? world.delay : 0);
    if (weight == 0 || at >= m.periods) continue;
    const future_period& now = world.periods[at];
    discounts[alike[at - t]] += weight * m.discount[at];
    if (now.up == 0) continue;
    const auto add = [&](double needed, double cost) {
      const double kink = needed / now.up - held.at(world.delay).capacity[at];
      if (kink > least) hinges[alike[at - t]].emplace_back(kink, weight * now.up * cost);
    };
    add(now.needed, (quota > 0 ? now.rental : now.shortfall) - now.energy);
    if (quota > 0) add(now.needed - quota, now.shortfall - now.rental);
  }
  std::vector<cost_part> parts;
  for (std::size_t delay = 0; delay < alike.size(); ++delay) {
    if (delay > 0 && discounts[delay] == 0) continue;
    parts.push_back({delay, discounts[delay], hinge_sum(std::move(hinges[delay]))});
  }
  return parts;
}

/// `orders` are needed only for the levers that the goal is not for.
inline search_goal goal_of(const model& m, const future_sample& sample,
                           std::span<const double> weights, bool rents,
                           goal_for levers = goal_for::all, order_list orders = {}) {
  search_goal goal{.prices = std::vector<double>(m.periods),
                   .floors = std::vector<double>(m.periods, -infinity),
                   .rents = rents};
  for (const lever& what : m.levers) {
    goal.settled.push_back(levers == (what.slips() ? goal_for::prompt : goal_for::slipping));
  }
  std::erase_if(orders, [&](const placed_order& order) { return !goal.settled[order.lever]; });
  course_cache held(m, orders);
  for (const future& world : sample.futures) {
    for (std::size_t t = 0; t < m.periods; ++t) {
      goal.prices[t] += weights[world.scenario] * sample.each * world.periods[t].price;
    }
  }
  for (std::size_t t = 0; t < m.periods; ++t) {
    goal.parts.push_back(parts_of(m, sample, weights, t, goal, levers != goal_for::prompt, held));
  }
  return goal;
}

/// The same prices, but only floors count, and not rental or shortfall.
inline search_goal without_costs(search_goal goal) {
  for (std::vector<cost_part>& parts : goal.parts) {
    for (cost_part& part : parts) part.cost = {};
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
