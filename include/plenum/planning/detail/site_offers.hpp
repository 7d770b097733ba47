#pragma once

// What a site could order or change, and at what price.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "plenum/planning/detail/in_words.hpp"
#include "plenum/planning/detail/review_equipment.hpp"
#include "plenum/planning/outlook_results.hpp"
#include "plenum/planning/review_results.hpp"

namespace plenum::detail {

/// Of one unit.
struct unit_prices {
  money price;
  spend_rate running;  ///< When idle.
  spend_rate energy;   ///< On top of that, when busy.
  duration life;

  [[nodiscard]] spend_rate levelled() const { return price / life + running + energy; }
};

inline std::optional<unit_prices> unit_prices_of(pool nodes, double each, site_costs costs,
                                                 assumption_log& notes) {
  nodes.nodes = nodes.nodes_per_rack;
  costs.other_equipment.reset();
  const double units = each * static_cast<double>(nodes.nodes);
  std::vector<assumption> unused;
  assumption_log again{unused};
  const auto idle = review_costs(nodes, {}, 0_pct, costs, notes);
  const auto busy = review_costs(nodes, {}, 100_pct, costs, again);
  if (!idle || !busy || !idle->costs || !busy->costs) {
    if (!costs.node_price) return std::nullopt;
    notes.assume("running costs", "left out", "the node's power is unknown");
    return unit_prices{*costs.node_price / each, {}, {}, costs.life.value_or(ownership{}.life)};
  }
  const ownership& owned = *idle->costs;
  return unit_prices{
      owned.price / units, (levelled_cost_of(owned) - owned.price / owned.life) / units,
      (levelled_cost_of(*busy->costs) - levelled_cost_of(owned)) / units, owned.life};
}

/// What puts right the cause that the diagnosis names. `result` has a remedied size.
inline std::string remedy_action(const review& result) {
  const queue_cause cause = result.size.value().remedied.value().cause;
  if (cause == queue_cause::policy && result.waits) {
    const site_rules& rules = result.waits->rules;
    std::vector<std::string> changes;
    if (!rules.quotas.empty()) {
      const bool by_user = rules.quotas[0].per == &cluster_job::user;
      changes.push_back(fmt::format("lift the caps on each {}'s running jobs",
                                    by_user ? "user" : "account or queue"));
    }
    if (rules.backfill != site_rules::backfilling::easy)
      changes.emplace_back("turn on backfilling with a reservation");
    if (rules.order != site_rules::ordering::oldest)
      changes.emplace_back("run the oldest job first");
    if (!changes.empty()) return in_a_list(changes);
  }
  constexpr auto actions = std::to_array<const char*>(
      {"add capacity", "pack jobs onto whole nodes", "stage data before jobs hold their nodes",
       "change the scheduling policy", "have users ask for realistic time limits",
       "halve the failed jobs", "trace and remove the unexplained waits"});
  return actions.at(static_cast<std::size_t>(cause));
}

/// The mean units that a cause of waste held.
inline double mean_units_of(const capacity_saving& lost, const review& result) {
  const double unit_seconds = result.unit == scarce_unit::gpus
                                  ? lost.gpu_time.value_or(0_gpu_h).base
                                  : lost.core_time.value_or(0_core_h).base;
  const log_period& period = result.usage.supply.value().period;
  return unit_seconds / (period.to - period.from).base;
}

/// The diagnosis' remedy, and the idle allocations that were measured.
inline void offer_remedies(expansion_problem& problem, const review& result, money no_cost,
                           assumption_log& notes) {
  if (!result.size) return;
  const auto offer = [&](std::string name, order_kind kind, double units, duration lead_time) {
    if (units < 1) return;
    notes.assume("time to " + name, as_lead_time(lead_time), "and it costs nothing but staff time");
    problem.increments.push_back({std::move(name), kind, units, no_cost, {}, lead_time});
  };
  const std::optional<remedied_size>& remedied = result.size->remedied;
  // Where the promise is kept, nobody will hunt for waits that have no known cause.
  if (remedied && (result.size->verdict != capacity_verdict::enough ||
                   remedied->cause != queue_cause::unexplained)) {
    offer(remedy_action(result), order_kind::policy,
          static_cast<double>(result.size->queue.units - remedied->units),
          remedied->cause == queue_cause::policy ? 1_month : 3_month);
  }
  if (!result.usage.supply || result.usage.scale.types.size() > 1) return;
  double idle = 0;
  for (const capacity_saving& each : result.usage.savings) {
    if (each.cause == waste_cause::abandoned || each.cause == waste_cause::low_occupancy)
      idle += mean_units_of(each, result);
  }
  if (idle < 2) return;
  const fraction won = notes.assume("idle allocations won back", 50_pct, "of those measured");
  offer("reclaim idle allocations", order_kind::reclaim, std::floor(idle * won), 3_month);
}

/// A plan's orders are the same in every scenario, so it may count on a new generation only if that
/// is likelier than not. The first of `problem.increments` is today's node.
inline void offer_next_generation(expansion_problem& problem, const outlook& ahead,
                                  assumption_log& notes) {
  const scenario* likeliest = nullptr;
  double chance = 0;
  for (const scenario_outlook& each : ahead.scenarios) {
    if (!each.scenario.generation) continue;
    chance += each.scenario.weight;
    if (likeliest == nullptr || each.scenario.weight > likeliest->weight)
      likeliest = &each.scenario;
  }
  if (likeliest == nullptr) return;
  if (chance <= 0.5) {
    notes.assume("next generation", "not ordered",
                 "its scenarios have no more than half the weight");
    return;
  }
  const hardware_generation& next = *likeliest->generation;
  capacity_increment offer = problem.increments.at(0);
  for (const capacity_ceiling& each : problem.ceilings)
    offer.takes.push_back({each.name, offer.units * next.power});
  offer.name = "successor to " + offer.name;
  offer.units *= next.speed_up;
  offer.running_cost = offer.running_cost * next.power;
  offer.available_from = (std::max)(offer.available_from, next.after);
  offer.flags.new_node_type = true;
  problem.increments.push_back(std::move(offer));
  notes.assume("next generation", "at today's price for a node",
               "running costs and room follow its power");
}

inline void note_holdings_and_offers(const decision_terms& terms, assumption_log& notes) {
  for (const capacity_holding& each : terms.holdings) {
    notes.given("holding: " + each.name,
                fmt::format("{} units{}{}", significant(each.units, 6),
                            each.ready > 0_s ? ", in " + as_lead_time(each.ready) : "",
                            each.until ? ", ending in " + as_lead_time(*each.until) : ""));
  }
  for (const capacity_increment& each : terms.offers) {
    notes.given("offer: " + each.name,
                fmt::format("{} units for {}, in {}", significant(each.units, 6), each.price,
                            as_lead_time(each.lead_time + each.validation)));
  }
}

inline void check_currency(const decision_terms& terms, currency of_costs) {
  const auto check = [of_costs](const std::string& name, const std::optional<money>& amount) {
    if (!amount || amount->currency == currency{} || amount->currency == of_costs) return;
    fail(fmt::format("{} is in {}, but the node's costs are in {}: give both in one currency", name,
                     amount->currency.code(), of_costs.code()));
  };
  check("decision.budget", terms.budget);
  check("decision.yearly_budget", terms.yearly_budget);
  check("decision.shortfall_price", terms.shortfall_price.value_or(spend_rate{}) * 1_h);
  check("decision.rental_price", terms.rental_price.value_or(spend_rate{}) * 1_h);
  for (const capacity_holding& each : terms.holdings)
    check("the running cost of " + quote(each.name), each.running_cost * 1_h);
  for (const capacity_increment& each : terms.offers) {
    check("the price of " + quote(each.name), each.price);
    check("the running cost of " + quote(each.name), each.running_cost * 1_h);
  }
}

}  // namespace plenum::detail
