#pragma once

// The third stage of a decision: what a site could do about the demand to come.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/detail/site_ceilings.hpp"
#include "plenum/planning/site_assessment.hpp"

namespace plenum {

/// The arguments of `expansion_decision_of`, as a site's facts give them.
struct site_design {
  expansion_problem problem{};
  expansion_options options{};
  /// If not, the node has no known price. The problem's amounts are then notional: they rank the
  /// plans, and must not be shown.
  bool priced = false;
  duration time_to_deploy{};  ///< From the order of a node to its service.
  std::vector<assumption> assumptions{};
};

namespace detail {

inline constexpr const char* unnamed_node = "new capacity";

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
  return unit_prices{owned.price / units, (levelled_cost(owned) - owned.price / owned.life) / units,
                     (levelled_cost(*busy->costs) - levelled_cost(owned)) / units, owned.life};
}

/// The first `steps` of each path.
inline sample_paths first_steps(const sample_paths& paths, std::int64_t steps) {
  sample_paths cut(paths.paths(), steps, paths.interval());
  for (std::int64_t path = 0; path < paths.paths(); ++path)
    std::copy_n(paths[path].begin(), steps, cut[path].begin());
  return cut;
}

inline std::string action_for(queue_cause cause) {
  constexpr auto actions = std::to_array<const char*>(
      {"add capacity", "pack jobs onto whole nodes", "stage data before jobs hold their nodes",
       "change the scheduling policy", "have users ask for realistic time limits",
       "halve the failed jobs", "find and remove the waits that the log does not explain"});
  return actions.at(static_cast<std::size_t>(cause));
}

/// The mean units that a cause of waste held.
inline double mean_units_of(const saving& lost, const review& result) {
  const double unit_seconds = result.unit == scarce_unit::gpus
                                  ? lost.gpu_time.value_or(0_gpu_h).base
                                  : lost.core_time.value_or(0_core_h).base;
  const log_period& period = result.usage.supply.value().period;
  return unit_seconds / (period.to - period.from).base;
}

/// The diagnosis' remedy, and the idle allocations that were measured.
inline void offer_remedies(site_design& design, const review& result, money no_cost) {
  if (!result.size) return;
  assumption_log notes{design.assumptions};
  const auto offer = [&](std::string name, order_kind kind, double units, duration lead_time) {
    if (units < 1) return;
    notes.assume("time to " + name, lead_time, "and it costs nothing but staff time");
    design.problem.increments.push_back({std::move(name), kind, units, no_cost, {}, lead_time});
  };
  const std::optional<remedied_size>& remedied = result.size->remedied;
  // Where the promise is kept, nobody will hunt for waits that have no known cause.
  if (remedied && (result.size->verdict != capacity_verdict::enough ||
                   remedied->cause != queue_cause::unexplained)) {
    offer(action_for(remedied->cause), order_kind::policy,
          static_cast<double>(result.size->queue.units - remedied->units),
          remedied->cause == queue_cause::policy ? 1_month : 3_month);
  }
  if (!result.usage.supply || result.usage.scale.types.size() > 1) return;
  double idle = 0;
  for (const saving& each : result.usage.savings) {
    if (each.cause == waste::abandoned || each.cause == waste::low_occupancy)
      idle += mean_units_of(each, result);
  }
  if (idle < 2) return;
  const fraction won = notes.assume("idle allocations won back", 50_pct, "of those measured");
  offer("reclaim idle allocations", order_kind::reclaim, std::floor(idle * won), 3_month);
}

/// What lacking a unit costs, as a multiple of owning it. Renting costs about five times owning,
/// but a unit of reserve would be rented only for the share of the time that units are busy. At the
/// least multiple, 3, a plan covers the need in two futures of three (the newsvendor's 1 - 1 / 3).
inline double shortfall_premium(const expansion_problem& problem) {
  double needed = 0;
  double busy = 0;
  for (const expansion_scenario& each : problem.scenarios) {
    needed += each.weight * mean(each.needed[0]);
    busy += each.weight * mean(each.busy.value()[0]);
  }
  return needed > 0 ? std::max(3.0, std::round(10 * 5 * busy / needed) / 10) : 3;
}

inline void add_terms(site_design& design, const decision_terms& terms, const unit_prices& unit) {
  assumption_log notes{design.assumptions};
  expansion_problem& problem = design.problem;
  const double premium = shortfall_premium(problem);
  const money usual = premium * unit.levelled() * 1_h;
  const std::string multiple = fmt::format("{} times owning it", premium);
  if (design.priced) {
    problem.shortfall_cost =
        notes.given_or("cost of lacking a unit for an hour", terms.shortfall_price, usual,
                       multiple + ", as for renting it while busy") /
        1_h;
  } else {
    if (terms.budget || terms.yearly_budget || terms.shortfall_price || terms.rental_price ||
        !terms.offers.empty())
      fail("a budget, a price or an offer for the decision needs a node with a price");
    notes.assume("cost of lacking a unit", multiple, "as for renting it while busy");
    problem.shortfall_cost = usual / 1_h;
  }
  problem.energy_cost = unit.energy;
  problem.discount_rate =
      notes.given_or("discount rate", terms.discount_rate, 8_pct, "a usual cost of capital");
  if (terms.budget) problem.budget = notes.given("budget", *terms.budget);
  if (terms.yearly_budget)
    problem.yearly_budget = notes.given("budget a year", *terms.yearly_budget);
  if (terms.rental_price) {
    problem.rental = {notes.given("rent of a unit for an hour", *terms.rental_price) / 1_h,
                      terms.rental_quota};
  }
  problem.uncertainty.delivery_slip =
      notes.assume("mean slip of a delivery", 2_week, "deliveries are late more often than early");
  problem.holdings.insert(problem.holdings.end(), terms.holdings.begin(), terms.holdings.end());
  problem.increments.insert(problem.increments.end(), terms.offers.begin(), terms.offers.end());
  design.options.criterion = terms.criterion.value_or(
      terms.service_level ? plan_criterion::service_level : plan_criterion::expected_cost);
  // A record is signed for its dates, and the next record is how a plan reacts.
  design.options.reactive_rule = false;
  design.options.service_level = terms.service_level.value_or(design.options.service_level);
}

/// Adds the scenarios up to the horizon, and returns the most units that any path needs.
inline double add_scenarios(site_design& design, const outlook& ahead, duration horizon) {
  double most = 0;
  for (const scenario_outlook& each : ahead.scenarios) {
    const std::int64_t months = std::min(each.needed.steps(), ceil_count(horizon / 1_month));
    const expansion_scenario& added = design.problem.scenarios.emplace_back(expansion_scenario{
        each.scenario.name, each.scenario.weight, first_steps(each.needed, months),
        first_steps(each.busy, months), each.scenario.supply_delay});
    for (std::int64_t path = 0; path < added.needed.paths(); ++path)
      most = std::max(most, std::ranges::max(added.needed[path]));
  }
  return most;
}

/// Whether nothing known calls for an order: today's size does for today's work, once any remedy is
/// made, and growth would be a guess from a short log.
inline bool lacks_grounds_to_buy(const site_assessment& today, const outlook& ahead) {
  const std::optional<size_review>& size = today.review.size;
  const site& place = today.site;
  if (!size || today.review.coverage.active >= 6_month || !place.pipeline.empty() ||
      !place.scenarios.empty() || place.decision.support_ends || !place.decision.holdings.empty() ||
      volume_after(place.drivers, 1_year) > 1)
    return false;
  const std::int64_t freed = size->remedied ? size->queue.units - size->remedied->units : 0;
  return ahead.needed_today <= static_cast<double>(ahead.installed.value_or(0) + freed);
}

}  // namespace detail

/// Nothing, if there is no outlook or today's size is unknown.
[[nodiscard]] inline std::optional<site_design> site_design_of(const site_assessment& today,
                                                               const outlook& ahead) {
  using namespace detail;
  if (ahead.scenarios.empty() || !ahead.installed) return std::nullopt;
  const site& place = today.site;
  const decision_terms& terms = place.decision;
  site_design design;
  assumption_log notes{design.assumptions};
  const double most = add_scenarios(
      design, ahead,
      notes.given_or("plan's horizon", terms.horizon, 3_year, "a usual budget cycle"));

  const std::optional<pool> nodes = pool_to_grow(today.review, place);
  const auto installed = static_cast<double>(*ahead.installed);
  // With no node named, a power of two that is about a thirtieth of the cluster stands for one.
  const double each = nodes ? static_cast<double>(units_in(nodes->node, ahead.unit))
                            : std::exp2(std::round(std::log2(std::max(1.0, installed / 32))));
  const auto known = nodes ? unit_prices_of(*nodes, each, place.costs, notes) : std::nullopt;
  design.priced = known.has_value();
  const unit_prices unit = known.value_or(unit_prices{1000_usd, 200_usd / 1_year, {}, 5_year});

  const duration lead = notes.given_or("lead time of a node", terms.lead_time, 4_month,
                                       "suppliers quote from weeks to a year");
  const duration burn_in =
      notes.given_or("validation of a node", terms.validation, 1_month, "burn-in and software");
  design.time_to_deploy = lead + burn_in;
  design.problem.increments.push_back(
      {.name = nodes ? std::string(nodes->node.name.view()) : unnamed_node,
       .units = each,
       .price = unit.price * each,
       .running_cost = unit.running * each,
       .lead_time = lead,
       .validation = burn_in,
       .life = unit.life});
  if (lacks_grounds_to_buy(today, ahead)) {
    design.problem.increments.front().available_from =
        notes.assume("earliest order", 1_quarter,
                     "today's size will do, and the log is too short to show growth");
  }
  if (installed > 0) {
    design.problem.holdings.push_back({.name = "today's cluster",
                                       .units = installed,
                                       .until = terms.support_ends,
                                       .running_cost = unit.running * installed});
    if (terms.support_ends) notes.given("support of today's nodes ends in", *terms.support_ends);
    if (!terms.support_ends) notes.assume("today's nodes", "stay in service", "no end is given");
  }
  offer_remedies(design, today.review, unit.price * 0);
  add_terms(design, terms, unit);
  if (!nodes) return design;
  design.problem.ceilings =
      site_ceilings(*nodes, place, units_in(nodes->node, ahead.unit), floor_count(installed / each))
          .below(most, unit.price * 0, lead, notes);
  return design;
}

}  // namespace plenum
