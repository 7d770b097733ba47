#pragma once

// Many plans in one future. Plans go side by side in small groups, a layout that compilers turn
// into vector instructions without reordering any sum.

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "plenum/planning/detail/expansion_futures.hpp"
#include "plenum/planning/detail/expansion_policy.hpp"

namespace plenum::detail::expansion {

inline constexpr std::size_t lane_count = 4;
using lanes = std::array<double, lane_count>;

struct group_period {
  lanes capacity{};
  lanes idle_cost{};  ///< The present value of the upkeep of one unit.
  lanes purchases{};
};

struct plan_group {
  std::vector<group_period> periods;
  lanes quota{};
  lanes other_capital{};
  lanes running{};
};

struct group_outcome {
  lanes capital{};
  lanes running{};
  lanes energy{};
  lanes rental{};
  lanes penalty{};
  lanes idle{};
  lanes short_sum{};
  lanes short_peak{};

  [[nodiscard]] double cost(std::size_t lane) const {
    return capital[lane] + running[lane] + energy[lane] + rental[lane] + penalty[lane];
  }
};

/// Adds `weight` to `short_periods` wherever a plan is short.
inline group_outcome outcome_of(const plan_group& group, const future& world, double weight,
                                std::span<lanes> short_periods) {
  group_outcome sum{.capital = group.other_capital, .running = group.running};
  const lanes quota = group.quota;
  for (std::size_t t = 0; t < short_periods.size(); ++t) {
    const future_period now = world.periods[t];
    const group_period& plans = group.periods[t];
    lanes counted = short_periods[t];
    for (std::size_t i = 0; i < lane_count; ++i) {
      const double working = now.up * plans.capacity[i];
      const double served = working < now.needed ? working : now.needed;
      const double over = now.needed - served;
      const double rented = over < quota[i] ? over : quota[i];
      const double missing = over - rented;
      sum.capital[i] += now.price * plans.purchases[i];
      sum.energy[i] += now.energy * served;
      sum.rental[i] += now.rental * rented;
      sum.penalty[i] += now.shortfall * missing;
      sum.idle[i] += plans.idle_cost[i] * (working - served);
      sum.short_sum[i] += missing;
      sum.short_peak[i] = sum.short_peak[i] > missing ? sum.short_peak[i] : missing;
      counted[i] += missing > negligible ? weight : 0;
    }
    short_periods[t] = counted;
  }
  return sum;
}

/// One thread's workspace.
class plan_evaluator {
 public:
  plan_evaluator(const model& m, std::span<const policy> plans)
      : model_(&m),
        plans_(plans),
        by_delay_(m.periods + 1),
        outcomes_((plans.size() + lane_count - 1) / lane_count),
        short_periods_(outcomes_.size() * m.periods),
        needed_(m.periods) {}

  void run(const future& world) {
    const model& m = *model_;
    std::vector<plan_group>& groups = by_delay_[world.delay];
    const bool first = groups.empty();
    if (first) groups.resize(outcomes_.size(), {std::vector<group_period>(m.periods)});
    for (std::size_t t = 0; t < m.periods; ++t) needed_[t] = world.periods[t].needed;
    for (std::size_t p = 0; p < plans_.size(); ++p) {
      if (first || plans_[p].rule) lay_out(p, world.delay, groups[p / lane_count]);
    }
    for (std::size_t g = 0; g < groups.size(); ++g) {
      outcomes_[g] = outcome_of(groups[g], world, m.weights[world.scenario],
                                std::span(short_periods_).subspan(g * m.periods, m.periods));
    }
  }

  /// Of the last future. The plan is in lane `plan % lane_count`.
  [[nodiscard]] const group_outcome& outcome(std::size_t plan) const {
    return outcomes_[plan / lane_count];
  }
  [[nodiscard]] double cost(std::size_t plan) const {
    return outcome(plan).cost(plan % lane_count);
  }

  /// The weight of the futures that were short, since `clear`.
  [[nodiscard]] double short_weight(std::size_t plan, std::size_t period) const {
    return short_periods_[plan / lane_count * model_->periods + period][plan % lane_count];
  }
  void clear() { std::ranges::fill(short_periods_, lanes{}); }

 private:
  void lay_out(std::size_t plan, std::size_t delay, plan_group& group) const {
    const model& m = *model_;
    const std::size_t lane = plan % lane_count;
    const course path = course_of(m, orders_on(m, plans_[plan], needed_), delay);
    group.quota[lane] = plans_[plan].rents ? m.quota : 0;
    group.other_capital[lane] = path.other_capital;
    group.running[lane] = path.running;
    for (std::size_t t = 0; t < m.periods; ++t) {
      group_period& period = group.periods[t];
      period.capacity[lane] = path.capacity[t];
      period.idle_cost[lane] =
          m.discount[t] * path.upkeep[t] / std::max(path.capacity[t], negligible);
      period.purchases[lane] = path.purchases[t];
    }
  }

  const model* model_;
  std::span<const policy> plans_;
  std::vector<std::vector<plan_group>> by_delay_;
  std::vector<group_outcome> outcomes_;
  std::vector<lanes> short_periods_;
  std::vector<double> needed_;
};

}  // namespace plenum::detail::expansion
