#pragma once

// The sections of a record on the present and the future behind its decision.

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "plenum/report/detail/diagnosis_sections.hpp"
#include "plenum/report/detail/record_charts.hpp"

namespace plenum::detail {

inline void add_items(section& part, std::string lead, const std::vector<std::string>& items) {
  if (items.empty()) return;
  if (!lead.empty()) part.add(std::move(lead));
  part.add(item_list{items});
}

/// Without the columns that no row fills.
inline void add_if_filled(section& part, table grid) {
  if (grid.rows.empty()) return;
  grid = rectangular(std::move(grid));
  for (auto column = std::ssize(grid.alignment) - 1; column > 0; --column) {
    const auto is_filled = [column](const auto& row) { return !row.begin()[column].empty(); };
    if (std::ranges::any_of(grid.rows, is_filled)) continue;
    grid.alignment.erase(grid.alignment.begin() + column);
    if (!grid.header.empty()) grid.header.erase(grid.header.begin() + column);
    for (auto& row : grid.rows) row.erase(row.begin() + column);
  }
  part.add(std::move(grid));
}

inline std::string growth_cell(const record_class& work) {
  if (!work.growth) return work.planned ? "as planned" : "unknown";
  return fmt::format("{:+.0f} % ({:+.0f} to {:+.0f})", work.growth->expected * 100,
                     work.growth->low * 100, work.growth->high * 100);
}

inline std::string promise_cell(const record_class& work, const record_words& say) {
  if (work.promise == promise_kind::wait)
    return fmt::format("{} in {}", say.percentile(), say.record.promise.within);
  return std::array{"its deadline", "its turnaround", "a short queue", "its start time",
                    "its latency, with reserve"}
      .at(static_cast<std::size_t>(work.promise) - 1);
}

inline std::string resource_cell(const std::string& name, const record_words& say) {
  return name == say.record.resource ? say.record.unit + "s" : name;
}

inline std::string limit_cell(const record_class& work, const record_words& say) {
  if (work.limited_by) return resource_cell(*work.limited_by, say);
  if (work.keeps_promise == true) return "nothing yet";
  if (!work.cause) return "";
  return std::array{"", "whole nodes", "storage", "the scheduler", "the scheduler", "", "unknown"}
      .at(static_cast<std::size_t>(*work.cause));
}

inline std::string cause_cell(const record_class& work) {
  if (!work.cause) return "";
  return std::string(work.cause == queue_cause::unexplained ? "unexplained"
                                                            : words_for(*work.cause).cause);
}

inline section record_classes_section(const record_words& say) {
  section part{"Each class of work"};
  table grid{"<><><<<",
             {"class", "growth a year", "promise", "wait", "kept", "limited by", "cause of waits"}};
  for (const record_class& each : say.record.classes) {
    const char* const kept = each.keeps_promise == true ? "yes" : "no";
    grid.rows.push_back({each.name, growth_cell(each), promise_cell(each, say),
                         each.planned ? "" : record_words::wait(each.wait),
                         each.keeps_promise ? kept : "unknown", limit_cell(each, say),
                         cause_cell(each)});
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
  const size_curve& curve = say.record.capacity.wait_curve;
  table grid{">>><",
             {say.record.unit + "s", "mean wait", say.percentile() + " wait of the slowest size",
              "promise"},
             {},
             curve.calibrated ? "Size against wait" : "Size against wait, uncalibrated"};
  for (const size_point& each : curve.points) {
    grid.rows.push_back({whole(each.units), record_words::wait(each.mean.expected),
                         record_words::wait(each.tail.expected),
                         each.keeps_promise ? "kept" : "broken"});
  }
  return grid;
}

inline section record_capacity_section(const record_words& say) {
  const record_capacity& capacity = say.record.capacity;
  section part{"Capacity"};
  if (!capacity.installed && !capacity.needed) return part;
  table grid{"<><", {say.record.unit + "s", "number", "which is"}};
  const auto add = [&](const char* name, const std::optional<double>& units, const char* meaning) {
    grid.rows.push_back({name, record_words::figure(units), meaning});
  };
  add("installed", capacity.installed,
      capacity.installed_assumed ? "inferred from what the jobs held" : "today");
  for (const record_loss& each : capacity.losses) {
    if (each.units >= 0.05)
      grid.rows.push_back({"  less " + words_for(each.kind), record_words::figure(each.units), ""});
  }
  add("effective", capacity.effective, "on average, after the known losses");
  add("reserved", capacity.reserved, "set aside by the site");
  add("reclaimable", capacity.reclaimable, "at most: held by jobs that failed, timed out or idled");
  add("needed", capacity.needed, "to keep the promises for today's work");
  add("  of which reserve", capacity.needed_as_reserve,
      "idle on average, and ready for peaks and failures");
  part.add(grid);
  if (!capacity.installed || !say.record.decision.to_confirm.empty())
    add_if_filled(part, size_table(say));
  add_capacity_charts(part, say.record);
  add_wait_chart(part, say);
  return part;
}

inline section record_outlook_section(const record_words& say) {
  const record_outlook& ahead = say.record.outlook;
  section part{"Demand to come"};
  if (ahead.scenarios.empty()) return part;
  table needs{"<>" + std::string(ahead.horizons.size(), '>'), {"scenario", "weight"}};
  for (const record_horizon& each : ahead.horizons)
    needs.header.push_back(horizon_name(each.from, each.to));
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

  table limits{"<>>>>>", {"limit", "today", "early", "median", "late", "chance"}};
  limits.title = "When each limit is reached, if nothing is done";
  for (const record_limit& each : ahead.limits) {
    const bool is_scarce = each.name == say.record.resource;
    limits.rows.push_back({(is_scarce ? "installed " : "") + resource_cell(each.name, say) +
                               (each.demand_known ? "" : " (or sooner)"),
                           is_scarce ? record_words::figure(each.supply)
                                     : record_words::measure(each.supply, each.unit),
                           say.month(each.early), say.month(each.median), say.month(each.late),
                           each.chance < 1_pct ? "< 1 %" : in_percent(each.chance)});
  }
  add_if_filled(part, limits);
  if (!ahead.limits.empty()) {
    part.add(
        "Early and late bound an 80 % range; later is after the last horizon. The chance is that "
        "of reaching the limit by then.");
  }
  add_items(part, "", ahead.warnings);
  return part;
}

inline section record_indicators_section(const record_words& say) {
  const record_indicators& shared = say.record.indicators;
  const auto time = [](std::optional<duration> lead) {
    return lead ? in_months(*lead) : "unknown";
  };
  key_figures figures{
      {{"utilization", shared.utilization ? in_percent(*shared.utilization) : "unknown",
        say.record.capacity.installed_assumed ? "allocated, of the inferred size"
                                              : "allocated, of what is installed"},
       {"cost a year", say.amount(shared.yearly_cost), "of today's cluster, depreciation included"},
       {fmt::format("cost of a {}-hour", say.record.unit), say.amount(shared.unit_hour_cost),
        shared.utilization ? "allocated, with its share of idle time" : "at the planned load"},
       {"time to deploy", time(shared.time_to_deploy), "from order to service"}}};
  if (shared.time_to_upgrade)
    figures.figures.push_back({"time to upgrade", time(shared.time_to_upgrade), "the slowest"});
  section part{"Indicators", {figures}};
  table costs{"<>>", {"cost of each class", "a year", "a job"}};
  for (const record_class& each : say.record.classes) {
    if (!each.yearly_cost) continue;
    costs.rows.push_back({each.name + (each.planned ? " (at the size it needs)" : ""),
                          say.amount(each.yearly_cost),
                          each.job_cost ? say.amount(each.job_cost) : ""});
  }
  add_if_filled(part, costs);
  return part;
}

}  // namespace plenum::detail
