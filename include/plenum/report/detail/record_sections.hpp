#pragma once

// The sections of a record on the decision, and on the present and the future behind it.

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "plenum/report/detail/record_charts.hpp"

namespace plenum::detail {

inline void add_items(section& part, std::string lead, const std::vector<std::string>& items) {
  if (items.empty()) return;
  if (!lead.empty()) part.add(std::move(lead));
  part.add(item_list{items});
}

inline void add_if_filled(section& part, table grid) {
  if (!grid.rows.empty()) part.add(std::move(grid));
}

inline section record_decision_section(const record_words& say) {
  const record_decision& decision = say.record.decision;
  const callout_tone tone =
      decision.kind == decision_kind::buy_nothing ? callout_tone::good : callout_tone::warning;
  section part{"Decision",
               {callout{tone, std::string(words_for(decision.kind)), decision.headline}}};
  if (!decision.reason.empty()) part.add(decision.reason);
  if (!decision.horizon) {
    add_items(part, "To get a plan, collect:", say.record.collect);
    return part;
  }
  const bool all_priced = std::ranges::all_of(
      decision.actions, [](const record_action& each) { return each.price.has_value(); });
  const std::string note =
      all_priced || !decision.outlay ? "" : ", without those that lack a quote";
  part.add(
      key_figures{{{"orders due now", say.amount(decision.due_now), "before next quarter" + note},
                   {"orders in the plan", say.amount(decision.outlay),
                    "over " + in_months(*decision.horizon) + note},
                   {"confidence", std::string(words_for(decision.confidence))}}});
  add_items(part, "How sure this is:", decision.confidence_basis);
  add_items(part, "What would change it:", decision.would_change);
  add_items(part, "The facts that would sharpen it most, with their keys in the site file:",
            say.record.collect);
  return part;
}

inline section record_plan_section(const record_words& say) {
  section part{"The plan"};
  const record_decision& decision = say.record.decision;
  if (decision.actions.empty()) return part;
  table grid{"<<<>><", {"action", "order by", "in service", "price", "saves", "trigger"}};
  for (const record_action& each : decision.actions) {
    grid.rows.push_back({say.action(each), say.date(each.order_by), say.date(each.ready),
                         say.amount(each.price), each.benefit ? say.estimate(each.benefit) : "",
                         each.why});
  }
  if (!decision.outlay) {
    grid.alignment = "<<<<";
    grid.header.erase(grid.header.begin() + 3, grid.header.begin() + 5);
    for (auto& row : grid.rows) row.erase(row.begin() + 3, row.begin() + 5);
  }
  part.add(std::string("Only the orders due now are decided. The later ones follow the expected "
                       "demand, and the next record will move them.") +
           (decision.outlay ? " An order saves the rise in expected cost without it." : ""));
  part.add(grid);
  add_timeline(part, say);
  return part;
}

inline std::string growth_cell(const record_class& work) {
  if (!work.growth) return work.planned ? "planned" : "unknown";
  return fmt::format("{:+.0f} % ({:+.0f} to {:+.0f})", work.growth->yearly * 100,
                     work.growth->low * 100, work.growth->high * 100);
}

inline section record_classes_section(const record_words& say) {
  section part{"Each class of work"};
  table grid{"<><><<<",
             {"class", "growth a year", "promise", "wait", "kept", "limited by", "cause of waits"}};
  for (const record_class& each : say.record.classes) {
    const char* const kept = each.kept == true ? "yes" : "no";
    grid.rows.push_back({each.name, growth_cell(each), each.promise,
                         each.planned ? "" : say.wait(each.wait), each.kept ? kept : "unknown",
                         each.limited_by, each.cause});
  }
  add_if_filled(part, grid);
  if (!grid.rows.empty() && !say.record.classes.front().planned) {
    part.add(
        "The promise is made for each size of job. Growth is the trend of submitted work, with "
        "its 80 % range; it takes twelve weeks of log.");
  }
  add_heat_map(part, say);
  return part;
}

/// With no size to start from, this is the nearest thing to an answer.
inline table size_table(const record_words& say) {
  const size_curve& curve = say.record.capacity.curve;
  table grid{">>><",
             {say.record.unit + "s", "mean wait", say.percentile() + " wait of the slowest size",
              "promise"},
             {},
             curve.calibrated ? "Size against wait" : "Size against wait, uncalibrated"};
  for (const size_point& each : curve.points) {
    grid.rows.push_back({whole(each.units), say.wait(each.mean.likely), say.wait(each.tail.likely),
                         each.kept ? "kept" : "broken"});
  }
  return grid;
}

inline section record_capacity_section(const record_words& say) {
  const record_capacity& capacity = say.record.capacity;
  section part{"Capacity"};
  if (!capacity.installed && !capacity.needed) return part;
  table grid{"<><", {say.record.unit + "s", "number", "which is"}};
  const auto add = [&](const char* name, const std::optional<double>& units, const char* meaning) {
    grid.rows.push_back({name, say.figure(units), meaning});
  };
  add("installed", capacity.installed,
      capacity.installed_assumed ? "inferred from what the jobs held" : "today");
  add("effective", capacity.effective, "installed, less the known losses");
  add("reserved", capacity.reserved, "set aside by the site");
  add("reclaimable", capacity.reclaimable, "at most: held by jobs that failed, timed out or idled");
  add("needed", capacity.needed, "to keep the promises for today's work");
  add("  as reserve", capacity.reserve, "idle on average, and ready for peaks and failures");
  part.add(grid);
  if (!capacity.installed) add_if_filled(part, size_table(say));
  add_capacity_charts(part, say.record);
  add_wait_chart(part, say);
  return part;
}

inline section record_outlook_section(const record_words& say) {
  const record_outlook& ahead = say.record.outlook;
  section part{"Demand to come"};
  if (ahead.scenarios.empty()) return part;
  table needs{"<>" + std::string(ahead.horizons.size(), '>'), {"scenario", "weight"}};
  needs.header.insert(needs.header.end(), ahead.horizons.begin(), ahead.horizons.end());
  needs.title = capitalised(say.record.unit) + "s needed: expected / peak / stress";
  for (const record_scenario& each : ahead.scenarios) {
    auto& row = needs.rows.emplace_back(std::vector{each.name, in_percent(each.weight)});
    for (const envelope<double>& need : each.needed) {
      row.push_back(fmt::format("{} / {} / {}", whole(ceil_count(need.expected)),
                                whole(ceil_count(need.peak)), whole(ceil_count(need.stress))));
    }
  }
  part.add(
      "Expected is the mean month. Peak and stress are the highest month of one future in ten, "
      "and of one in a hundred. The cluster is taken to be run as it is today.");
  part.add(needs);
  add_fan_chart(part, say.record);
  table limits{"<>>>>>", {"limit", "today", "early", "median", "late", "chance"}};
  limits.title = "When each limit is reached, if nothing is done";
  for (const record_limit& each : ahead.limits) {
    limits.rows.push_back({each.name, each.supply, say.month(each.early), say.month(each.median),
                           say.month(each.late),
                           each.chance < 1_pct ? "< 1 %" : in_percent(each.chance)});
  }
  add_if_filled(part, limits);
  if (!ahead.limits.empty())
    part.add("Early and late bound an 80 % range. The chance is over the whole outlook.");
  add_items(part, "", ahead.warnings);
  return part;
}

inline section record_options_section(const record_words& say) {
  section part{"Options and risks"};
  const std::vector<record_option>& options = say.record.options;
  if (options.empty()) return part;
  const bool priced = options.front().outlay.has_value();
  table grid{"<>", {"option", say.record.unit + "s added"}};
  if (priced) grid.header.insert(grid.header.end(), {"orders", "expected cost", "worst 5 %"});
  grid.header.insert(grid.header.end(), {"months short", "outcome"});
  grid.alignment = "<" + std::string(grid.header.size() - 2, '>') + "<";
  for (const record_option& each : options) {
    auto& row = grid.rows.emplace_back(std::vector{each.name, say.figure(each.units_added)});
    if (priced) {
      row.insert(row.end(), {say.amount(each.outlay), say.estimate(each.expected_cost),
                             say.estimate(each.tail_cost)});
    }
    row.insert(row.end(),
               {in_percent(each.months_short), (each.chosen ? "chosen: " : "") + each.reason});
  }
  part.add(grid);
  if (priced) {
    part.add(
        "Expected cost is a present value, not a budget: it has running costs, the wear of what "
        "is bought, and a price on every shortfall. What has been paid already is left out.");
  }
  add_cost_risk_chart(part, say.record);
  add_items(part, "", say.record.risks);
  return part;
}

inline section record_indicators_section(const record_words& say) {
  const record_indicators& shared = say.record.indicators;
  const auto time = [](std::optional<duration> lead) {
    return lead ? in_months(*lead) : "unknown";
  };
  key_figures figures{
      {{"utilization", shared.utilization ? in_percent(*shared.utilization) : "unknown",
        say.record.capacity.installed_assumed ? "at most" : "allocated, of what is installed"},
       {"cost a year", say.amount(shared.yearly_cost), "of today's cluster, over its life"},
       {fmt::format("cost of a {}-hour", say.record.unit), say.amount(shared.hour_cost),
        "allocated, with its share of idle time"},
       {"time to deploy", time(shared.time_to_deploy), "from order to service"}}};
  if (shared.time_to_upgrade)
    figures.figures.push_back({"time to upgrade", time(shared.time_to_upgrade), "the slowest"});
  section part{"Indicators", {figures}};
  table costs{"<>>", {"cost of each class", "a year", "a job"}};
  for (const record_class& each : say.record.classes) {
    if (!each.yearly_cost) continue;
    costs.rows.push_back({each.name + (each.planned ? " (planned)" : ""),
                          say.amount(each.yearly_cost),
                          each.job_cost ? say.amount(each.job_cost) : ""});
  }
  add_if_filled(part, costs);
  return part;
}

}  // namespace plenum::detail
