#pragma once

// What to order and when, under uncertainty and within the limits of the building.

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_orders.hpp"
#include "plenum/planning/detail/expansion_sensitivity.hpp"
#include "plenum/planning/detail/expansion_unmet.hpp"
#include "plenum/planning/detail/expansion_verdict.hpp"
#include "plenum/planning/expansion_decision.hpp"

namespace plenum {
namespace detail::expansion {

/// Fills in the options and the choice among them.
inline void compare(const planner& on, const option_list& list, const std::vector<double>& median,
                    expansion_decision& decision) {
  const model& m = on.m;
  std::vector<policy> plans;
  for (const named_policy& option : list.options) plans.push_back(option.plan);
  const std::vector<plan_risk> risks = evaluate(m, plans, on.options.risk, true);
  const std::size_t chosen = decision.chosen = best_of(risks, on.options);
  std::vector<policy> against = plans;
  std::swap(against[0], against[chosen]);
  std::vector<plan_risk> paired = evaluate(m, against, on.options.risk, false);
  std::swap(paired[0], paired[chosen]);
  for (std::size_t i = 0; i < plans.size(); ++i) {
    const order_list orders = orders_on(m, plans[i], median);
    expansion_option option{
        plan_of(m, list.options[i].name, plans[i]),
        risks[i],
        units_added_by(m, orders),
        m.money_of(outlay_of(m, orders)),
        {m.money_of(0) - paired[i].saving.mean, paired[i].saving.standard_error}};
    option.risk.plan = option.plan.name;
    if (i == chosen) {
      option.reason = winning_reason(risks[i], on.options);
    } else if (plans[i] == plans[chosen]) {
      option.verdict = option_verdict::same_plan;
      option.reason = "the same plan";
    } else {
      std::tie(option.verdict, option.reason) = losing_reason(option, risks[chosen], on.options);
    }
    decision.options.push_back(std::move(option));
  }
}

}  // namespace detail::expansion

/// The dated orders of least expected cost; under `plan_criterion::service_level`, the cheapest
/// that keep the level as far as the limits allow. It is the option "staged" of a decision.
[[nodiscard]] inline expansion_plan staged_plan_of(const expansion_problem& problem,
                                                   const expansion_options& options = {}) {
  const detail::expansion::planner on(problem, options);
  return plan_of(on.m, "staged", on.staged());
}

/// Searches for plans, sets them against common futures, chooses one and explains the choice.
/// Demand that cannot be met is no error: see `expansion_decision::unmet`.
[[nodiscard]] inline expansion_decision expansion_decision_of(
    const expansion_problem& problem, const expansion_options& options = {}) {
  namespace core = detail::expansion;
  const core::planner on(problem, options);
  const core::option_list list = options_of(on);
  const std::vector<double> median = on.sample.need_at(on.m.weights, 0.5);
  expansion_decision decision{.futures = future_count(on.m, options.risk)};
  compare(on, list, median, decision);
  const core::policy& chosen = list.options[decision.chosen].plan;
  const core::policy dated = played_on(on.m, chosen, median);
  decision.periods = periods_of(on, chosen, dated.orders, decision.options[decision.chosen].risk);
  decision.orders = dated_orders_of(on, dated, chosen.rule.has_value(), decision.periods);
  decision.unmet = unmet_demand_of(on, on.m.weights, list.staged.orders);
  for (std::size_t s = 0; s < list.informed.size(); ++s) {
    const std::size_t option = list.informed[s];
    decision.scenarios.push_back(
        {problem.scenarios[s].name, option,
         unmet_demand_of(on, on.only(s), list.options[option].plan.orders)});
  }
  decision.robust = robust_decisions_of(on.m, list);
  decision.sensitivities = sensitivities_of(on, chosen, list.staged);
  decision.budget_cut = budget_cut_of(on, chosen, median);
  return decision;
}

}  // namespace plenum
