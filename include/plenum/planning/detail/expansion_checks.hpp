#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "plenum/planning/expansion_problem.hpp"

namespace plenum::detail::expansion {

inline constexpr std::int64_t most_periods = 600;
inline constexpr double most_units = 1e12;

/// Says which of the named things an error is about.
template <class Item, class Check>
void check_each(const std::vector<Item>& items, const char* what, std::set<std::string>& names,
                Check check) {
  require(items.size() <= 256, (std::string("the number of ") + what + "s").c_str(), items.size(),
          "at most 256");
  for (const Item& item : items) {
    if (item.name.empty()) fail(std::string(what) + ".name is missing");
    if (!names.insert(item.name).second) fail("the name \"" + item.name + "\" is used twice");
    try {
      check(item);
    } catch (const input_error& error) {
      fail(std::string(what) + " \"" + item.name + "\": " + error.what());
    }
  }
}

inline void check_units(const char* field, double units) {
  require(units >= 0 && units <= most_units, field, units, "from 0 to 1e12");
}

inline void check_paths(const char* field, const sample_paths& paths, const sample_paths& first) {
  if (paths.paths() == 0) fail(std::string(field) + " has no paths");
  require(paths.steps() <= most_periods, "the number of steps", paths.steps(), "at most 600");
  if (paths.steps() != first.steps() || paths.interval() != first.interval()) {
    fail(std::string(field) + " must have the steps and interval of the first scenario's need");
  }
  for (std::int64_t path = 0; path < paths.paths(); ++path) {
    for (const double units : paths[path]) check_units(field, units);
  }
}

inline void check_uses(const std::vector<ceiling_use>& uses, const expansion_problem& problem) {
  for (const ceiling_use& use : uses) {
    check_units("takes.units", use.units);
    if (std::ranges::count(problem.ceilings, use.ceiling, &capacity_ceiling::name) == 0) {
      fail("takes names \"" + use.ceiling + "\", which is not a ceiling");
    }
  }
}

inline void check_holding(const capacity_holding& held) {
  check_units("units", held.units);
  require_non_negative("ready", held.ready);
  require_non_negative("until", held.until);
  require_non_negative("age", held.age);
  require_positive("life", held.life);
  require_non_negative("running_cost", held.running_cost);
  require_non_negative("resale", held.resale);
  if (held.retirable && (held.kind != holding_kind::owned || held.ready.base > 0)) {
    fail("only what is owned and in service can be retirable");
  }
}

/// What increments and upgrades have in common.
template <class Offer>
void check_offer(const Offer& offer) {
  require(offer.units >= 1e-6 && offer.units <= most_units, "units", offer.units,
          "from 1e-6 to 1e12");
  require_non_negative("price", offer.price);
  require_non_negative("running_cost", offer.running_cost);
  require_non_negative("lead_time", offer.lead_time);
  require_positive("life", offer.life);
  require_non_negative("most", offer.most);
}

inline void check_increment(const capacity_increment& step) {
  check_offer(step);
  require_non_negative("validation", step.validation);
  require_non_negative("available_from", step.available_from);
  require_non_negative("until", step.until);
  if (step.kind == order_kind::upgrade || step.kind == order_kind::retirement) {
    fail("an upgrade belongs to a ceiling, and a retirement to a holding");
  }
}

inline void check_uncertainty(const future_uncertainty& varies) {
  require_share("demand_volatility", varies.demand_volatility);
  require_share("price_spread", varies.price_spread);
  require_share("rental_spread", varies.rental_spread);
  const auto check_trend = [](const char* field, fraction trend) {
    require(trend > -1 && trend <= 1, field, trend, "above -100 % and at most 100 %");
  };
  check_trend("price_trend", varies.price_trend);
  check_trend("rental_trend", varies.rental_trend);
  require_share("outage_chance", varies.outage_chance);
  require_share("outage_share", varies.outage_share);
  require_non_negative("delivery_slip", varies.delivery_slip);
}

inline void check_problem(const expansion_problem& problem) {
  if (problem.scenarios.empty()) fail("scenarios is empty; give at least one");
  std::set<std::string> names;
  check_each(problem.scenarios, "scenario", names, [&](const expansion_scenario& view) {
    require_positive("weight", view.weight);
    require_non_negative("supply_delay", view.supply_delay);
    check_paths("needed", view.needed, problem.scenarios[0].needed);
    if (!view.busy) return;
    check_paths("busy", *view.busy, view.needed);
    if (view.busy->paths() != view.needed.paths()) fail("busy must have as many paths as needed");
  });
  names.clear();
  check_each(problem.holdings, "holding", names, [&](const capacity_holding& held) {
    check_holding(held);
    check_uses(held.takes, problem);
  });
  check_each(problem.increments, "increment", names, [&](const capacity_increment& step) {
    check_increment(step);
    check_uses(step.takes, problem);
  });
  check_each(problem.ceilings, "ceiling", names, [](const capacity_ceiling& ceiling) {
    check_units("units", ceiling.units);
    if (!ceiling.upgrade) return;
    if (ceiling.upgrade->name.empty()) fail("upgrade.name is missing");
    check_offer(*ceiling.upgrade);
  });
  if (problem.rental) {
    require_non_negative("rental.price", problem.rental->price);
    require_non_negative("rental.quota", problem.rental->quota);
  }
  require_non_negative("shortfall_price", problem.shortfall_price);
  require_non_negative("energy_cost", problem.energy_cost);
  require_non_negative("budget", problem.budget);
  require_non_negative("yearly_budget", problem.yearly_budget);
  require_share("discount_rate", problem.discount_rate);
  require_positive("order_interval", problem.order_interval);
  check_uncertainty(problem.uncertainty);
}

}  // namespace plenum::detail::expansion
