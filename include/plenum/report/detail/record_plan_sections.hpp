#pragma once

// The sections of a record on its decision: the orders, their cost, and the options that lost.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include "plenum/report/detail/record_sections.hpp"

namespace plenum::detail {

/// The price of some orders, and what it leaves out. With no price, their size.
inline key_figures::figure orders_figure(const record_words& say, bool only_due, std::string when) {
  const record_decision& decision = say.record.decision;
  const std::optional<money>& price = only_due ? decision.due_now : decision.outlay;
  key_figures::figure made{only_due ? "orders due now" : "orders in the plan", "none",
                           std::move(when)};
  std::int64_t orders = 0;
  std::int64_t unpriced = 0;
  double units = 0;
  money yearly;
  for (const record_action& each : decision.actions) {
    if (!is_an_order(each) || (only_due && !is_due(each))) continue;
    ++orders;
    unpriced += each.price ? 0 : 1;
    units += is_bought(each) ? each.units : 0;
    yearly.base += each.yearly_cost.value_or(money{}).base;
  }
  if (orders == 0) return made;
  if (unpriced == orders) {
    made.value = units > 0 ? say.units(units) : counted(orders, "upgrade");
    made.note += "; no price is known";
    return made;
  }
  const bool only_running = yearly.base > 0 && price.value_or(money{}).base == 0;
  made.value = only_running ? say.amount(yearly) + " a year" : say.amount(price);
  if (unpriced > 0) made.note += ", plus " + counted(unpriced, "order") + " with no quote";
  if (yearly.base > 0 && !only_running)
    made.note += "; then " + say.estimate(yearly) + " a year to run";
  return made;
}

inline section record_decision_section(const record_words& say) {
  const record_decision& decision = say.record.decision;
  const bool broken = std::ranges::any_of(
      say.record.classes, [](const record_class& each) { return each.keeps_promise == false; });
  callout_tone tone = callout_tone::warning;
  if (decision.kind == decision_kind::buy_nothing && !broken) tone = callout_tone::good;
  if (decision.kind == decision_kind::falls_short) tone = callout_tone::bad;
  section part{"Decision",
               {callout{tone, std::string(words_for(decision.kind)), decision.headline}}};
  if (!decision.reason.empty()) part.add(decision.reason);
  if (!decision.horizon) {
    add_items(part, "To get a plan, collect:", say.record.to_collect);
    return part;
  }
  part.add(key_figures{{orders_figure(say, true, "before next quarter"),
                        orders_figure(say, false, "over " + in_months(*decision.horizon)),
                        {"confidence", std::string(words_for(decision.confidence))}}});
  add_fan_chart(part, say.record);
  add_items(part, "How sure this is:", decision.confidence_basis);
  add_items(part, "What would change it:", decision.would_change);
  add_items(part, "The facts that would sharpen it most, with their keys in the site file:",
            say.record.to_collect);
  return part;
}

inline section record_plan_section(const record_words& say) {
  section part{"The plan"};
  const record_decision& decision = say.record.decision;
  if (decision.actions.empty()) return part;
  table grid{"<<<><", {"action", "order by", "in service", "price", "why, or on what condition"}};
  for (const record_action& each : decision.actions) {
    const char* const unpriced = decision.outlay ? "no quote" : "";
    grid.rows.push_back({say.action(each), say.date(each.order_by), say.date(each.ready),
                         each.price ? say.amount(each.price) : unpriced, each.why});
  }
  add_if_filled(part, grid);
  if (!std::ranges::all_of(decision.actions, is_due))
    part.add("Only what is due now is decided. The next record will move the later orders.");
  add_timeline(part, say);
  return part;
}

inline std::vector<std::string> rental_rules(const record_words& say, const record_rental& rental) {
  std::vector<std::string> rules{
      fmt::format("Rental covers a mean need of {}.", say.units(rental.mean_units))};
  if (rental.burst_after) {
    rules.push_back(fmt::format(
        "Send a job to rented {}s once it has waited {:.3}: it then starts within the promise.",
        say.record.unit, *rental.burst_after));
  }
  rules.push_back(
      rental.buy_above
          ? fmt::format("Buy rather than rent any {} that would stay busy over {} of the time.",
                        say.record.unit, in_percent(*rental.buy_above))
          : fmt::format("Renting is cheaper than owning, even for a {} that is always busy.",
                        say.record.unit));
  return rules;
}

inline section record_costs_section(const record_words& say) {
  const record_costs& costs = say.record.costs;
  section part{"What it costs"};
  if (!costs.expected) return part;
  table years{"<>>>>>",
              {"months", "orders", "running", "energy of work", "rental", "in all"},
              {},
              "Spend on the whole cluster, at today's prices"};
  for (const record_year& each : costs.years) {
    const duration end = (std::min)(each.start + 1_year, say.record.decision.horizon.value_or(0_s));
    years.rows.push_back({fmt::format("{:.0f} to {:.0f}", each.start / 1_month + 1, end / 1_month),
                          say.amount(each.orders), say.amount(each.running),
                          say.amount(each.energy), costs.rental ? say.amount(each.rental) : "",
                          say.amount(each.orders + each.running + each.energy + each.rental)});
  }
  add_if_filled(part, years);
  part.add(fmt::format(
      "Running is support, rack space and idle power; {} over the futures. Left out: {}.",
      costs.rental ? "energy and rental are means" : "energy is a mean",
      fmt::join(costs.unpriced, "; ")));
  const plan_costs& terms = *costs.expected;
  table parts{
      "<><",
      {"part", "present value", "which is"},
      {{"capital", say.estimate(terms.capital),
        "the orders, less their value at the end of the plan"},
       {"running", say.estimate(terms.running), ""},
       {"energy of work", say.estimate(terms.energy), ""},
       {"rental", say.estimate(terms.rental), ""},
       {"shortfall", say.estimate(terms.shortfall), "not cash: a price on need that goes unmet"},
       {"expected cost",
        say.estimate(terms.capital + terms.running + terms.energy + terms.rental + terms.shortfall),
        "what the options are compared on"}},
      "Expected cost"};
  if (!costs.rental) parts.rows.erase(parts.rows.begin() + 3);
  part.add(parts);
  table gains{"<<>",
              {"action", "order by", "net benefit"},
              {},
              "How much higher the expected cost would be without each action"};
  for (const record_action& each : say.record.decision.actions) {
    if (each.benefit)
      gains.rows.push_back({say.action(each), say.date(each.order_by), say.estimate(each.benefit)});
  }
  add_if_filled(part, gains);
  if (costs.rental) add_items(part, "Renting:", rental_rules(say, *costs.rental));
  return part;
}

inline section record_options_section(const record_words& say) {
  section part{"Options and risks"};
  if (say.record.options.empty()) return part;
  table grid{"<>>><", {"option", say.record.unit + "s added", "orders", "months short", "outcome"}};
  table costs{"<>>>>",
              {"option", "expected cost", "worst 5 %", "idle spend", "worst regret"},
              {},
              "Present values"};
  for (const record_option& each : say.record.options) {
    grid.rows.push_back({each.name, record_words::figure(each.units_added),
                         each.outlay ? say.amount(each.outlay) : "", in_percent(each.time_short),
                         (each.chosen ? "chosen: " : "") + each.reason});
    if (!each.expected_cost) continue;
    costs.rows.push_back({each.name, say.estimate(each.expected_cost), say.estimate(each.tail_cost),
                          say.estimate(each.idle_spend), say.estimate(each.worst_regret)});
  }
  table futures{
      "<>>", {"scenario", "expected cost", "regret"}, {}, "The chosen plan in each scenario"};
  for (const record_scenario& each : say.record.outlook.scenarios) {
    if (each.expected_cost)
      futures.rows.push_back(
          {each.name, say.estimate(each.expected_cost), say.estimate(each.regret)});
  }
  add_if_filled(part, grid);
  const auto frees = [](const record_action& each) { return !is_an_order(each) && each.units > 0; };
  if (std::ranges::any_of(say.record.decision.actions, frees))
    part.add("What is added includes what a remedy frees.");
  add_if_filled(part, costs);
  add_if_filled(part, futures);
  if (!costs.rows.empty()) {
    part.add(
        "Idle spend is the part of the cost that goes on capacity above the need. Regret is what a "
        "plan costs above the best option for a scenario.");
  }
  add_cost_risk_chart(part, say.record);
  add_items(part, "", say.record.risks);
  return part;
}

}  // namespace plenum::detail
