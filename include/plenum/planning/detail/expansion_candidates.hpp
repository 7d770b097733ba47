#pragma once

// The plans that a decision compares.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_planner.hpp"

namespace plenum::detail::expansion {

struct named_policy {
  std::string name;
  policy plan;
};

/// What people do without a search: reclaim, rent, or buy at once for the highest need.
inline void add_simple_options(const planner& on, const search_goal& unrented,
                               std::vector<named_policy>& options) {
  const model& m = on.m;
  if (std::ranges::any_of(m.levers, is_remedy)) {
    options.push_back({"reclaim only", on.solve(unrented, m.weights, on.scope_of(is_remedy))});
  }
  if (m.problem.rental) options.push_back({"rent", {.rents = true}});
  if (std::ranges::count(m.levers, order_kind::purchase, &lever::kind) == 0) return;
  const double peak = (std::ranges::max)(on.sample.need_at(m.weights, on.options.service_level));
  search_goal for_peak = without_costs(unrented);
  std::ranges::transform(course_of(m, {}, 0).capacity, for_peak.floors.begin(),
                         [peak](double held) { return peak - held; });
  const search_scope hardware = on.scope_of([](const lever& what) {
    return what.kind == order_kind::purchase || what.kind == order_kind::upgrade;
  });
  options.push_back({"buy now for the peak", cheapest(m, for_peak, hardware)});
}

/// Each increment without its rivals: nodes against pods, this generation against the next.
inline void add_single_options(const planner& on, const policy& staged,
                               std::vector<named_policy>& options) {
  const auto is_rival = [](const lever& what) { return what.units > 0 && !is_remedy(what); };
  if (std::ranges::count_if(on.m.levers, is_rival) < 2) return;
  for (const lever& one : on.m.levers) {
    if (!is_rival(one)) continue;
    search_scope scope =
        on.scope_of([&](const lever& what) { return &what == &one || !is_rival(what); });
    scope.start = staged.orders;
    options.push_back({"only " + one.item, on.solve(on.goal, on.m.weights, scope)});
  }
}

/// What a plan orders at once, its remedies, and the later orders that make room for those.
inline policy first_steps_of(const model& m, const policy& plan) {
  policy first = plan;
  std::erase_if(first.orders, [&m](const placed_order& order) {
    return order.period > 0 && !is_remedy(m.levers[order.lever]);
  });
  for (const placed_order& order : plan.orders) {
    const bool makes_room = order.period > 0 && m.levers[order.lever].units <= 0;
    if (makes_room && breach_of(m, first.orders)) first.orders.push_back(order);
  }
  return first;
}

/// The staged plan's first steps, then the best of some rules.
inline std::optional<policy> reactive_option(const planner& on, const policy& staged) {
  const model& m = on.m;
  const ledger books(m, staged.orders);
  const auto rank = [&](std::size_t d) {
    const lever& what = m.levers[d];
    return std::pair(static_cast<double>(books.counts[d]) * what.units, -what.price / what.units);
  };
  std::optional<std::size_t> main;
  for (std::size_t d = 0; d < m.levers.size(); ++d) {
    if (m.levers[d].units <= 0 || is_remedy(m.levers[d])) continue;
    if (!main || rank(*main) < rank(d)) main = d;
  }
  if (!main) return std::nullopt;
  policy start = first_steps_of(m, staged);
  std::vector<policy> rules;
  for (const double headroom : {-0.1, 0.0, 0.1, 0.25}) {
    start.rule = {*main, headroom, m.periods_up(reorder_rule{}.lookback)};
    rules.push_back(start);
  }
  return on.best_among(rules);
}

/// A share of the way from one plan to another, with supply rounded down and room rounded up.
inline policy blend_of(const model& m, const policy& from, const policy& to, double share) {
  policy blend{.rents = from.rents};
  for (std::size_t d = m.levers.size(); d-- > 0;) {
    const std::vector<std::int64_t> a = ordered_so_far(m, from.orders, d);
    const std::vector<std::int64_t> b = ordered_so_far(m, to.orders, d);
    std::int64_t placed = 0;
    for (std::size_t t = 0; t < m.periods; ++t) {
      const double mean = std::lerp(static_cast<double>(a[t]), static_cast<double>(b[t]), share);
      const std::int64_t count = m.levers[d].units > 0 ? floor_count(mean) : ceil_count(mean);
      if (count > placed) blend.orders.push_back({t, d, count - placed});
      placed = (std::max)(placed, count);
    }
  }
  sort_by_period(blend.orders);
  return blend;
}

/// Moves the best plan so far towards the one made for the scenario that it regrets most.
inline policy hedged_option(const planner& on, const std::vector<policy>& informed,
                            const policy& staged) {
  std::vector<policy> tried = informed;
  tried.push_back(staged);
  for (int round = 0; round < 3; ++round) {
    const std::vector<plan_risk> risks = on.risks_of(tried);
    const std::size_t best = best_of(risks, on.options);
    const std::vector<scenario_risk>& fares = risks[best].scenarios;
    const auto regret = [](const scenario_risk& each) { return each.regret.mean.base; };
    const policy& goal =
        informed.begin()[std::ranges::max_element(fares, {}, regret) - fares.begin()];
    for (int eighths = 1; eighths < 8; ++eighths) {
      tried.push_back(blend_of(on.m, tried[best], goal, eighths / 8.0));
    }
  }
  return on.best_among(tried);
}

struct option_list {
  std::vector<named_policy> options;
  std::vector<std::size_t> informed;  ///< By scenario: the option that was made for it.
  policy staged;
};

/// The simplest come first, and so win ties.
inline option_list options_of(const planner& on) {
  const model& m = on.m;
  option_list list{{{"do nothing", {}}}, {}, on.staged()};
  std::vector<named_policy>& options = list.options;
  const policy& staged = list.staged;
  const search_goal other = goal_of(m, on.sample, m.weights, m.problem.rental && !staged.rents);
  add_simple_options(on, staged.rents ? other : on.goal, options);
  list.informed = {options.size()};
  options.push_back({"staged", staged});
  if (m.problem.rental) {
    options.push_back({staged.rents ? "staged without rental" : "staged with rental",
                       on.solve(other, m.weights, on.near(staged.orders))});
  }
  options.push_back(
      on.keeps_level()
          ? named_policy{"staged for least cost", cheapest(m, on.goal, on.near(staged.orders))}
          : named_policy{"staged for the service level",
                         on.at_level(on.options.service_level, staged.orders)});
  add_single_options(on, staged, options);
  if (const auto rule = on.options.reactive_rule ? reactive_option(on, staged) : std::nullopt)
    options.push_back({"reactive rule", *rule});
  if (m.weights.size() > 1) {
    list.informed.clear();
    std::vector<policy> informed;
    for (std::size_t s = 0; s < m.weights.size(); ++s) {
      const search_goal goal = goal_of(m, on.sample, on.only(s), staged.rents);
      informed.push_back(on.solve(goal, on.only(s), on.near(staged.orders)));
      list.informed.push_back(options.size());
      options.push_back({"sized for " + m.problem.scenarios[s].name, informed.back()});
    }
    if (on.options.criterion == plan_criterion::least_regret) {
      options.push_back({"hedged", hedged_option(on, informed, staged)});
    }
  }
  for (const expansion_plan& own : on.options.plans)
    options.push_back({own.name, policy_of(m, own)});
  return list;
}

}  // namespace plenum::detail::expansion
