#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "plenum/planning/detail/risk_sums.hpp"

namespace plenum::detail::expansion {

inline sampled_mean<money> as_money(const model& m, sampled_mean<double> value) {
  return {m.money_of(value.mean), m.money_of(value.standard_error)};
}

inline sampled_mean<fraction> as_chance(sampled_mean<double> value) {
  return {fraction{std::clamp(value.mean, 0.0, 1.0)}, fraction{value.standard_error}};
}

/// Differences were summed from the pilot's cheapest plan. If another proves cheaper, the two
/// standard errors are added, which bounds the true one.
inline void add_scenario_risks(const model& m, const risk_sums& sums,
                               std::span<const std::int64_t> words, std::size_t scenario,
                               std::vector<plan_risk>& risks) {
  const auto mean = [&](std::size_t plan, std::size_t what) {
    return sums.mean_of(words, plan, measure::scenarios + measure::per_scenario * scenario + what);
  };
  const auto rank = [&](std::size_t plan) {
    return std::pair(risks[plan].breach.has_value(), mean(plan, measure::scenario_gap).mean);
  };
  std::size_t best = 0;
  for (std::size_t p = 1; p < risks.size(); ++p) {
    if (rank(p) < rank(best)) best = p;
  }
  const sampled_mean<double> least = mean(best, measure::scenario_gap);
  for (std::size_t p = 0; p < risks.size(); ++p) {
    const sampled_mean<double> gap = mean(p, measure::scenario_gap);
    const double error = gap.mean == least.mean ? 0 : gap.standard_error + least.standard_error;
    const sampled_mean<money> regret = as_money(m, {gap.mean - least.mean, error});
    risks[p].scenarios.push_back({m.problem.scenarios[scenario].name,
                                  as_money(m, mean(p, measure::scenario_cost)), regret,
                                  as_chance(mean(p, measure::scenario_short))});
    risks[p].worst_regret = m.money_of((std::max)(risks[p].worst_regret.base, regret.mean.base));
  }
}

/// Without the plans' names.
inline std::vector<plan_risk> risks_from(const model& m, const risk_sums& sums,
                                         std::span<const std::int64_t> words) {
  std::vector<plan_risk> risks;
  const auto periods = static_cast<double>(m.periods);
  for (std::size_t p = 0; p < sums.plans().size(); ++p) {
    const auto mean = [&](std::size_t what) { return sums.mean_of(words, p, what); };
    const auto term = [&](std::size_t what) { return m.money_of(mean(what).mean); };
    const sampled_mean<double> missing = mean(measure::short_sum);
    risks.push_back(
        {.cost = as_money(m, mean(measure::cost)),
         .terms = {term(measure::capital), term(measure::running), term(measure::energy),
                   term(measure::rental), term(measure::penalty)},
         .tail_cost = as_money(m, sums.tail_of(words, p)),
         .saving = as_money(m, mean(measure::saving)),
         .idle_spend = as_money(m, mean(measure::idle)),
         .shortfall_chance = as_chance(mean(measure::any_short)),
         .peak_shortfall = mean(measure::short_peak),
         .mean_shortfall = {missing.mean / periods, missing.standard_error / periods},
         .breach = breach_of(m, sums.plans()[p].orders)});
    for (std::size_t t = 0; t < m.periods; ++t) {
      risks.back().shortfall_chance_by_period.emplace_back(sums.chance_of(words, p, t));
    }
  }
  for (std::size_t s = 0; s < m.weights.size(); ++s) add_scenario_risks(m, sums, words, s, risks);
  return risks;
}

/// Savings are from the first plan. Without `tails`, it saves the pilot, and tail costs are loose.
inline std::vector<plan_risk> evaluate(const model& m, std::vector<policy> plans,
                                       risk_options options, bool tails) {
  options.baseline = 0;
  const risk_sums sums(m, std::move(plans), options, tails ? risk_sums::pilot_size : 1);
  return risks_from(m, sums, sums.words_of(0, 1));
}

}  // namespace plenum::detail::expansion
