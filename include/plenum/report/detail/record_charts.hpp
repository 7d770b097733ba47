#pragma once

// A record's seven charts. Each is added only if the record has figures for it.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>

#include "plenum/report/detail/document.hpp"
#include "plenum/report/detail/record_words.hpp"

namespace plenum::detail {

inline void add_capacity_charts(section& part, const decision_record& record) {
  const record_capacity& capacity = record.capacity;
  if (capacity.installed && capacity.effective) {
    waterfall_chart falls{"From installed to effective supply",
                          "mean " + record.unit + "s",
                          {{"installed", *capacity.installed, true}}};
    for (const record_loss& each : capacity.losses) {
      if (each.units)
        falls.bars.push_back({words_for(each.kind), std::round(*each.units * 10) / 10});
    }
    falls.bars.push_back({"effective", *capacity.effective, true});
    part.add(falls);
  }
  headroom_chart room{"What today's work needs of each resource"};
  for (const record_resource& each : capacity.resources)
    room.bars.push_back({each.name, each.demand, each.supply});
  if (room.bars.size() > 1) part.add(room);
}

inline void add_wait_chart(section& part, const record_words& say) {
  const record_capacity& capacity = say.record.capacity;
  if (capacity.wait_curve.points.size() < 2) return;
  wait_chart waits{.title = "Wait against utilization",
                   .wait_axis = say.percentile() + " wait of the slowest size of job (hours)",
                   .curves = {{capacity.wait_curve.calibrated ? "predicted" : "uncalibrated"}},
                   .promise = say.record.promise.within / 1_h};
  for (const size_point& each : capacity.wait_curve.points) {
    const wait_chart::point point{each.utilization * 100, each.tail.expected / 1_h};
    waits.curves.front().points.push_back(point);
    if (static_cast<double>(each.units) == capacity.installed) waits.today = point;
  }
  part.add(waits);
}

inline void add_heat_map(section& part, const record_words& say) {
  heat_map_chart map{"How long each size of job waited",
                     "size of job",
                     "wait",
                     "share of the size's jobs (%)",
                     {},
                     {"under 1 min", "to 15 min", "to 1 h", "to 4 h", "to 1 day", "longer"}};
  for (const wait_histogram& each : say.record.wait_history.shapes) {
    const auto jobs = std::accumulate(each.jobs_by_wait.begin(), each.jobs_by_wait.end(), 0.0);
    if (each.jobs_by_wait.size() != map.columns.size() || !(jobs > 0)) continue;
    map.rows.push_back(say.shape(each.smallest, each.largest));
    auto& cells = map.cells.emplace_back();
    for (const std::int64_t count : each.jobs_by_wait)
      cells.emplace_back(std::round(100 * static_cast<double>(count) / jobs));
  }
  if (!map.rows.empty()) part.add(map);
}

inline void add_fan_chart(section& part, const decision_record& record) {
  if (record.outlook.months.empty()) return;
  const duration today = record.as_of.value_or(0_s);
  fan_chart fan{.title = "The need, against the plan's capacity",
                .axis = record.unit + "s needed",
                .bands = {{"80 % of futures"}},
                .today = today,
                .dated = record.as_of.has_value()};
  for (const record_month& each : record.outlook.months) {
    fan.median.push_back({today + each.start, each.median});
    fan.bands.front().low.push_back(each.low);
    fan.bands.front().high.push_back(each.high);
    fan.capacity.push_back({today + each.start, each.capacity});
  }
  part.add(fan);
}

inline void add_cost_risk_chart(section& part, const decision_record& record) {
  if (record.options.size() < 2) return;
  const bool priced = record.options.front().outlay.has_value();
  cost_risk_chart chart{"What each option costs, and what it risks",
                        priced ? fmt::format("orders (thousands of {})", record.currency.code())
                               : record.unit + "s added",
                        fmt::format("mean shortfall ({}s)", record.unit)};
  for (const record_option& each : record.options) {
    chart.options.push_back({each.name, each.outlay ? each.outlay->base / 1000 : each.units_added,
                             each.mean_shortfall, each.chosen});
  }
  part.add(chart);
}

inline void add_timeline(section& part, const record_words& say) {
  const duration today = say.record.as_of.value_or(0_s);
  timeline_chart chart{"From order to service", {}, today, say.record.as_of.has_value()};
  for (const record_action& each : say.record.decision.actions)
    chart.orders.push_back({say.action(each), today + each.order_by, today + each.ready});
  if (!chart.orders.empty()) part.add(chart);
}

}  // namespace plenum::detail
