#pragma once

// The parts of a record on the site as it is: capacity, indicators and classes of work.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/detail/append_all.hpp"
#include "plenum/report/detail/record_basis.hpp"
#include "plenum/report/detail/record_unmet_limits.hpp"

namespace plenum::detail {

/// As recorded, or failing that as replayed.
inline std::optional<supply_account> supply_today(const review& found) {
  if (found.recorded && found.recorded->supply) return found.recorded->supply;
  return found.replayed ? found.replayed->supply : std::nullopt;
}

inline double allocated_in(const supply_account& supply) {
  return supply.useful + supply.failed_jobs.value_or(0) + supply.data_staging.value_or(0);
}

inline void add_waterfall(record_capacity& made, const site_assessment& today) {
  const site_losses& losses = today.site.losses;
  if (const std::optional<supply_account> supply = supply_today(today.review)) {
    made.losses = {{loss_kind::maintenance, supply->maintenance},
                   {loss_kind::reserved, supply->reserved},
                   {loss_kind::failed_jobs, supply->failed_jobs},
                   {loss_kind::fragmentation, supply->fragmentation},
                   {loss_kind::gang_waits, supply->gang_waits},
                   {loss_kind::unexplained, supply->unexplained},
                   {loss_kind::data_staging, supply->data_staging}};
    made.effective = supply->effective();
    made.reserved = supply->reserved;
  } else if (today.review.units > 0 && today.review.jobs_replayed == 0) {
    const supply_account given = account_of(*today.review.units, {}, std::nullopt, losses);
    made.losses = {{loss_kind::maintenance, given.maintenance},
                   {loss_kind::reserved, given.reserved}};
    made.effective = given.effective();
    made.reserved = given.reserved;
  }
}

inline record_capacity capacity_part(const record_basis& basis) {
  const review& found = basis.today.review;
  record_capacity made{.installed_assumed = basis.size_is_assumed(),
                       .wait_curve = found.wait_curve};
  if (const auto units = found.units ? found.units : basis.ahead.installed)
    made.installed = static_cast<double>(*units);
  add_waterfall(made, basis.today);
  if (found.usage.supply && found.usage.scale.types.size() <= 1) {
    for (const capacity_saving& each : found.usage.savings) {
      if (each.attempts > 0)
        made.reclaimable = made.reclaimable.value_or(0) + mean_units_of(each, found);
    }
  }
  if (found.size) {
    made.needed = static_cast<double>(found.size->queue.units);
    if (found.size->queue.supply) made.needed_as_reserve = found.size->queue.supply->idle;
  }
  const std::optional<equipment_review>& equipment = basis.today.equipment;
  if (!equipment) return made;
  // The pool that is checked has a node even if the work takes none of this unit.
  made.needed = equipment->use.spare < equipment->use.nominal ? equipment->use.nominal : 0;
  made.needed_as_reserve = equipment->use.reserve;
  const kind_info& scarce = scarce_kind(found.unit);
  if (made.installed > 0)
    made.resources.push_back({scarce.name, scarce.dimension->symbol, *made.needed, made.installed});
  for (const limit& each : equipment->limits) {
    // What grows with the nodes has just the supply that was sized, which is no finding.
    const kind_domain part = each.kind->domain;
    if (part != kind_domain::facility && part != kind_domain::storage) continue;
    if (each.kind->rule == kind_rule::at_most || !each.binds_at() || !(each.demand > 0) ||
        !std::isfinite(each.demand) || !(each.supply > 0) || !std::isfinite(*each.supply))
      continue;
    made.resources.push_back(
        {each.kind->name, each.kind->dimension->symbol, each.demand, each.supply});
  }
  return made;
}

inline record_indicators indicators_part(const record_basis& basis) {
  const review& found = basis.today.review;
  record_indicators made;
  if (basis.design) made.time_to_deploy = basis.design->time_to_deploy;
  if (!found.units || *found.units == 0) return made;
  const auto installed = static_cast<double>(*found.units);
  const std::optional<supply_account> supply = supply_today(found);
  if (supply) made.utilization = fraction{allocated_in(*supply) / installed};
  if (!basis.today.equipment) return made;
  const equipment_review& equipment = *basis.today.equipment;
  const double busy = supply ? allocated_in(*supply) : (std::min)(installed, equipment.use.useful);
  pool nodes = equipment.pool;
  nodes.nodes = divide_up(*found.units, units_in(nodes.node, found.unit));
  std::vector<assumption> listed_already;
  assumption_log notes{listed_already};
  const site& place = basis.today.site;
  const auto bill = review_costs(nodes, installation(nodes, place).others(),
                                 fraction{(std::min)(1.0, busy / installed)}, place.costs, notes);
  if (!bill || !bill->costs) return made;
  made.yearly_cost = levelled_cost_of(*bill->costs) * 1_year;
  if (busy > 0) made.unit_hour_cost = levelled_cost_of(*bill->costs) * 1_h / busy;
  return made;
}

/// The log's jobs by size class, and again by the site's own rules.
class logged_classes {
 public:
  logged_classes(const site_assessment& today, const decision_record& record)
      : today_(today),
        record_(record),
        log_(today.evidence.jobs.value()),
        pool_(reviewed_pool(log_, today.site)),
        jobs_(timed_jobs_of(log_, pool_, today.today)) {}

  void add_sizes(std::vector<record_class>& classes) const {
    const review& found = today_.review;
    std::vector<class_rule> rules;
    for (const class_promise& each : found.promises) {
      const class_waits& sizes = each.waits;
      rules.push_back({.name = record_words{record_}.shape(sizes.smallest, top_of(sizes, found)),
                       .smallest = sizes.smallest,
                       .largest = sizes.largest});
    }
    std::vector<record_class> made = measure(rules);
    for (std::size_t i = 0; i < made.size(); ++i) {
      made[i].smallest = found.promises[i].waits.smallest;
      made[i].largest = top_of(found.promises[i].waits, found);
      made[i].wait = found.promises[i].waits.tail;
      judge(made[i], found.promises[i].cause);
    }
    append_all(classes, made);
  }

  void add_rules(std::vector<record_class>& classes) const {
    const std::optional<wait_review>& waits = today_.review.waits;
    for (record_class& each : measure(today_.site.measures.classes)) {
      judge(each, waits ? waits->diagnosis.cause : std::nullopt);
      classes.push_back(each);
    }
  }

 private:
  [[nodiscard]] std::vector<record_class> measure(const std::vector<class_rule>& rules) const {
    if (rules.empty() || jobs_.empty()) return {};
    std::vector<timed_tally> tallies(rules.size());
    duration all_work;
    for (const timed_job& job : jobs_) {
      all_work += job.work();
      const auto rule = std::ranges::find_if(rules, [&](const class_rule& each) {
        return meets(each, *job.attempt, log_.names, static_cast<double>(job.size));
      });
      if (rule != rules.end()) tallies[static_cast<std::size_t>(rule - rules.begin())].add(job);
    }
    const submitted_demand history = demand_in(log_, pool_, {.classes = rules});
    const std::vector<double> total = known_values(history.total.points);
    const record_indicators& costs = record_.indicators;
    std::vector<record_class> made;
    for (std::size_t i = 0; i < rules.size(); ++i) {
      record_class& row = made.emplace_back(record_class{rules[i].name});
      row.wait = tallies[i].tail(record_.promise.share);
      const auto series = std::ranges::find(history.classes, row.name, &time_series::name);
      if (series != history.classes.end() && std::ssize(total) * history.interval >= 12_week)
        row.growth = class_growth_of(*series, mean(total)).yearly;
      if (!costs.unit_hour_cost || tallies[i].jobs == 0 || all_work == 0_s) continue;
      row.yearly_cost = *costs.yearly_cost * (tallies[i].work / all_work);
      row.job_cost = *costs.unit_hour_cost * (tallies[i].work / 1_h) / tallies[i].jobs;
    }
    return made;
  }

  void judge(record_class& row, std::optional<queue_cause> cause) const {
    if (!row.wait) return;
    row.keeps_promise = *row.wait <= record_.promise.within;
    if (!today_.review.size || !cause || *row.wait < 1_min) return;
    row.cause = cause;
    if (!*row.keeps_promise && (cause == queue_cause::shortage || cause == queue_cause::failures))
      row.limited_by = record_.resource;
  }

  const site_assessment& today_;
  const decision_record& record_;
  const job_log& log_;
  logged_pool pool_;
  std::vector<timed_job> jobs_;
};

inline promise_kind promise_of_planned(const any_workload& work) {
  if (std::holds_alternative<training>(work)) return promise_kind::deadline;
  if (std::holds_alternative<simulation>(work)) return promise_kind::turnaround;
  if (std::holds_alternative<batch>(work)) return promise_kind::short_queue;
  return std::holds_alternative<interactive>(work) ? promise_kind::start_time
                                                   : promise_kind::latency;
}

inline void add_planned_classes(std::vector<record_class>& classes, const record_basis& basis,
                                const decision_record& record) {
  if (!basis.today.equipment) return;
  const equipment_review& equipment = *basis.today.equipment;
  const site& place = basis.today.site;
  const record_capacity& capacity = record.capacity;
  for (std::size_t i = 0; i < equipment.planned.size(); ++i) {
    const planned_capacity& each = equipment.planned[i];
    record_class row{.name = std::string(each.name.view()),
                     .planned = true,
                     .promise = promise_of_planned(place.planned.at(i))};
    if (capacity.installed || !each.keeps_promise)
      row.keeps_promise = each.keeps_promise && capacity.needed <= capacity.installed;
    // The building's limits are the whole pool's, so they stop this work too.
    for (const limit& own : check_work({place.planned[i]}, equipment.pool, place).limits) {
      if (with_supply_of(own, capacity.installed.value_or(0), basis.today).outcome() !=
          outcome::fails)
        continue;
      row.limited_by = own.name();
      row.keeps_promise = false;
      break;
    }
    if (!row.limited_by && row.keeps_promise != true) row.limited_by = record.resource;
    if (equipment.bill && equipment.bill->costs) {
      row.yearly_cost = levelled_cost_of(*equipment.bill->costs) * 1_year *
                        (each.units.nominal / equipment.use.nominal);
    }
    classes.push_back(row);
  }
}

/// `record` has its capacity and indicators.
inline std::vector<record_class> classes_part(const record_basis& basis,
                                              const decision_record& record) {
  std::vector<record_class> classes;
  if (basis.today.review.jobs_replayed > 0) {
    const logged_classes logged(basis.today, record);
    logged.add_sizes(classes);
    logged.add_rules(classes);
  }
  add_planned_classes(classes, basis, record);
  return classes;
}

}  // namespace plenum::detail
