#pragma once

// The search for one problem under one criterion.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_search.hpp"
#include "plenum/planning/detail/risk_results.hpp"
#include "plenum/planning/expansion_decision.hpp"

namespace plenum::detail::expansion {

/// How far a plan is from the service level: the chance of a shortfall above it, over all periods.
inline double service_deficit(const plan_risk& risk, double level) {
  double deficit = 0;
  for (const fraction chance : risk.shortfall_chance_by_period) {
    deficit += (std::max)(0.0, chance - (1 - level));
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
    const bool delayed = (std::ranges::max)(sample.futures, {}, &future::delay).delay > 0;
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

}  // namespace plenum::detail::expansion
