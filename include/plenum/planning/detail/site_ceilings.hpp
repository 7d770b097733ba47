#pragma once

// The most units that each part of a site's hall and fabric can carry, and what lifts it.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "plenum/facility/most_nodes.hpp"
#include "plenum/math/detail/roots.hpp"
#include "plenum/planning/detail/in_words.hpp"
#include "plenum/planning/detail/review_equipment.hpp"
#include "plenum/planning/detail/site_growth.hpp"
#include "plenum/planning/expansion_problem.hpp"

namespace plenum::detail {

struct work_check {
  std::vector<limit> limits;
  std::vector<remedy> remedies;
};

/// Some planned work alone on a pool of the site.
inline work_check check_work(const std::vector<any_workload>& work, const pool& nodes,
                             const site& place) {
  const installation built(nodes, place);
  work_check found;
  built.check(needs_of_log({scarce_unit::processors, 0, 0, {}}, {}) * 0 + needs_of(work, built),
              found.limits, found.remedies);
  return found;
}

inline const upgrade* quote_for(std::string_view kind, std::span<const upgrade> quotes) {
  const auto found =
      std::ranges::find_if(quotes, [kind](const upgrade& each) { return each.lifts == kind; });
  return found == quotes.end() ? nullptr : &*found;
}

/// Ceilings that bind together and rise by the same step are one order of works.
inline std::vector<capacity_ceiling> merged_ceilings(std::vector<capacity_ceiling> rest) {
  std::vector<capacity_ceiling> merged;
  while (!rest.empty()) {
    capacity_ceiling& all = merged.emplace_back(rest.front());
    const auto is_twin = [&all](const capacity_ceiling& each) {
      return each.units == all.units && each.upgrade->units == all.upgrade->units;
    };
    std::vector<std::string> names;
    std::vector<std::string> works;
    for (const capacity_ceiling& each : rest) {
      if (!is_twin(each)) continue;
      if (!names.empty()) all.upgrade->price += each.upgrade->price;
      all.upgrade->lead_time = (std::max)(all.upgrade->lead_time, each.upgrade->lead_time);
      names.push_back(each.name);
      works.push_back(each.upgrade->name);
    }
    std::erase_if(rest, is_twin);
    all.name = in_a_list(names);
    all.upgrade->name = works.size() > 2 ? "expand " + all.name : in_a_list(works);
  }
  return merged;
}

class site_ceilings {
 public:
  site_ceilings(const pool& like, const site& place, std::int64_t units_per_node,
                std::int64_t nodes_today)
      : like_(like),
        place_(place),
        growth_(like, place),
        supply_(growth_.supplies(nodes_today)),
        each_(static_cast<double>(units_per_node)),
        nodes_today_(nodes_today) {}

  /// Those below `highest`. An upgrade with no quote has the price `no_cost`.
  [[nodiscard]] std::vector<capacity_ceiling> below(double highest, money no_cost,
                                                    duration usual_lead_time,
                                                    assumption_log& notes) const {
    const std::int64_t most = std::max<std::int64_t>(1, ceil_count(highest / each_));
    std::vector<capacity_ceiling> ceilings;
    for (std::size_t k = 0; k < growing_kinds::size; ++k) {
      if (!supply_[k] || growing_kinds::infos[k]->rule != kind_rule::total) continue;
      const std::int64_t nodes = last_count_where(
          [&](std::int64_t n) { return need(k, n) <= *supply_[k] * (1 + 1e-9); }, 0, most + 1);
      if (nodes == most) continue;
      ceilings.push_back({growing_kinds::infos[k]->name,
                          each_ * static_cast<double>((std::max)(nodes, nodes_today_)),
                          upgrade_of(k, nodes, no_cost, usual_lead_time, notes)});
    }
    return merged_ceilings(std::move(ceilings));
  }

 private:
  [[nodiscard]] double need(std::size_t k, std::int64_t nodes) const {
    return growth_.equipment(nodes)[k].value;
  }

  /// The order with the longest lead time, as a power chain may be short in several stages.
  [[nodiscard]] remedy remedy_past(std::size_t k, std::int64_t nodes) const {
    const limit failing{growing_kinds::infos[k], need(k, nodes + 1), supply_[k]};
    if (quote_for(failing.name(), place_.upgrades) == nullptr) {
      pool larger = like_;
      larger.nodes = nodes + 1;
      for (const remedy& each : check_work({}, larger, place_).remedies) {
        if (each.limit.name() == failing.name()) return each;
      }
    }
    return remedy_of(failing, place_.upgrades);
  }

  ceiling_upgrade upgrade_of(std::size_t k, std::int64_t nodes, money no_cost,
                             duration usual_lead_time, assumption_log& notes) const {
    const remedy first = remedy_past(k, nodes);
    const std::string action(first.action.view());
    const upgrade* const quoted = quote_for(first.limit.name(), place_.upgrades);
    ceiling_upgrade made{action, each_ * static_cast<double>(std::max<std::int64_t>(4, nodes / 2)),
                         no_cost, first.lead_time.value_or(usual_lead_time)};
    if (quoted != nullptr && quoted->increment) {
      constexpr std::int64_t many = 1024;
      const double per_node = (need(k, nodes + many) - need(k, nodes)) / many;
      if (per_node > 0) made.units = each_ * *quoted->increment / per_node;
    } else {
      notes.assume("room from one order to " + action, made.units, "half of today's, or 4 nodes");
    }
    if (quoted != nullptr && quoted->price) made.price = *quoted->price;
    if (first.typical || !first.lead_time)
      notes.assume("lead time to " + action, as_lead_time(made.lead_time), "a typical figure");
    return made;
  }

  pool like_;
  const site& place_;
  site_growth growth_;
  kind_supplies supply_;
  double each_;
  std::int64_t nodes_today_;
};

}  // namespace plenum::detail
