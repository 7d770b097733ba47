#pragma once

// The sections on the recommended equipment: what it is for, what limits it, and what it costs.

#include <string>

#include "plenum/capacity/format.hpp"
#include "plenum/cost/efficiency.hpp"
#include "plenum/report/detail/wording.hpp"

namespace plenum::detail {

inline section planned_section(const equipment_review& equipment, scarce_unit unit) {
  table grid{"<>>>>",
             {fmt::format("{}s", noun_of(unit)), "useful", "reserve", "losses", "to install"}};
  for (const planned_capacity& each : equipment.planned) {
    const required_capacity<double>& need = each.units;
    grid.rows.push_back({std::string(each.name.view()), grouped(need.useful, 1),
                         grouped(need.reserve, 1), grouped(need.losses, 1),
                         grouped(need.nominal, 1)});
  }
  return {"Planned work", {grid}};
}

inline std::string replicas_cell(const traffic_review& each) {
  if (!each.sizing) return "unknown";
  const inference_sizing& sizing = *each.sizing;
  if (!sizing.keeps_promise()) return "none keep the promise";
  const std::int64_t replicas = sizing.serving.fleet.expected.replicas +
                                (sizing.prefill ? sizing.prefill->fleet.expected.replicas : 0);
  return fmt::format("{} on {} ({} to {})", whole(replicas), counted(sizing.gpus.expected, "GPU"),
                     whole(sizing.gpus.low), whole(sizing.gpus.high));
}

inline section traffic_section(const review& result) {
  section part{"Requests served"};
  if (result.traffic.empty()) return part;
  table grid{"<>>>>>",
             {"model", "requests", "busy hour, a second", "prompt", "output", "replicas"}};
  for (const traffic_review& each : result.traffic) {
    const served_traffic& seen = each.traffic;
    grid.rows.push_back(
        {seen.model.empty() ? "unnamed" : seen.model,
         seen.completed ? grouped(seen.completed->base) : "unknown",
         seen.busy_hour_rate ? significant(seen.busy_hour_rate->base, 3) : "unknown",
         grouped(seen.requests.prompt.mean.base), grouped(seen.requests.output.mean.base),
         replicas_cell(each)});
  }
  part.add(grid);
  part.add(
      "Lengths are means, in tokens. Replicas are for the measured busy hour, with their reserve. "
      "They take the model and promise from a planned inference workload of the site, and its "
      "node.");
  return part;
}

inline section limits_section(const equipment_review& equipment) {
  table grid{"<<>>><<",
             {"limit", "domain", "needed", "supplied", "headroom", "outcome", "binds at"}};
  for (const limit& each : equipment.limits) {
    grid.rows.push_back({std::string(each.name()), std::string(describe(each.kind->domain)),
                         show_demand(each), show_supply(each), show_headroom(each),
                         std::string(describe(each.outcome())), show_growth(each)});
  }
  section part{"Limits, tightest first", {grid}};
  table orders{"<<>", {"order first", "for", "lead time"}};
  for (const remedy& each : equipment.remedies) {
    const std::string count = each.increments ? fmt::format(" ({})", *each.increments) : "";
    const std::string lead = each.lead_time
                                 ? fmt::format("{}{} months", each.typical ? "assumed: " : "",
                                               significant(*each.lead_time / 1_month, 2))
                                 : "unknown";
    orders.rows.push_back(
        {std::string(each.action.view()) + count, std::string(each.limit.name()), lead});
  }
  if (!orders.rows.empty()) part.add(orders);
  return part;
}

inline section cost_section(const equipment_review& equipment, scarce_unit unit) {
  const cost_review& bill = *equipment.bill;
  table grid{"<>",
             {},
             {},
             fmt::format("At the size needed: {} x {}", whole(equipment.pool.nodes),
                         equipment.pool.node.name)};
  const auto add = [&grid](std::string_view name, const auto& figure) {
    grid.rows.push_back({std::string(name), fmt::format("{}", figure)});
  };
  add("nameplate power", bill.nameplate);
  add("mean draw", bill.mean_draw);
  add("energy a year, with PUE", bill.yearly_energy);
  if (!bill.costs) return {"Power", {grid}};
  for (const cash_flow& item : bill.costs->cash_flows()) add(item.name, item.levelled());
  add("total", levelled_cost_of(*bill.costs));
  const idle_cost idle = idle_cost_of(equipment.use, *bill.costs);
  add("  for capacity that is lost", idle.lost);
  add("  for capacity that is idle", idle.reserve + idle.spare);
  if (equipment.use.useful > 0) {
    add(fmt::format("a useful {}-hour", noun_of(unit)),
        levelled_cost_of(*bill.costs) * 1_h / equipment.use.useful);
  }
  return {"Power and cost", {grid}};
}

inline std::vector<section> equipment_sections(const equipment_review& equipment,
                                               scarce_unit unit) {
  std::vector<section> parts;
  if (!equipment.planned.empty()) parts.push_back(planned_section(equipment, unit));
  if (!equipment.limits.empty()) parts.push_back(limits_section(equipment));
  if (equipment.bill) parts.push_back(cost_section(equipment, unit));
  return parts;
}

}  // namespace plenum::detail
