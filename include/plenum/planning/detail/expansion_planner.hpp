#pragma once

// The plans that a decision compares.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_search.hpp"
#include "plenum/planning/detail/risk_results.hpp"
#include "plenum/planning/expansion_decision.hpp"

namespace plenum::detail::expansion {

struct named_policy {
  std::string name;
  policy plan;
};

/// How far a plan is from the service level: the chance of a shortfall above it, over all periods.
inline double service_deficit(const plan_risk& risk, double level) {
  double deficit = 0;
  for (const fraction chance : risk.shortfall_chance_by_period) {
    deficit += std::max(0.0, chance - (1 - level));
  }
  return std::round(deficit * 1e6) / 1e6;
}

/// What a criterion asks first. Expected cost breaks ties.
inline double score_of(const plan_risk& risk, const expansion_options& options) {
  switch (options.criterion) {
    case plan_criterion::tail_cost: return risk.tail_cost.mean.base;
    case plan_criterion::least_regret: return risk.worst_regret.base;
    case plan_criterion::service_level: return service_deficit(risk, options.service_level);
    case plan_criterion::expected_cost: break;
  }
  return risk.cost.mean.base;
}

/// The first of the best.
inline std::size_t best_of(const std::vector<plan_risk>& risks, const expansion_options& options) {
  const auto rank = [&options](const plan_risk& risk) {
    return std::tuple(risk.breach.has_value(), score_of(risk, options), risk.cost.mean.base);
  };
  return static_cast<std::size_t>(std::ranges::min_element(risks, {}, rank) - risks.begin());
}

/// One problem with its futures.
class planner {
 public:
  model m;
  expansion_options options;
  future_sample sample;
  search_goal goal;  ///< The expected cost over all scenarios.

  planner(expansion_problem problem, expansion_options given)
      : m(std::move(problem)),
        options(checked(std::move(given))),
        sample(m, options.risk),
        goal(goal_of(m, sample, m.weights, worth_renting())) {}

  [[nodiscard]] bool keeps_level() const {
    return options.criterion == plan_criterion::service_level;
  }
  [[nodiscard]] std::size_t width() const { return static_cast<std::size_t>(options.search_width); }

  [[nodiscard]] std::vector<double> only(std::size_t scenario) const {
    std::vector<double> weights(m.weights.size());
    weights[scenario] = 1;
    return weights;
  }

  /// The cheapest orders; under a service level, the cheapest that keep it.
  [[nodiscard]] policy solve(const search_goal& costs, std::span<const double> weights,
                             const search_scope& scope) const {
    if (!keeps_level()) return cheapest(m, costs, scope);
    return cheapest(m, keeping_level(costs, m, sample, weights, options.service_level), scope);
  }

  /// The same over all scenarios, as the best of searches from several starts.
  [[nodiscard]] policy staged() const {
    const policy wide = solve(goal, m.weights, {width()});
    const policy narrow = solve(goal, m.weights, near({}));
    std::vector<policy> tried{wide};
    if (narrow != wide)
      tried.push_back(solve(goal, m.weights, {.width = width(), .start = narrow.orders}));
    const bool delayed = std::ranges::max(sample.futures, {}, &future::delay).delay > 0;
    if (keeps_level()) {
      // Floors are by promised date and the level is by actual date, so they may need to be higher.
      for (const double share : {0.7, 0.4, 0.0}) {
        if (delayed)
          tried.push_back(at_level(1 - (1 - options.service_level) * share, wide.orders));
      }
      return best_among(tried);
    }
    if (delayed && !std::ranges::all_of(m.levers, &lever::slips)) {
      tried = {cheapest_among(tried)};
      for (order_list orders : {tried[0].orders, order_list{}}) {
        for (const goal_for levers : {goal_for::prompt, goal_for::slipping}) {
          tried.push_back(
              cheapest(m, goal_of(m, sample, m.weights, goal.rents, levers, orders), near(orders)));
          orders = tried.back().orders;
        }
      }
    }
    return cheapest_among(tried);
  }

  /// A search with less width, from a plan that is likely to be near.
  [[nodiscard]] search_scope near(const order_list& start) const {
    return {.width = width() / 4, .start = start};
  }

  [[nodiscard]] policy at_level(double level, const order_list& start) const {
    return cheapest(m, keeping_level(goal, m, sample, m.weights, level), near(start));
  }

  template <class Allowed>
  [[nodiscard]] search_scope scope_of(Allowed allowed) const {
    search_scope scope{width() / 4};
    for (const lever& what : m.levers) scope.barred.push_back(!allowed(what));
    return scope;
  }

  /// With all that the criterion needs.
  [[nodiscard]] std::vector<plan_risk> risks_of(std::vector<policy> plans) const {
    return evaluate(m, std::move(plans), options.risk,
                    options.criterion == plan_criterion::tail_cost);
  }

  [[nodiscard]] policy best_among(const std::vector<policy>& plans) const {
    return plans[best_of(risks_of(plans), options)];
  }

 private:
  [[nodiscard]] policy cheapest_among(const std::vector<policy>& plans) const {
    return plans.size() == 1 ? plans[0]
                             : plans[best_of(evaluate(m, plans, options.risk, false), {})];
  }

  static expansion_options checked(expansion_options given) {
    require_positive_share("service_level", given.service_level);
    require(given.sensitivity_step >= 0 && given.sensitivity_step < 1, "sensitivity_step",
            given.sensitivity_step, "from 0 to below 100 %");
    require_share("budget_cut", given.budget_cut);
    require(given.search_width >= 256 && given.search_width <= 262'144, "search_width",
            given.search_width, "from 256 to 262,144");
    return given;
  }

  [[nodiscard]] bool worth_renting() const {
    double saved = 0;
    for (const future& world : sample.futures) {
      for (const future_period& now : world.periods) {
        saved += m.weights[world.scenario] * (now.shortfall - now.rental);
      }
    }
    return m.problem.rental && (keeps_level() || saved >= 0);
  }
};

inline bool is_remedy(const lever& what) {
  return what.kind == order_kind::reclaim || what.kind == order_kind::policy;
}

/// What people do without a search: reclaim, rent, or buy at once for the highest need.
inline void add_simple_options(const planner& on, const search_goal& unrented,
                               std::vector<named_policy>& options) {
  const model& m = on.m;
  if (std::ranges::any_of(m.levers, is_remedy)) {
    options.push_back({"reclaim only", on.solve(unrented, m.weights, on.scope_of(is_remedy))});
  }
  if (m.problem.rental) options.push_back({"rent", {.rents = true}});
  if (std::ranges::count(m.levers, order_kind::purchase, &lever::kind) == 0) return;
  const double peak = std::ranges::max(on.sample.need_at(m.weights, on.options.service_level));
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

/// What a plan orders at once, and its remedies.
inline policy first_steps_of(const model& m, policy plan) {
  std::erase_if(plan.orders, [&m](const placed_order& order) {
    return order.period > 0 && !is_remedy(m.levers[order.lever]);
  });
  return plan;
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

/// Moves weight to the scenario of greatest regret, and plans again (fictitious play).
inline policy hedged_option(const planner& on, const std::vector<policy>& informed, policy plan) {
  std::vector<policy> tried = informed;
  tried.push_back(plan);
  std::vector<double> weights = on.m.weights;
  for (int round = 2; round < 8; ++round) {
    const std::vector<scenario_risk> last = on.risks_of(tried).back().scenarios;
    const auto regret = [](const scenario_risk& each) { return each.regret.mean.base; };
    const auto worst = std::ranges::max_element(last, {}, regret) - last.begin();
    for (double& weight : weights) weight *= 1 - 1.0 / round;
    weights[static_cast<std::size_t>(worst)] += 1.0 / round;
    plan = cheapest(on.m, goal_of(on.m, on.sample, weights, plan.rents), on.near(plan.orders));
    tried.push_back(plan);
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
  if (const auto rule = reactive_option(on, staged)) options.push_back({"reactive rule", *rule});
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
