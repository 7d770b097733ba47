#pragma once

// The limits that fail whatever the plan does, which counts only GPUs or processors.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/report/detail/outlook_sections.hpp"
#include "plenum/report/detail/record_basis.hpp"

namespace plenum::detail {

inline std::int64_t nodes_for(double units, const site_assessment& today) {
  const node& machine = today.equipment.value().pool.node;
  return ceil_count(units / static_cast<double>(units_in(machine, today.review.unit)));
}

/// Limits are checked on the fewest nodes that hold the work. A cluster of `units` may be larger,
/// and then has more of what comes with its nodes, such as host memory.
inline limit with_supply_of(limit checked, double units, const site_assessment& today) {
  const pool& sized = today.equipment.value().pool;
  const std::int64_t nodes = nodes_for(units, today);
  if (nodes <= sized.nodes || checked.grows_with != growth_driver::work) return checked;
  const kind_supplies supply = site_growth(sized, today.site).supplies(nodes);
  for (std::size_t k = 0; k < growing_kinds::size; ++k) {
    if (checked.name() == growing_kinds::infos[k]->name)
      checked.supply = (std::max)(checked.supply, supply[k]);
  }
  return checked;
}

/// Those that today's work fails on a cluster of `units`.
inline std::vector<limit> failing_limits_on(double units, const site_assessment& today) {
  std::vector<limit> found;
  if (!today.equipment) return found;
  const auto is_of_nodes = [](const limit& each) {
    return each.grows_with == growth_driver::equipment;
  };
  pool built = today.equipment->pool;
  built.nodes = (std::min)(built.nodes, nodes_for(units, today));
  for (const limit& each : today.equipment->limits) {
    if (!is_of_nodes(each)) found.push_back(with_supply_of(each, units, today));
  }
  // Nodes that are never bought take no power.
  if (built.nodes > 0) {
    for (const limit& each : check_work({}, built, today.site).limits) {
      if (is_of_nodes(each)) found.push_back(each);
    }
  }
  std::erase_if(found, [](const limit& each) { return each.outcome() != outcome::fails; });
  return found;
}

/// Whether the plan neither orders more of it, nor counts it as a want of nodes.
inline bool is_beyond_plan(const limit_timing& reached, const record_basis& basis) {
  const kind_info& of = *reached.kind;
  const outlook& ahead = basis.ahead;
  if (is_scarce_kind(of, ahead) || &of == &kind_info_of<kind::fabric_ports_t> ||
      (of.domain != kind_domain::compute && of.domain != kind_domain::fabric))
    return false;
  if (of.rule != kind_rule::total || reached.supply == 0) return true;
  const auto adds = [&ahead](const capacity_period& each) {
    return each.capacity > static_cast<double>(ahead.installed.value_or(0));
  };
  const auto units_go_first = [&](const limit_timing& each) {
    return is_scarce_kind(*each.kind, ahead) && each.median && each.median <= reached.median;
  };
  return std::ranges::none_of(basis.plan->periods, adds) &&
         std::ranges::none_of(ahead.limits, units_go_first);
}

/// Today's first. `units` is the size once the orders that are `due` are in service.
inline std::vector<record_unmet_limit> unmet_limits_of(const record_basis& basis, double units,
                                                       const std::vector<record_action>& due,
                                                       duration horizon) {
  std::vector<record_unmet_limit> unmet;
  // The log's jobs did get their cores: a scheduler may count each thread as one.
  const site& place = basis.today.site;
  const bool cores_are_logged =
      place.planned.empty() && place.pipeline.empty() && !place.footprint.cores;
  const auto add = [&](const kind_info& of, std::optional<double> demand, double supply,
                       duration from) {
    if (cores_are_logged && &of == &kind_info_of<kind::cores_t>) return;
    const auto lifts = [&of](const record_action& each) {
      return std::ranges::count(each.lifts, of.name) > 0;
    };
    if (std::ranges::any_of(due, lifts) ||
        std::ranges::count(unmet, of.name, &record_unmet_limit::name) > 0)
      return;
    unmet.push_back({of.name, of.dimension->symbol, demand, supply, from});
  };
  for (const limit& each : failing_limits_on(units, basis.today)) {
    add(*each.kind, std::isfinite(each.demand) ? std::optional(each.demand) : std::nullopt,
        each.supply.value(), 0_s);
  }
  for (const limit_timing& each : basis.ahead.limits) {
    if (each.median && *each.median < horizon && is_beyond_plan(each, basis))
      add(*each.kind, std::nullopt, each.supply, *each.median);
  }
  return unmet;
}

inline bool fails_today(const record_unmet_limit& unmet) { return unmet.from == 0_s; }

/// It starts with a space.
inline std::string unmet_limit_sentence(const record_unmet_limit& unmet, const record_words& say) {
  const std::string when =
      fails_today(unmet) ? "The" : "By " + say.date(unmet.from) + ", in half of the futures, the";
  if (unmet.name == kind::broken_promises_t::name) {
    std::vector<std::string> names;
    for (const record_class& each : say.record.classes) {
      if (each.limited_by == unmet.name) names.push_back(each.name);
    }
    return fmt::format(" {} work falls short of its promise on any number of these nodes{}.", when,
                       names.empty() ? "" : ": " + in_a_list(names));
  }
  const std::string supply = record_words::measure(unmet.supply, unmet.unit);
  return fmt::format(
      " {} site falls short in {} ({}), and no order that is due cures that.", when, unmet.name,
      unmet.demand ? fmt::format("the work needs {}, and has {}",
                                 record_words::measure(*unmet.demand, unmet.unit), supply)
                   : "it has " + supply);
}

}  // namespace plenum::detail
