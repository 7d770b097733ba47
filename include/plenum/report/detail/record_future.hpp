#pragma once

// The parts of a record on what is to come: the outlook, the options, the risks and the orders.

#include <algorithm>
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
  const auto kept = std::min(forecast.times.size(),
                             static_cast<std::size_t>(ceil_count(1_year / forecast.interval)));
  forecast.times.resize(kept);
  forecast.values.resize(kept);
  for (duration& time : forecast.times) time -= today;
}

inline record_outlook outlook_part(const record_basis& basis) {
  const outlook& ahead = basis.ahead;
  record_outlook made{.warnings = ahead.warnings};
  for (const planning_horizon& each : ahead.horizons) made.horizons.push_back(horizon_name(each));
  for (const scenario_outlook& each : ahead.scenarios) {
    made.scenarios.push_back(
        {each.scenario.name, fraction{each.scenario.weight}, each.resources.front().horizons});
  }
  bool past_units = false;
  for (const limit_timing& each : ahead.limits) {
    // What comes with the nodes is no limit once more of those are due.
    const domain part = each.kind->domain;
    const bool with_nodes =
        (part == domain::compute && each.kind->rule == rule::total) || part == domain::scheduler;
    if (each.chance == 0 || (past_units && with_nodes)) continue;
    past_units = past_units || is_scarce_kind(*each.kind, ahead);
    made.limits.push_back(
        {outlook_name(*each.kind, ahead) + (each.demand_known ? "" : " (or sooner)"),
         outlook_amount(each.supply, *each.kind, ahead), each.early, each.median, each.late,
         each.chance});
  }
  if (ahead.baseline) keep_baseline(made, *ahead.baseline, basis.today.today);
  if (!basis.plan) return made;
  for (const capacity_period& each : basis.plan->periods)
    made.months.push_back(
        {each.start, each.needed_low, each.needed, each.needed_high, each.capacity});
  return made;
}

/// Without the amounts that the plan's own reasons quote: a table has them, if they are known.
inline std::string reason_for(const expansion_option& option, const expansion_option& chosen) {
  switch (option.verdict) {
    case option_verdict::more_regret: return "more regret";
    case option_verdict::worse_tail: return "a dearer worst case";
    case option_verdict::costs_more: break;
    default: return option.reason;
  }
  const plan_costs& own = option.risk.terms;
  const plan_costs& best = chosen.risk.terms;
  const money owning = own.capital + own.running - best.capital - best.running;
  const money shortfall = own.shortfall - best.shortfall;
  if (option.extra_cost.mean <= 2 * option.extra_cost.standard_error) return "about as good";
  if (own.rental - best.rental > std::max(owning, shortfall)) return "pays more rent";
  return shortfall > owning ? "leaves more unmet" : "pays for more capacity";
}

inline fraction months_short_of(const plan_risk& risk) {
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
    made.push_back({each.plan.name, &each == &basis.chosen(), each.units_added,
                    basis.if_priced(each.outlay), basis.if_priced(risk.cost.mean),
                    basis.if_priced(risk.cost.standard_error), basis.if_priced(risk.tail_cost.mean),
                    basis.if_priced(risk.idle_spend.mean), months_short_of(risk),
                    risk.mean_shortfall.mean, reason_for(each, basis.chosen())});
  }
  return made;
}

inline std::vector<std::string> risks_part(const record_basis& basis, const record_words& say) {
  if (!basis.plan) return {};
  const plan_risk& risk = basis.chosen().risk;
  const plan_risk& idle = basis.plan->options.front().risk;
  std::string little = fmt::format(
      "Too little: the plan falls short in {} of months, and by {} in a future's worst month, on "
      "average.",
      in_percent(months_short_of(risk)), say.units(risk.peak_shortfall.mean));
  if (basis.plan->chosen != 0) {
    little += fmt::format(" Doing nothing falls short in {}, and by {}.",
                          in_percent(months_short_of(idle)), say.units(idle.peak_shortfall.mean));
  }
  std::string much =
      fmt::format("Too much: capacity above the need takes {} of the expected cost",
                  in_percent(risk.cost.mean.base > 0 ? risk.idle_spend.mean / risk.cost.mean : 0));
  much += basis.priced() ? fmt::format(", or {}.", say.estimate(risk.idle_spend.mean)) : ".";
  std::vector<std::string> risks{little, much};
  for (const unmet_demand& each : basis.plan->unmet) {
    risks.push_back(fmt::format(
        "No plan meets the need from {} to {}: {}. It falls short by up to {}.",
        say.date(each.from), say.date(each.until), each.text, say.units(each.shortfall)));
  }
  return risks;
}

inline record_action action_of(const dated_order& order, const record_basis& basis) {
  const bool nameless = order.action == unnamed_node;
  record_action made{
      order.kind,  nameless ? "" : order.action, order.count,
      order.units, basis.if_priced(order.price), order.ordered,
      order.ready, order.trigger.text,           basis.if_priced(order.benefit.mean)};
  if (order.kind == order_kind::upgrade && order.price.base == 0) made.price.reset();
  if (order.kind == order_kind::upgrade) made.why += "; lifts " + order.item;
  std::vector<std::string> awaited;
  for (const std::size_t i : order.depends_on) {
    const std::string& item = basis.plan->orders.at(i).item;
    if (std::ranges::count(awaited, item) == 0) awaited.push_back(item);
  }
  if (!awaited.empty()) made.why += fmt::format("; needs more {}", fmt::join(awaited, ", "));
  if (order.flags.new_node_type) made.why += "; a new type of node";
  if (order.flags.new_failure_domain) made.why += "; a new failure domain";
  if (order.flags.storage_island) made.why += "; a storage island";
  return made;
}

inline record_action upgrade_action(const remedy& fix, duration needed_at, std::string why,
                                    const record_basis& basis) {
  const duration lead = fix.lead_time.value_or(basis.design->time_to_deploy);
  const duration order_by = std::max(0_s, needed_at - lead);
  record_action made{.kind = order_kind::upgrade,
                     .what = std::string(fix.action.view()),
                     .count = fix.increments.value_or(1),
                     .order_by = order_by,
                     .ready = order_by + lead,
                     .why = std::move(why)};
  const upgrade* const quoted = quote_for(fix.limit.name(), basis.today.site.upgrades);
  if (quoted == nullptr && fix.limit.kind->domain == domain::storage)
    made.what = fmt::format("add {}", fix.limit.name());
  if (quoted != nullptr && quoted->price) made.price = *quoted->price * made.count;
  return made;
}

/// The limits that more nodes neither lift nor wait for: the storage's, and a rack's own.
inline void add_other_upgrades(std::vector<record_action>& actions, const record_basis& basis,
                               duration horizon) {
  std::vector<std::string_view> ordered;
  if (basis.today.equipment) {
    for (const remedy& each : basis.today.equipment->remedies) {
      const kind_info& lifted = *each.limit.kind;
      const bool is_rack = lifted.domain == domain::facility && lifted.rule != rule::total;
      if (lifted.domain != domain::storage && !is_rack) continue;
      actions.push_back(
          upgrade_action(each, 0_s,
                         fmt::format("today's work needs {}, and has {}", show_demand(each.limit),
                                     show_supply(each.limit)),
                         basis));
      ordered.push_back(each.limit.name());
    }
  }
  for (const limit_timing& each : basis.ahead.limits) {
    if (each.kind->domain != domain::storage || !each.median || *each.median >= horizon) continue;
    if (std::ranges::count(ordered, std::string_view(each.kind->name)) > 0) continue;
    const limit reached{each.kind, each.supply * (1 + 1e-6), each.supply};
    actions.push_back(upgrade_action(remedy_of(reached, basis.today.site.upgrades), *each.median,
                                     fmt::format("{} runs out", each.kind->name), basis));
  }
}

inline std::vector<record_action> actions_of(const record_basis& basis, duration horizon) {
  std::vector<record_action> actions;
  for (const dated_order& order : basis.plan->orders) actions.push_back(action_of(order, basis));
  const std::optional<size_review>& size = basis.today.review.size;
  if (size && size->remedied && size->verdict != capacity_verdict::enough) {
    // The promise is broken today, so this is due whether or not the plan counts on its gain.
    const std::string what = action_for(size->remedied->cause);
    auto planned = std::ranges::find(actions, what, &record_action::what);
    if (planned == actions.end()) {
      planned = actions.insert(actions.begin(), {.kind = order_kind::policy,
                                                 .what = what,
                                                 .price = basis.if_priced({}),
                                                 .ready = 1_month});
    }
    planned->ready -= std::exchange(planned->order_by, 0_s);
    planned->why = "the promise is broken today";
  }
  add_other_upgrades(actions, basis, horizon);
  std::ranges::stable_sort(actions, {}, [](const record_action& each) {
    return std::pair(each.order_by.base, each.kind != order_kind::policy);
  });
  return actions;
}

}  // namespace plenum::detail
