#pragma once

// The same decision with one assumption changed, on the same draws.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_orders.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum::detail::expansion {

/// Scales one figure, and says whether it is one that scaling changes.
template <class Figure>
bool scale_figure(Figure& figure, double factor) {
  figure = Figure{figure * factor};
  return base_of(figure) != 0;
}

template <class Figure>
bool scale_figure(std::optional<Figure>& figure, double factor) {
  return figure && scale_figure(*figure, factor);
}

template <class Item, class Figure>
bool scale_each(std::vector<Item>& items, Figure Item::*field, double factor) {
  bool any = false;
  for (Item& item : items) any = scale_figure(item.*field, factor) || any;
  return any;
}

template <class Figure>
bool scale_upgrades(expansion_problem& problem, Figure ceiling_upgrade::*field, double factor) {
  bool any = false;
  for (capacity_ceiling& each : problem.ceilings) {
    any = (each.upgrade && scale_figure((*each.upgrade).*field, factor)) || any;
  }
  return any;
}

inline bool scale_demand(expansion_problem& problem, double factor) {
  const auto scale = [factor](sample_paths& paths) {
    for (std::int64_t i = 0; i < paths.paths(); ++i) {
      for (double& units : paths[i]) units = (std::min)(units * factor, most_units);
    }
  };
  for (expansion_scenario& view : problem.scenarios) {
    scale(view.needed);
    if (view.busy) scale(*view.busy);
  }
  return true;
}

inline bool scale_remedies(expansion_problem& problem, double factor) {
  bool any = false;
  for (capacity_increment& step : problem.increments) {
    const bool remedy = step.kind == order_kind::reclaim || step.kind == order_kind::policy;
    any = (remedy && scale_figure(step.units, factor)) || any;
  }
  return any;
}

struct movable_assumption {
  std::string_view name;
  bool (*scale)(expansion_problem&, double);
};

inline constexpr std::array<movable_assumption, 11> movable_assumptions{{
    {"demand", scale_demand},
    {"prices of increments",
     [](expansion_problem& p, double by) {
       return scale_each(p.increments, &capacity_increment::price, by);
     }},
    {"running costs",
     [](expansion_problem& p, double by) {
       const bool held = scale_each(p.holdings, &capacity_holding::running_cost, by);
       return scale_each(p.increments, &capacity_increment::running_cost, by) || held;
     }},
    {"lead times",
     [](expansion_problem& p, double by) {
       const bool lifts = scale_upgrades(p, &ceiling_upgrade::lead_time, by);
       return scale_each(p.increments, &capacity_increment::lead_time, by) || lifts;
     }},
    {"prices of upgrades",
     [](expansion_problem& p, double by) {
       return scale_upgrades(p, &ceiling_upgrade::price, by);
     }},
    {"gains from reclaim and policy", scale_remedies},
    {"rental price",
     [](expansion_problem& p, double by) { return p.rental && scale_figure(p.rental->price, by); }},
    {"cost of shortfall",
     [](expansion_problem& p, double by) { return scale_figure(p.shortfall_price, by); }},
    {"energy cost",
     [](expansion_problem& p, double by) { return scale_figure(p.energy_cost, by); }},
    {"discount rate",
     [](expansion_problem& p, double by) {
       p.discount_rate = fraction{(std::min)(1.0, p.discount_rate * by)};
       return p.discount_rate > 0;
     }},
    {"budget",
     [](expansion_problem& p, double by) {
       const bool yearly = scale_figure(p.yearly_budget, by);
       return scale_figure(p.budget, by) || yearly;
     }},
}};

/// Plans again, and keeps the chosen plan if the new one is no better.
inline moved_assumption answer_with(expansion_problem problem, const planner& base,
                                    const policy& chosen, const policy& staged) {
  const planner on(std::move(problem), base.options);
  const std::vector<policy> plans{chosen, on.solve(on.goal, on.m.weights, on.near(staged.orders))};
  const std::vector<plan_risk> risks = on.risks_of(plans);
  const std::size_t best = best_of(risks, on.options);
  const order_list orders = plans[best].rule
                                ? orders_on(on.m, plans[best], on.sample.need_at(on.m.weights, 0.5))
                                : plans[best].orders;
  return {risks[best].cost.mean, units_added_by(on.m, orders),
          on.m.money_of((std::max)(0.0, risks[best].saving.mean.base))};
}

inline std::vector<assumption_effect> sensitivities_of(const planner& on, const policy& chosen,
                                                       const policy& staged) {
  const double step = on.options.sensitivity_step;
  if (step == 0) return {};
  std::vector<assumption_effect> effects(movable_assumptions.size());
  in_parallel(effects.size(), on.options.risk.threads, [&](std::size_t i) {
    const movable_assumption& each = movable_assumptions[i];
    expansion_problem lower = on.m.problem;
    if (!each.scale(lower, 1 - step)) return;
    expansion_problem higher = on.m.problem;
    each.scale(higher, 1 + step);
    assumption_effect& effect = effects[i];
    effect = {std::string(each.name), answer_with(std::move(lower), on, chosen, staged),
              answer_with(std::move(higher), on, chosen, staged)};
    effect.swing = on.m.money_of(std::abs((effect.higher.cost - effect.lower.cost).base));
  });
  std::erase_if(effects, [](const assumption_effect& each) { return each.assumption.empty(); });
  sort_by(effects, [](const assumption_effect& each) { return -each.swing.base; });
  return effects;
}

/// Both budgets fall by the same share: the total from what the plan spends on the median path.
inline std::optional<budget_cut_effect> budget_cut_of(const planner& on, const policy& chosen,
                                                      const std::vector<double>& median) {
  const double kept = 1 - on.options.budget_cut;
  const order_list before = played_on(on.m, chosen, median).orders;
  const money budget = on.m.money_of(outlay_of(on.m, before) * kept);
  if (kept == 1 || budget.base == 0) return std::nullopt;
  expansion_problem problem = on.m.problem;
  problem.budget = budget;
  scale_figure(problem.yearly_budget, kept);
  const planner poorer(std::move(problem), on.options);
  policy cut = poorer.solve(poorer.goal, on.m.weights, {on.width() / 2});
  if (chosen.rule) {
    policy reactive = first_steps_of(on.m, cut);
    reactive.rule = chosen.rule;
    reactive.rule->funds = poorer.m.funds;
    cut = poorer.best_among({cut, reactive});
  }
  const plan_risk risk = evaluate(on.m, {chosen, cut}, on.options.risk, false)[1];
  return budget_cut_effect{budget,
                           slips_between(on.m, before, played_on(poorer.m, cut, median).orders),
                           {-risk.saving.mean, risk.saving.standard_error},
                           risk.shortfall_chance};
}

}  // namespace plenum::detail::expansion
