#pragma once

// Need that no plan can meet: a search for capacity at any cost, then what stops it from adding.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "plenum/planning/detail/expansion_planner.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum::detail::expansion {

using obstacle = std::pair<expansion_constraint, std::string>;

/// What keeps one more of a lever from being in service in period `t`, if anything does.
inline std::optional<obstacle> obstacle_to(const model& m, const ledger& books, std::size_t index,
                                           std::size_t t) {
  const lever& what = m.levers[index];
  if (books.counts[index] >= what.most) return obstacle{expansion_constraint::supply, what.item};
  if (t < what.first_ready()) return obstacle{expansion_constraint::lead_time, what.item};
  const std::size_t ready = t - (t - what.lead) % m.order_every;
  std::optional<obstacle> found;
  double price = what.price;
  for (std::size_t c = 0; c < m.room.size(); ++c) {
    if (books.fitting(what, c, ready) > 0) continue;
    const std::size_t d = m.first_upgrade() + c;
    const lever& lift = m.levers[d];
    if (books.counts[d] >= lift.most && books.room[c].back() < what.takes[c]) {
      return obstacle{expansion_constraint::ceiling, lift.item};
    }
    if (lift.most == 0) return obstacle{expansion_constraint::ceiling, lift.item};
    if (ready < lift.first_ready()) found = {expansion_constraint::upgrade_lead_time, lift.item};
    price += lift.price;
  }
  if (!found && books.affordable({.price = price}, ready) == 0) {
    found = {expansion_constraint::budget, "budget"};
  }
  return found;
}

/// Of the obstacles to all increments, the last in the order of `expansion_constraint`.
inline std::optional<obstacle> obstacle_in(const model& m, const ledger& books, std::size_t t) {
  obstacle worst = m.problem.rental ? obstacle{expansion_constraint::rental_quota, "rental quota"}
                                    : obstacle{expansion_constraint::nothing_offered, "capacity"};
  for (std::size_t d = 0; d < m.levers.size(); ++d) {
    const lever& what = m.levers[d];
    if (what.units <= 0 || t >= what.end) continue;
    const std::optional<obstacle> found = obstacle_to(m, books, d, t);
    if (!found) return std::nullopt;
    const bool used_remedy = is_remedy(what) && found->first == expansion_constraint::supply;
    if (found->first > worst.first && !used_remedy) worst = *found;
  }
  return worst;
}

inline std::string text_of(const obstacle& found) {
  const std::string& name = found.second;
  switch (found.first) {
    case expansion_constraint::rental_quota:
      return "the rental quota is used up, and nothing more can be ordered";
    case expansion_constraint::supply: return "no more of " + name + " can be had";
    case expansion_constraint::lead_time: return name + " cannot be in service in time";
    case expansion_constraint::budget: return "the budget is spent";
    case expansion_constraint::upgrade_lead_time:
      return name + " is at its ceiling, and the upgrade cannot be ready in time";
    case expansion_constraint::ceiling:
      return name + " is at its ceiling, and no upgrade lifts it further";
    case expansion_constraint::nothing_offered: break;
  }
  return "nothing more can be ordered or rented";
}

/// The shortfall of each period that is not passed in a share `level` of the futures.
inline std::vector<double> shortfalls_at(const planner& on, std::span<const double> weights,
                                         const order_list& orders, double level) {
  course_cache courses(on.m, orders);
  std::vector<double> shortfalls;
  for (std::size_t t = 0; t < on.m.periods; ++t) {
    std::vector<weighted> gaps = on.sample.values(weights, [&](const future& world) {
      const future_period& now = world.periods[t];
      return (std::max)(0.0,
                        now.needed - now.up * courses.at(world.delay).capacity[t] - on.m.quota);
    });
    shortfalls.push_back(weighted_quantile(gaps, level));
  }
  return shortfalls;
}

/// `start` is a good plan within the limits, which often shows at once that the need can be met.
inline std::vector<unmet_demand> unmet_demand_of(const planner& on, std::span<const double> weights,
                                                 const order_list& start) {
  const model& m = on.m;
  const double level = on.keeps_level() ? on.options.service_level : fraction{0.5};
  if ((std::ranges::max)(shortfalls_at(on, weights, start, level)) <= negligible) return {};
  search_goal any_cost = without_costs(on.goal);
  any_cost.rents = true;
  const order_list orders =
      cheapest(m, keeping_level(any_cost, m, on.sample, weights, level), on.near(start)).orders;
  const std::vector<double> shortfalls = shortfalls_at(on, weights, orders, level);
  auto delays = on.sample.values(
      weights, [](const future& world) { return static_cast<double>(world.delay); });
  const auto delay = static_cast<std::size_t>(weighted_quantile(delays, level));
  const ledger books(m, orders);
  std::vector<unmet_demand> unmet;
  for (std::size_t t = 0; t < m.periods; ++t) {
    if (shortfalls[t] <= negligible) continue;
    const std::optional<obstacle> found = obstacle_in(m, books, t - (std::min)(t, delay));
    if (!found) continue;
    const std::string text = text_of(*found);
    if (std::ranges::count(unmet, text, &unmet_demand::text) == 0) {
      unmet.push_back(
          {.constraint = found->first, .name = found->second, .from = m.time_of(t), .text = text});
    }
    unmet_demand& entry = *std::ranges::find(unmet, text, &unmet_demand::text);
    entry.to = m.time_of(t + 1);
    if (shortfalls[t] > entry.shortfall) entry.worst = m.time_of(t);
    entry.shortfall = (std::max)(entry.shortfall, shortfalls[t]);
  }
  sort_by(unmet, [](const unmet_demand& each) { return -each.shortfall; });
  return unmet;
}

}  // namespace plenum::detail::expansion
