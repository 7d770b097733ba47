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

#include "plenum/planning/detail/append_all.hpp"
#include "plenum/planning/detail/site_ceilings.hpp"
#include "plenum/planning/detail/site_offers.hpp"
#include "plenum/planning/outlook.hpp"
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
inline constexpr duration rental_start_up = 15_min;

inline duration time_given_or(assumption_log& notes, std::string_view name,
                              std::optional<duration> given, duration usual,
                              std::string_view basis) {
  notes.given_or(name, given ? std::optional(as_lead_time(*given)) : std::nullopt,
                 as_lead_time(usual), basis);
  return given.value_or(usual);
}

/// The first `steps` of each path.
inline sample_paths first_steps(const sample_paths& paths, std::int64_t steps) {
  sample_paths cut(paths.paths(), steps, paths.interval());
  for (std::int64_t path = 0; path < paths.paths(); ++path)
    std::copy_n(paths[path].begin(), steps, cut[path].begin());
  return cut;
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
  return needed > 0 ? (std::max)(3.0, std::round(10 * 5 * busy / needed) / 10) : 3;
}

inline void add_terms(site_design& design, const decision_terms& terms, const unit_prices& unit) {
  assumption_log notes{design.assumptions};
  expansion_problem& problem = design.problem;
  if (design.priced) check_currency(terms, unit.price.currency);
  const double premium = shortfall_premium(problem);
  const money usual = premium * unit.levelled() * 1_h;
  const std::string multiple = fmt::format("{} times owning it", premium);
  if (design.priced) {
    std::optional<money> given;
    if (terms.shortfall_price) given = *terms.shortfall_price * 1_h;
    problem.shortfall_price = notes.given_or("cost of lacking a unit for an hour", given, usual,
                                             multiple + ", as for renting it while busy") /
                              1_h;
  } else {
    if (terms.budget || terms.yearly_budget || terms.shortfall_price || terms.rental_price ||
        !terms.offers.empty())
      fail("a budget, a price or an offer for the decision needs a node with a price");
    notes.assume("cost of lacking a unit", multiple, "as for renting it while busy");
    problem.shortfall_price = usual / 1_h;
  }
  problem.energy_cost = unit.energy;
  problem.discount_rate =
      notes.given_or("discount rate", terms.discount_rate, 8_pct, "a usual cost of capital");
  if (terms.budget) problem.budget = notes.given("budget", *terms.budget);
  if (terms.yearly_budget)
    problem.yearly_budget = notes.given("budget a year", *terms.yearly_budget);
  if (terms.rental_price) {
    notes.given("rent of a unit for an hour", *terms.rental_price * 1_h);
    problem.rental = {*terms.rental_price, terms.rental_quota};
    if (terms.rental_quota) notes.given("most units rented", *terms.rental_quota);
    notes.assume("time to start on rented units", rental_start_up,
                 "to get them and move a job's data");
  }
  note_holdings_and_offers(terms, notes);
  problem.uncertainty.delivery_slip =
      notes.assume("mean slip of a delivery", 2_week, "deliveries are late more often than early");
  append_all(problem.holdings, terms.holdings);
  append_all(problem.increments, terms.offers);
  design.options.criterion = terms.criterion.value_or(
      terms.service_level ? plan_criterion::service_level : plan_criterion::expected_cost);
  constexpr auto criteria = std::to_array<std::string_view>(
      {"expected cost", "tail cost", "least regret", "service level"});
  const std::string_view criterion =
      criteria.at(static_cast<std::size_t>(design.options.criterion));
  terms.criterion || terms.service_level
      ? notes.given("criterion", criterion)
      : notes.assume("criterion", criterion, "with a price on every shortfall");
  // A record is signed for its dates, and the next record is how a plan reacts.
  design.options.reactive_rule = false;
  design.options.service_level =
      notes.given_or("service level", terms.service_level, design.options.service_level,
                     "of months with no shortfall, for the option that is seldom short");
}

/// Adds the scenarios up to the horizon, and returns the most units that any path needs.
inline double add_scenarios(site_design& design, const outlook& ahead, duration horizon) {
  double most = 0;
  for (const scenario_outlook& each : ahead.scenarios) {
    const std::int64_t months = (std::min)(each.needed.steps(), ceil_count(horizon / 1_month));
    const expansion_scenario& added = design.problem.scenarios.emplace_back(expansion_scenario{
        each.scenario.name, each.scenario.weight, first_steps(each.needed, months),
        first_steps(each.busy, months), each.scenario.supply_delay});
    for (std::int64_t path = 0; path < added.needed.paths(); ++path)
      most = (std::max)(most, (std::ranges::max)(added.needed[path]));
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
                            : std::exp2(std::round(std::log2((std::max)(1.0, installed / 32))));
  const auto known = nodes ? unit_prices_of(*nodes, each, place.costs, notes) : std::nullopt;
  design.priced = known.has_value();
  const unit_prices unit = known.value_or(unit_prices{1000_usd, 200_usd / 1_year, {}, 5_year});

  const duration lead = time_given_or(notes, "lead time of a node", terms.lead_time, 4_month,
                                      "suppliers quote from weeks to a year");
  const duration burn_in = time_given_or(notes, "validation of a node", terms.validation, 1_month,
                                         "burn-in and software");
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
        time_given_or(notes, "earliest order", {}, 1_quarter,
                      "today's size will do, and the log is too short to show growth");
  }
  if (installed > 0) {
    design.problem.holdings.push_back({.name = "today's cluster",
                                       .units = installed,
                                       .until = terms.support_ends,
                                       .running_cost = unit.running * installed});
    if (terms.support_ends)
      notes.given("support of today's nodes ends in", as_lead_time(*terms.support_ends));
    if (!terms.support_ends) notes.assume("today's nodes", "stay in service", "no end is given");
  }
  offer_remedies(design.problem, today.review, unit.price * 0, notes);
  add_terms(design, terms, unit);
  if (!nodes) return design;
  design.problem.ceilings =
      site_ceilings(*nodes, place, units_in(nodes->node, ahead.unit), floor_count(installed / each))
          .below(most, unit.price * 0, lead, notes);
  offer_next_generation(design.problem, ahead, notes);
  return design;
}

}  // namespace plenum
