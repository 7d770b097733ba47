#pragma once

// Many plans in one future, laid out in groups of lanes.

#include <algorithm>

#include <cstddef>
#include <span>
#include <vector>

#include "plenum/planning/detail/expansion_policy.hpp"
#include "plenum/planning/detail/risk_lanes.hpp"

namespace plenum::detail::expansion {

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
      run_group({groups[g], world, m.weights[world.scenario],
                 std::span(short_periods_).subspan(g * m.periods, m.periods), outcomes_[g]});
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
          m.discount[t] * path.upkeep[t] / (std::max)(path.capacity[t], negligible);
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
