#pragma once

// The sections on the demand to come: its history, and each scenario on three horizons.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/outlook_results.hpp"
#include "plenum/report/detail/wording.hpp"

namespace plenum::detail {

inline std::string whole_percent(fraction share) { return fmt::format("{:.0f} %", share * 100); }

inline const kind_info& scarce_kind(scarce_unit unit) {
  return unit == scarce_unit::gpus ? kind_info_of<kind::gpus_t> : kind_info_of<kind::cores_t>;
}

inline bool is_scarce_kind(const kind_info& of, const outlook& ahead) {
  return of.name == std::string_view(scarce_kind(ahead.unit).name);
}

inline std::string outlook_name(const kind_info& of, const outlook& ahead) {
  return is_scarce_kind(of, ahead) ? fmt::format("installed {}s", noun_of(ahead.unit)) : of.name;
}

inline std::string outlook_amount(double amount, const kind_info& of, const outlook& ahead) {
  return is_scarce_kind(of, ahead) ? whole(ceil_count(amount)) : show(amount, *of.dimension, 3);
}

inline table growth_table(const demand_baseline& baseline) {
  const auto signed_percent = [](fraction rate) {
    return rate > 9.99 ? "over +999 %" : fmt::format("{:+.0f} %", rate * 100);
  };
  table grid{"<>>>", {"trend in the log", "share", "a year", "80 % range"}};
  for (const class_growth& each : baseline.growth) {
    grid.rows.push_back(
        {(grid.rows.empty() ? "" : "  ") + each.name, whole_percent(each.share),
         signed_percent(each.yearly.expected),
         signed_percent(each.yearly.low) + " to " + signed_percent(each.yearly.high)});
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
  for (const planning_horizon& each : ahead.horizons)
    grid.header.push_back(horizon_name(each.from, each.to));
  return grid;
}

/// A row of "expected / peak / stress" cells. Their unit is that of the largest, and follows the
/// name.
inline std::vector<std::string> envelope_row(std::string name, const resource_outlook& resource,
                                             const outlook& ahead) {
  const kind_info& of = *resource.kind;
  double largest = 0;
  for (const envelope<double>& each : resource.horizons) largest = (std::max)(largest, each.stress);
  const std::string shown = outlook_amount(largest, of, ahead);
  double scale = 1;
  if (find_ladder(of.dimension->signature) != nullptr && shown.find(' ') != std::string::npos) {
    const std::string unit = shown.substr(shown.find(' ') + 1);
    scale = size_of_unit(unit);
    // The unit says that it is a throughput, and a terminal has no room for both.
    if (name.ends_with(" throughput")) name.resize(name.rfind(' '));
    if (!name.ends_with(unit)) name += fmt::format(" ({})", unit);
  }
  const auto number = [&](double amount) {
    if (amount == 0) return std::string("0");
    if (is_scarce_kind(of, ahead) || amount / scale >= 100)
      return whole(ceil_count(amount / scale));
    return amount / scale < 0.01 ? "<0.01"
                                 : significant(amount / scale, amount / scale < 1 ? 2 : 3);
  };
  std::vector<std::string> row{name + (resource.demand_known ? "" : "*")};
  for (const envelope<double>& each : resource.horizons) {
    row.push_back(
        fmt::format("{} / {} / {}", number(each.expected), number(each.peak), number(each.stress)));
  }
  return row;
}

/// Whether it only follows the number of nodes, as their power does.
inline bool follows_nodes(const kind_info& of) {
  using namespace kind;
  return std::ranges::count(std::array{&kind_info_of<fabric_ports_t>, &kind_info_of<power_swing_t>,
                                       &kind_info_of<cooling_t>, &kind_info_of<air_cooling_t>,
                                       &kind_info_of<liquid_cooling_t>, &kind_info_of<airflow_t>,
                                       &kind_info_of<racks_t>},
                            &of) > 0;
}

/// Every class of one scenario, and the resources that its work needs. Power stands for the
/// rest of the hall.
inline section scenario_section(const outlook& ahead, const scenario_outlook& future) {
  table classes = horizon_table(ahead, fmt::format("{}s, by class", noun_of(ahead.unit)));
  for (const class_outlook& each : future.classes) {
    classes.rows.push_back(
        envelope_row(each.name, {future.resources.front().kind, {}, true, each.horizons}, ahead));
  }
  table resources = horizon_table(ahead, "resource");
  bool partial = false;
  for (const resource_outlook& each : future.resources) {
    if (follows_nodes(*each.kind)) continue;
    resources.rows.push_back(envelope_row(outlook_name(*each.kind, ahead), each, ahead));
    partial = partial || !each.demand_known;
  }
  return {"Scenario: " + future.scenario.name,
          {classes, resources,
           fmt::format("Each cell is expected / peak / stress.{}",
                       partial ? " * At least: part of the need is unknown." : "")}};
}

}  // namespace plenum::detail
