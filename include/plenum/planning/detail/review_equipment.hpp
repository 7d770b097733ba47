#pragma once

// Turns the size that a log needs, and the planned work, into nodes, limits and a cost.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/planning/detail/installation.hpp"
#include "plenum/planning/detail/named_machine.hpp"
#include "plenum/planning/detail/schedulable.hpp"
#include "plenum/planning/equipment_review.hpp"

namespace plenum::detail {

/// The log's work, as the replay sized it.
struct logged_demand {
  scarce_unit unit;
  std::int64_t units;  ///< That the scheduler must have.
  std::int64_t largest_job;
  supply_account supply;
  std::optional<core_count> cores_per_gpu{};  ///< On average.
};

/// The log's needs with every unit busy. It has some traffic and some data, whether or not the site
/// says how much, so a figure that the site lacks ends unchecked.
inline auto needs_of_log(const logged_demand& demand, const site& place) {
  const auto units = static_cast<double>(demand.units);
  const double gpus = demand.unit == scarce_unit::gpus ? units : 0;
  gpu_footprint each = gpus > 0 ? place.footprint : gpu_footprint{};
  if (!each.cores) each.cores = demand.cores_per_gpu;
  const auto unknown_unless = [](auto of_kind, const auto& figure) {
    return figure ? of_kind(std::nullopt) : of_kind.or_unknown(std::nullopt);
  };
  return (each.per_gpu() + kind::gang_size(demand.largest_job * 1_gpu)) * gpus +
         kind::cores((units - gpus) * 1_core) + kind::storage_capacity.or_unknown(place.stored) +
         unknown_unless(kind::cores, each.cores) * gpus +
         unknown_unless(kind::east_west, each.east_west) +
         unknown_unless(kind::storage_read, each.storage_read) +
         unknown_unless(kind::storage_write, each.storage_write);
}

template <class Bundle>
double scarce_part(const Bundle& amounts, scarce_unit unit) {
  return (unit == scarce_unit::gpus ? slots::get<kind::gpus_t>(amounts)
                                    : slots::get<kind::cores_t>(amounts))
      .value;
}

/// Sizes the planned work on the pool as it stands, and returns the nodes that all the work takes.
inline std::int64_t plan_work(const logged_demand& demand, const site& place,
                              equipment_review& result) {
  const installation built(result.pool, place);
  const double share = schedulable_share(place.losses);
  const auto each = static_cast<double>(units_in(result.pool.node, demand.unit));
  auto units = static_cast<double>(demand.supply.nominal);
  result.planned.clear();
  for (const any_workload& work : place.planned) {
    const auto needs = needs_of(work, built);
    const double needed = scarce_part(needs, demand.unit);
    const double useful = scarce_part(useful_of(work, built), demand.unit);
    const bool broken = needs.find(kind::broken_promises).value_or(0) > 0;
    result.planned.push_back({name_of(work),
                              {useful, needed - useful, needed / share - needed, needed / share},
                              !broken});
    units += needed / share;
  }
  const gpu_count gang = needs_of(place.planned, built).find(kind::gang_size).value_or(0_gpu);
  if (demand.unit == scarce_unit::gpus) units = (std::max)(units, gang / 1_gpu / share);
  return ceil_count(units / each);
}

inline utilization<double> use_of(const logged_demand& demand, const equipment_review& result) {
  const supply_account& logged = demand.supply;
  utilization<double> use{
      .nominal = static_cast<double>(result.pool.nodes * units_in(result.pool.node, demand.unit)),
      .useful = logged.useful,
      .lost = static_cast<double>(logged.nominal) - logged.effective(),
      .reserve = logged.idle};
  for (const planned_capacity& each : result.planned) {
    use.useful += each.units.useful;
    use.lost += each.units.losses;
    use.reserve += each.units.reserve;
  }
  use.spare = use.nominal - use.useful - use.lost - use.reserve;
  return use;
}

inline equipment_review review_equipment(const node& machine, const logged_demand& demand,
                                         const site& place, assumption_log& notes) {
  equipment_review result;
  result.pool = {
      .node = machine,
      .nodes = std::max<std::int64_t>(1, demand.supply.nominal / units_in(machine, demand.unit)),
      .nodes_per_rack = notes.given_or("nodes in a rack", place.nodes_per_rack,
                                       usual_nodes_per_rack(machine, place.hall),
                                       "what a rack takes, up to 40.8 kW"),
      .planned_at = place.planned_at,
      .power_cap = place.power_cap,
      .cabinet = place.cabinet};
  // A larger pool may slow the work, through another tier of switches, and so need more again.
  for (std::int64_t nodes = 0; (nodes = plan_work(demand, place, result)) > result.pool.nodes;) {
    result.pool.nodes = nodes;
  }
  result.use = use_of(demand, result);

  const installation built(result.pool, place);
  built.check(needs_of_log(demand, place) + needs_of(place.planned, built), result.limits,
              result.remedies);
  note_site_figures(place, result.pool, notes);
  const bool has_site = place.fabric || place.storage || place.hall || !place.planned.empty();
  if (!has_site && result.remedies.empty()) result.limits.clear();
  if (place.power_cap && machine.power)
    result.capped_speed = capped_speed_of(machine, *place.power_cap);
  const double held = result.use.useful + demand.supply.failed_jobs.value_or(0) +
                      demand.supply.data_staging.value_or(0);
  const fraction busy{(std::min)(1.0, held / result.use.nominal)};
  result.bill = review_costs(result.pool, built.others(), busy, place.costs, notes);
  return result;
}

}  // namespace plenum::detail
