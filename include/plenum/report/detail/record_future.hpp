#pragma once

// The parts of a record on what is to come: the outlook, the options and the risks.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plenum/report/detail/outlook_sections.hpp"
#include "plenum/report/detail/record_basis.hpp"

namespace plenum::detail {

/// On the record's clock, and for a year at most: the next record scores no more.
inline void keep_baseline(record_outlook& made, const demand_baseline& baseline, duration today) {
  made.submitted = baseline.history.total.points;
  for (series_point& point : made.submitted) point.time -= today;
  stored_forecast& forecast = made.forecast = baseline.quantiles;
  forecast.clock_start.reset();
  const auto kept = (std::min)(forecast.times.size(),
                               static_cast<std::size_t>(ceil_count(1_year / forecast.interval)));
  forecast.times.resize(kept);
  forecast.values.resize(kept);
  for (duration& time : forecast.times) time -= today;
}

inline record_outlook outlook_part(const record_basis& basis) {
  const outlook& ahead = basis.ahead;
  record_outlook made{.warnings = ahead.warnings};
  for (const planning_horizon& each : ahead.horizons)
    made.horizons.push_back({std::string(each.name.view()), each.from, each.to});
  for (const scenario_outlook& each : ahead.scenarios) {
    made.scenarios.push_back(
        {each.scenario.name, fraction{each.scenario.weight}, each.resources.front().horizons});
  }
  bool past_units = false;
  for (const limit_timing& each : ahead.limits) {
    // What comes with the nodes is no limit once more of those are due.
    const kind_domain part = each.kind->domain;
    const bool with_nodes = (part == kind_domain::compute && each.kind->rule == kind_rule::total) ||
                            part == kind_domain::scheduler;
    if (each.chance == 0 || (past_units && with_nodes)) continue;
    past_units = past_units || is_scarce_kind(*each.kind, ahead);
    made.limits.push_back({each.kind->name, each.kind->dimension->symbol, each.supply,
                           each.demand_known, each.early, each.median, each.late, each.chance});
  }
  if (ahead.baseline) keep_baseline(made, *ahead.baseline, basis.today.today);
  if (!basis.plan) return made;
  for (const scenario_risk& fares : basis.chosen().risk.scenarios) {
    const auto same = std::ranges::find(made.scenarios, fares.scenario, &record_scenario::name);
    if (same == made.scenarios.end()) continue;
    same->expected_cost = basis.if_priced(fares.cost.mean);
    same->regret = basis.if_priced(fares.regret.mean);
  }
  for (const capacity_period& each : basis.plan->periods)
    made.months.push_back(
        {each.start, each.needed_low, each.needed, each.needed_high, each.capacity});
  return made;
}

/// Without the amounts that the plan's own reasons quote: a table has them, if they are known.
inline std::string reason_for(const expansion_option& option, const expansion_option& chosen) {
  switch (option.verdict) {
    case option_verdict::more_regret: return "more regret in its worst scenario";
    case option_verdict::worse_tail: return "a dearer worst case";
    case option_verdict::costs_more: break;
    default: return option.reason;
  }
  const plan_costs& own = option.risk.terms;
  const plan_costs& best = chosen.risk.terms;
  const money owning = own.capital + own.running - best.capital - best.running;
  const money shortfall = own.shortfall - best.shortfall;
  if (option.extra_cost.mean <= 2 * option.extra_cost.standard_error) return "about as good";
  if (own.rental - best.rental > (std::max)(owning, shortfall)) return "pays more rent";
  return shortfall > owning ? "leaves more unmet" : "pays for more capacity";
}

/// The search's name for an option, in a buyer's words.
inline std::string option_name(const std::string& name) {
  if (name == "reclaim only") return "fix without buying";
  if (name == "staged for the service level") return "buy to be seldom short";
  if (name == "staged for least cost") return "buy for the least cost";
  if (name.starts_with("staged")) return "buy in steps" + name.substr(6);
  if (name.starts_with("sized for ")) return "best for " + name.substr(10);
  return name;
}

inline fraction time_short_of(const plan_risk& risk) {
  double sum = 0;
  for (const fraction chance : risk.shortfall_chance_by_period) sum += chance;
  return fraction{sum / static_cast<double>(risk.shortfall_chance_by_period.size())};
}

inline std::vector<record_option> options_part(const record_basis& basis) {
  std::vector<record_option> made;
  if (!basis.plan) return made;
  for (const expansion_option& each : basis.plan->options) {
    if (each.verdict == option_verdict::same_plan) continue;
    const plan_risk& risk = each.risk;
    const auto same = [&risk](const expansion_option& other) {
      return other.risk.cost.mean == risk.cost.mean;
    };
    if (&each != &basis.chosen() && &*std::ranges::find_if(basis.plan->options, same) != &each)
      continue;
    made.push_back({option_name(each.plan.name), &each == &basis.chosen(), each.verdict,
                    each.units_added, basis.if_priced(each.outlay), basis.if_priced(risk.cost.mean),
                    basis.if_priced(risk.cost.standard_error), basis.if_priced(risk.tail_cost.mean),
                    basis.if_priced(risk.idle_spend.mean), basis.if_priced(risk.worst_regret),
                    time_short_of(risk), risk.mean_shortfall.mean,
                    reason_for(each, basis.chosen())});
  }
  return made;
}

inline std::string unmet_sentence(const unmet_demand& unmet, const record_words& say) {
  std::string why = unmet.text;
  if (unmet.constraint == expansion_constraint::lead_time)
    why = "no order can be in service sooner";
  if (unmet.constraint == expansion_constraint::budget) why = "the budget does not cover it";
  if (unmet.constraint == expansion_constraint::upgrade_lead_time)
    why = "more " + unmet.name + " cannot be ready sooner";
  return fmt::format("From {} to {}, any plan is short of the forecast need by up to {}: {}.",
                     say.date(unmet.from), say.date(unmet.to),
                     say.units(std::ceil(unmet.shortfall)), why);
}

inline std::vector<std::string> risks_part(const record_basis& basis, const record_words& say) {
  if (!basis.plan) return {};
  const plan_risk& risk = basis.chosen().risk;
  const plan_risk& idle = basis.plan->options.front().risk;
  std::string little = fmt::format(
      "Too little: if the plan is never revised, the need is above the capacity in {} of the "
      "months of all futures. The gap averages {} over all months, and {} in the worst.",
      in_percent(time_short_of(risk)), say.units(risk.mean_shortfall.mean),
      record_words::figure(std::round(risk.peak_shortfall.mean)));
  if (basis.plan->chosen != 0) {
    little += fmt::format(" Doing nothing is short in {} of them, with a mean gap of {}.",
                          in_percent(time_short_of(idle)), say.units(idle.mean_shortfall.mean));
  }
  std::string much =
      fmt::format("Too much: capacity above the need takes {} of the expected cost",
                  in_percent(risk.cost.mean.base > 0 ? risk.idle_spend.mean / risk.cost.mean : 0));
  much += basis.priced() ? fmt::format(", or {}.", say.estimate(risk.idle_spend.mean)) : ".";
  std::vector<std::string> risks{little, much};
  for (const unmet_demand& each : basis.plan->unmet) risks.push_back(unmet_sentence(each, say));
  return risks;
}

}  // namespace plenum::detail
