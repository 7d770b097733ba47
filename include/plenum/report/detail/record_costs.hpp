#pragma once

// What the chosen plan costs: by year, what is left out, and when renting beats buying.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/operator_thresholds.hpp"
#include "plenum/report/detail/record_basis.hpp"

namespace plenum::detail {

/// Of all that is in service in the month from `start`.
inline spend_rate running_cost_at(duration start, const record_basis& basis) {
  const expansion_problem& problem = basis.design->problem;
  const duration middle = start + 0.5_month;
  const auto serves = [middle](duration ready, std::optional<duration> until) {
    return ready < middle && (!until || middle < *until);
  };
  spend_rate sum;
  for (const capacity_holding& each : problem.holdings) {
    if (serves(each.ready, each.until)) sum += each.running_cost;
  }
  for (const dated_order& order : basis.plan->orders) {
    const auto offer = std::ranges::find(problem.increments, order.item, &capacity_increment::name);
    if (offer != problem.increments.end() && serves(order.ready, offer->until))
      sum += offer->running_cost * order.count;
  }
  return sum;
}

/// Adds one month's energy and rent, over every path. Each unit of need is as busy as the rest.
inline void add_use(record_year& year, std::size_t month, const record_basis& basis) {
  const expansion_problem& problem = basis.design->problem;
  const double capacity = basis.plan->periods[month].capacity;
  double weights = 0;
  double at_home = 0;
  double away = 0;
  for (const expansion_scenario& each : problem.scenarios) {
    const double weight = each.weight / static_cast<double>(each.needed.paths());
    for (std::int64_t path = 0; path < each.needed.paths(); ++path) {
      const double needed = each.needed[path][month];
      const double busy = each.busy ? (std::min)(needed, (*each.busy)[path][month]) : needed;
      const double gap = (std::max)(0.0, needed - capacity);
      const double share = needed > 0 ? weight * busy / needed : 0;
      at_home += share * (needed - gap);
      away += share * (std::min)(gap, problem.rental ? problem.rental->quota.value_or(gap) : 0);
    }
    weights += each.weight;
  }
  year.energy += problem.energy_cost * 1_month * (at_home / weights);
  if (problem.rental && basis.chosen().plan.rents)
    year.rental += problem.rental->price * 1_month * (away / weights);
}

inline std::vector<record_year> years_of(const record_basis& basis, const decision_record& record) {
  std::vector<record_year> years;
  for (std::size_t month = 0; month < basis.plan->periods.size(); ++month) {
    const duration start = basis.plan->periods[month].start;
    if (month % 12 == 0) years.push_back({start});
    years.back().running += running_cost_at(start, basis) * 1_month;
    add_use(years.back(), month, basis);
  }
  for (record_year& year : years) {
    for (money* const part : {&year.running, &year.energy, &year.rental})
      part->base = std::round(part->base);
  }
  for (const record_action& each : record.decision.actions) {
    const auto year = static_cast<std::size_t>(floor_count(each.order_by / 1_year));
    if (each.price) years.at((std::min)(year, years.size() - 1)).orders += *each.price;
  }
  return years;
}

inline record_rental rental_of(const record_basis& basis, const decision_record& record) {
  const expansion_problem& problem = basis.design->problem;
  const capacity_increment& node = problem.increments.at(0);
  const capacity_source owned{
      .kind = source_kind::owned,
      .holding = (node.price / node.life + node.running_cost) / (node.units * 1_gpu),
      .usage = problem.energy_cost / 1_gpu};
  const capacity_source rented{.usage = problem.rental.value().price / 1_gpu};
  record_rental made{
      .buy_above =
          buy_threshold_of(demand_distribution(std::vector{1.0}), owned, rented).break_even};
  for (const capacity_period& each : basis.plan->periods)
    made.mean_units += each.rented / static_cast<double>(basis.plan->periods.size());
  if (!basis.today.review.size) return made;
  // With no price on waiting, the job's size and length do not matter.
  const burst_candidate job{.gpus = 1_gpu,
                            .run_time = 1_h,
                            .promised_wait = record.promise.within,
                            .start_up = rental_start_up};
  made.burst_after = burst_threshold_of(job, owned, rented).wait;
  return made;
}

/// `record` has its decision.
inline record_costs costs_part(const record_basis& basis, const decision_record& record) {
  record_costs made;
  if (!basis.priced()) return made;
  made.expected = basis.chosen().risk.terms;
  made.years = years_of(basis, record);
  if (basis.design->problem.rental) made.rental = rental_of(basis, record);
  const std::vector<record_action>& actions = record.decision.actions;
  const auto unquoted =
      std::ranges::count_if(actions, [](const record_action& each) { return !each.price; });
  if (unquoted > 0) made.unpriced.push_back(counted(unquoted, "upgrade") + " with no quote");
  if (!(basis.design->problem.increments.at(0).running_cost.base > 0))
    made.unpriced.emplace_back("running costs");
  made.unpriced.emplace_back("staff");
  if (std::ranges::count(actions, order_kind::purchase, &record_action::kind) > 0)
    made.unpriced.emplace_back("the new nodes' fabric and storage");
  return made;
}

}  // namespace plenum::detail
