// validate expansion FILE: a rolling back-test of plans on each weekly series of a file

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "plenum/forecast/forecast_of.hpp"
#include "plenum/planning/expansion.hpp"
#include "plenum/planning/risk_study.hpp"
#include "validation/commands.hpp"
#include "validation/csv_table.hpp"

namespace expansion_validation {

using namespace plenum;

// The terms are assumptions. Owning a unit costs $1 a week: $0.80 of its price and $0.20 to run it.
constexpr std::size_t first_week = 52;
constexpr std::size_t order_weeks = 4;
constexpr std::size_t lead_weeks = 8;
constexpr std::size_t horizon_weeks = 52;
constexpr double life_weeks = 156;
constexpr double node_units = 4;
constexpr spend_rate on_demand = 2.5_usd / 1_week;
constexpr fraction service_level = 95_pct;

duration weeks(std::size_t count) { return 1_week * static_cast<double>(count); }

/// A shortfall has no price here, so that costs are money spent. The service level stands for it.
expansion_problem problem_for(sample_paths needed, bool may_rent) {
  expansion_problem problem{.scenarios = {{.name = "forecast", .needed = std::move(needed)}},
                            .increments = {{.name = "node",
                                            .units = node_units,
                                            .price = 0.8_usd * life_weeks * node_units,
                                            .running_cost = 0.2_usd * node_units / 1_week,
                                            .lead_time = weeks(lead_weeks),
                                            .life = 1_week * life_weeks}},
                            .shortfall_price = spend_rate{},
                            .order_interval = weeks(order_weeks)};
  if (may_rent) problem.rental = overflow_rental{on_demand};
  return problem;
}

class back_test {
 public:
  explicit back_test(std::vector<double> demand)
      : demand_(std::move(demand)),
        actual_(1, std::ssize(demand_) - std::int64_t{first_week}, 1_week) {
    // Every policy starts with nothing, so the weeks before the first delivery are not scored.
    std::copy(demand_.begin() + first_week + lead_weeks, demand_.end(),
              actual_[0].begin() + lead_weeks);
    time_series history;
    for (std::size_t now = 0; now + lead_weeks < demand_.size(); ++now) {
      if (now >= first_week && (now - first_week) % order_weeks == 0) {
        forecasts_.emplace(now, forecast_of(history, weeks(horizon_weeks)));
      }
      history.points.push_back({weeks(now), demand_[now]});
    }
  }

  void print(const std::string& series, bool may_rent) const {
    const expansion_problem real = problem_for(actual_, may_rent);
    std::vector<expansion_plan> plans{
        rolled("plan",
               [&](std::size_t now, const expansion_plan& so_far) {
                 return planned_units(now, so_far, may_rent);
               }),
        rolled("buy for the peak",
               [&](std::size_t now, const expansion_plan&) { return peak(now); }),
        rolled("trend plus 20 %",
               [&](std::size_t now, const expansion_plan&) { return 1.2 * trend(now); }),
        staged_plan_of(real, {.criterion = plan_criterion::service_level})};
    plans.back().name = "perfect hindsight";
    if (may_rent) plans.push_back({.name = "all on demand"});
    for (expansion_plan& plan : plans) plan.rents = may_rent;
    const auto scored = static_cast<double>(demand_.size() - first_week - lead_weeks);
    for (const plan_risk& risk : plan_risks_of(real, plans)) {
      const auto short_weeks = std::ranges::count_if(risk.shortfall_chance_by_period,
                                                     [](fraction chance) { return chance > 0; });
      fmt::print("{},{},{},{:.1f},{:.4f},{:.1f}\n", validation::csv_cell(series),
                 may_rent ? "yes" : "no", risk.plan, risk.cost.mean.base,
                 1 - static_cast<double>(short_weeks) / scored,
                 risk.mean_shortfall.mean * static_cast<double>(actual_.steps()));
    }
  }

 private:
  static double units_of(const expansion_plan& plan) {
    double units = 0;
    for (const expansion_order& order : plan.orders)
      units += node_units * static_cast<double>(order.count);
    return units;
  }

  /// On each order date, orders up to the units that `target` asks for.
  [[nodiscard]] expansion_plan rolled(
      const std::string& name,
      const std::function<double(std::size_t, const expansion_plan&)>& target) const {
    expansion_plan plan{.name = name};
    for (const auto& [now, ahead] : forecasts_) {
      const std::int64_t count = ceil_count((target(now, plan) - units_of(plan)) / node_units);
      if (count > 0) plan.orders.push_back({"node", count, weeks(now - first_week)});
    }
    return plan;
  }

  /// Plans the coming year from the forecast, and acts on what is due now.
  [[nodiscard]] double planned_units(std::size_t now, const expansion_plan& so_far,
                                     bool may_rent) const {
    expansion_problem problem = problem_for(forecasts_.at(now).paths(200, 1), may_rent);
    for (const expansion_order& order : so_far.orders) {
      problem.holdings.push_back(
          {.name = fmt::format("order {}", problem.holdings.size()),
           .kind = holding_kind::on_order,
           .units = node_units * static_cast<double>(order.count),
           .ready = std::max(0_s, order.ordered + weeks(first_week + lead_weeks) - weeks(now))});
    }
    expansion_plan next = staged_plan_of(
        problem, {.criterion = plan_criterion::service_level, .service_level = service_level});
    std::erase_if(next.orders, [](const expansion_order& order) { return order.ordered > 0_s; });
    return units_of(so_far) + units_of(next);
  }

  /// The highest week so far, or of the coming year's median forecast.
  [[nodiscard]] double peak(std::size_t now) const {
    double highest = std::ranges::max(std::span(demand_).first(now));
    const forecast& ahead = forecasts_.at(now);
    for (std::int64_t step = 0; step < ahead.steps(); ++step)
      highest = std::max(highest, ahead.median(step));
    return highest;
  }

  /// The least-squares line through the last year, in the last week that this order must cover.
  [[nodiscard]] double trend(std::size_t now) const {
    constexpr double middle = (first_week - 1) / 2.0;
    double mean = 0;
    double products = 0;
    double squares = 0;
    for (std::size_t i = 0; i < first_week; ++i) {
      const double x = static_cast<double>(i) - middle;
      mean += demand_[now - first_week + i] / first_week;
      products += x * demand_[now - first_week + i];
      squares += x * x;
    }
    return mean + products / squares * (middle + lead_weeks + order_weeks);
  }

  std::vector<double> demand_;
  sample_paths actual_;
  std::map<std::size_t, forecast> forecasts_;  ///< By week, from the weeks before it alone.
};

void run(validation::arguments words) {
  std::map<std::string, std::vector<double>> all;
  for (const validation::csv_row& row : validation::read_csv(words[0])) {
    if (row.number("value") < 0) row.refuse("value is negative");
    all[row.text("series")].push_back(row.number("value"));
  }
  for (const auto& [name, demand] : all) {
    if (demand.size() > first_week + lead_weeks && demand.size() <= 600) continue;
    throw input_error(
        fmt::format("{}: series \"{}\" has {} rows; it must have 61 to 600, one a week", words[0],
                    name, demand.size()));
  }
  fmt::print("series,may_rent,policy,cost,service_level,short_unit_weeks\n");
  for (const auto& [name, demand] : all) {
    const back_test test(demand);
    for (const bool may_rent : {true, false}) test.print(name, may_rent);
  }
}

const validation::command entry{"expansion", {"FILE"}, run};

}  // namespace expansion_validation
