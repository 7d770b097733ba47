#pragma once

// The sections on the demand to come: its history, its three horizons, and when it reaches each
// limit.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/outlook_results.hpp"
#include "plenum/report/detail/wording.hpp"

namespace plenum::detail {

/// "Mar 2027" for a time from today, which is the Unix time `as_of`. Without one, "in 3 months".
inline std::string outlook_month(duration after, std::optional<duration> as_of) {
  static constexpr std::array names{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                    "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  const std::int64_t months = std::llround(after / 1_month);
  if (months == 0) return "now";
  if (!as_of || !(abs(*as_of / 1_year) < 5000)) return "in " + counted(months, "month");
  const std::chrono::year_month_day today(
      std::chrono::sys_days(std::chrono::days(floor_count(*as_of / 1_day))));
  const std::chrono::year_month then = today.year() / today.month() + std::chrono::months(months);
  return fmt::format("{} {}", names.at(static_cast<unsigned>(then.month()) - 1),
                     static_cast<int>(then.year()));
}

inline std::string whole_percent(fraction share) { return fmt::format("{:.0f} %", share * 100); }

inline bool is_scarce_kind(const kind_info& of, const outlook& ahead) {
  return of.name == std::string_view(ahead.unit == scarce_unit::gpus ? kind::gpus_t::name
                                                                     : kind::cores_t::name);
}

inline std::string outlook_name(const kind_info& of, const outlook& ahead) {
  return is_scarce_kind(of, ahead) ? fmt::format("installed {}s", noun_of(ahead.unit)) : of.name;
}

inline std::string outlook_amount(double amount, const kind_info& of, const outlook& ahead) {
  return is_scarce_kind(of, ahead) ? whole(ceil_count(amount)) : show(amount, *of.dimension, 3);
}

inline std::string horizon_name(const planning_horizon& horizon) {
  if (horizon.to <= 3_month) return "30 to 90 days";
  return fmt::format("{:.0f} to {:.0f} months", horizon.from / 1_month, horizon.to / 1_month);
}

inline table growth_table(const demand_baseline& baseline) {
  const auto signed_percent = [](fraction rate) {
    return rate > 9.99 ? "over +999 %" : fmt::format("{:+.0f} %", rate * 100);
  };
  table grid{"<>>>", {"trend in the log", "share", "a year", "80 % range"}};
  for (const class_growth& each : baseline.growth) {
    grid.rows.push_back({(grid.rows.empty() ? "" : "  ") + each.name, whole_percent(each.share),
                         signed_percent(each.yearly),
                         signed_percent(each.low) + " to " + signed_percent(each.high)});
  }
  return grid;
}

/// What the forecast was made from, how far to trust it, and how each class has grown.
inline section demand_history_section(const outlook& ahead) {
  section part{"Demand so far"};
  if (!ahead.baseline) {
    part.add("There is no history: the outlook is the planned work and the pipeline alone.");
  } else {
    const submitted_demand& history = ahead.baseline->history;
    const char* const step = history.interval == 1_day ? "day" : "week";
    std::string text = fmt::format("The forecast is of submitted work, from {}.",
                                   counted(std::ssize(history.total.points), step));
    if (history.never_ran >= 0.5_pct) {
      text += fmt::format(" Of that work, {} gave up or is still waiting.",
                          whole_percent(history.never_ran));
    }
    if (const std::optional<fraction> error = ahead.baseline->back_test.relative_error)
      text += fmt::format(" In back-tests, a {} was off by {} on average.", step,
                          whole_percent(*error));
    part.add(text);
    if (!ahead.baseline->growth.empty()) part.add(growth_table(*ahead.baseline));
  }
  for (const std::string& warning : ahead.warnings) part.add(warning);
  return part;
}

inline table horizon_table(const outlook& ahead, std::string first_column) {
  table grid{"<" + std::string(ahead.horizons.size(), '>'), {std::move(first_column)}};
  for (const planning_horizon& each : ahead.horizons) grid.header.push_back(horizon_name(each));
  return grid;
}

/// "0.95 / 1.2 / 2 MW": all in the unit of the largest.
inline std::string envelope_text(const envelope<double>& points, const kind_info& of,
                                 const outlook& ahead) {
  const std::string stress = outlook_amount(points.stress, of, ahead);
  const bool has_prefixes =
      find_ladder(of.dimension->signature) != nullptr && stress.find(' ') != std::string::npos;
  const double scale = has_prefixes ? size_of_unit(stress.substr(stress.find(' ') + 1)) : 1;
  const auto number = [&](double amount) {
    return is_scarce_kind(of, ahead) ? outlook_amount(amount, of, ahead)
                                     : significant(amount / scale, 3);
  };
  return fmt::format("{} / {} / {}", number(points.expected), number(points.peak), stress);
}

inline void add_resource_row(table& grid, const std::string& name, const resource_outlook& resource,
                             const outlook& ahead) {
  std::vector<std::string>& row = grid.rows.emplace_back(1, name);
  for (const envelope<double>& each : resource.horizons)
    row.push_back(envelope_text(each, *resource.kind, ahead));
}

/// The installed units, power and storage that each scenario needs on the three horizons.
inline section horizons_section(const outlook& ahead) {
  table grid = horizon_table(ahead, fmt::format("{}s to install", noun_of(ahead.unit)));
  for (const scenario_outlook& future : ahead.scenarios) {
    add_resource_row(grid,
                     fmt::format("{} ({})", future.scenario.name,
                                 whole_percent(fraction{future.scenario.weight})),
                     future.resources.front(), ahead);
    for (const resource_outlook& each : future.resources) {
      const std::string name = each.kind->name;
      if (name == kind::power_t::name || name == kind::storage_capacity_t::name)
        add_resource_row(grid, "  " + name + (each.demand_known ? "" : ", at least"), each, ahead);
    }
  }
  return {"Demand to come",
          {"Each cell is expected / peak / stress: the mean month, and the highest month of one "
           "future in ten and of one in a hundred. A scenario's weight follows its name.",
           grid}};
}

/// Every class and resource of one scenario.
inline section scenario_section(const outlook& ahead, const scenario_outlook& future) {
  table classes = horizon_table(ahead, fmt::format("{}s, by class", noun_of(ahead.unit)));
  for (const class_outlook& each : future.classes) {
    add_resource_row(classes, each.name, {future.resources.front().kind, {}, true, each.horizons},
                     ahead);
  }
  table resources = horizon_table(ahead, "resource");
  for (const resource_outlook& each : future.resources) {
    add_resource_row(resources,
                     outlook_name(*each.kind, ahead) + (each.demand_known ? "" : ", at least"),
                     each, ahead);
  }
  return {"Scenario: " + future.scenario.name, {classes, resources}};
}

inline std::vector<std::string> timing_row(std::string name, std::string supply,
                                           const limit_timing& timing,
                                           std::optional<duration> as_of) {
  const auto month = [as_of](const std::optional<duration>& time) {
    return time ? outlook_month(*time, as_of) : "later";
  };
  const bool rare = timing.chance > 0 && timing.chance < 1_pct;
  return {std::move(name),      std::move(supply),  month(timing.early),
          month(timing.median), month(timing.late), rare ? "< 1 %" : whole_percent(timing.chance)};
}

/// When each limit is reached over all scenarios, and the first of them under each.
inline section limit_dates_section(const outlook& ahead, std::optional<duration> as_of) {
  const std::string end = outlook_month(ahead.scenarios.front().needed.steps() * 1_month, as_of);
  table grid{"<>>>>>", {"limit", "today", "early", "median", "late", "chance"}};
  std::string never;
  for (const limit_timing& each : ahead.limits) {
    const std::string name = outlook_name(*each.kind, ahead);
    if (each.chance == 0) {
      if (each.demand_known) never += (never.empty() ? "" : ", ") + name;
      continue;
    }
    grid.rows.push_back(timing_row(name + (each.demand_known ? "" : " (or sooner)"),
                                   outlook_amount(each.supply, *each.kind, ahead), each, as_of));
  }
  table firsts{"<<>>>>", {"scenario", "first limit", "early", "median", "late", "chance"}};
  for (const scenario_outlook& future : ahead.scenarios) {
    if (future.limits.empty() || future.limits.front().chance == 0) continue;
    const limit_timing& first = future.limits.front();
    firsts.rows.push_back(
        timing_row(future.scenario.name, outlook_name(*first.kind, ahead), first, as_of));
  }
  section part{"When each limit is reached"};
  if (ahead.limits.empty()) part.add("Nothing that is installed today is known.");
  if (!grid.rows.empty()) {
    part.add(
        fmt::format("If nothing is bought, over all scenarios. Early and late bound an 80 % "
                    "range. The chance is that of reaching it before the outlook ends ({}).",
                    end));
    part.add(grid);
  }
  if (!never.empty())
    part.add(fmt::format("Reached in no future before the outlook ends ({}): {}.", end, never));
  if (ahead.scenarios.size() > 1 && !firsts.rows.empty()) part.add(firsts);
  return part;
}

/// `as_of` is today as a Unix time. `scenario_section` has each scenario in full.
inline std::vector<section> outlook_sections(const outlook& ahead, std::optional<duration> as_of) {
  if (ahead.scenarios.empty())
    return {{"Demand to come", {fmt::format("There is no outlook: {}.", ahead.why_none)}}};
  return {demand_history_section(ahead), horizons_section(ahead),
          limit_dates_section(ahead, as_of)};
}

}  // namespace plenum::detail
