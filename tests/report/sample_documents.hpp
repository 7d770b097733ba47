#pragma once

// Synthetic documents: an ordinary one, and ones that are hard to lay out or to keep as text.

#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "plenum/report/detail/document.hpp"
#include "plenum/units/literals.hpp"

namespace plenum::test::documents {

using namespace plenum::literals;
using detail::any_chart;
using detail::callout;
using detail::callout_tone;
using detail::document;
using detail::item_list;
using detail::key_figures;
using detail::section;
using detail::shell_command;
using detail::table;

inline constexpr duration new_year_2026 = 1'767'225'600_s;

/// Demand that grows 3 % a month from `level`, and capacity that follows in two steps.
inline fan_chart growing_demand(int months, double level, bool dated = true) {
  fan_chart chart{.title = "Demand against capacity",
                  .axis = "mean demand (GPUs)",
                  .bands = {{"80 % interval"}, {"95 % interval"}},
                  .today = new_year_2026,
                  .dated = dated};
  for (int month = -12; month <= months; ++month) {
    const duration time = chart.today + month * 1_month;
    const double trend = level * std::pow(1.03, month);
    if (month <= 0) chart.history.push_back({time, trend * (1 + 0.06 * std::sin(2 * month))});
    if (month < 0) continue;
    chart.median.push_back({time, trend});
    for (std::size_t band = 0; band < 2; ++band) {
      const double spread = 1 + (band == 0 ? 0.05 : 0.08) * std::sqrt(month);
      chart.bands[band].low.push_back(trend / spread);
      chart.bands[band].high.push_back(trend * spread);
    }
  }
  chart.capacity = {{chart.today - 24_month, 1.25 * level},
                    {chart.today + 5_month, 1.75 * level},
                    {chart.today + 14_month, 2.5 * level}};
  return chart;
}

inline section ordinary_decision() {
  return {"Decision",
          {callout{callout_tone::warning, "Order 16 nodes (128 GPUs) by 9 January 2026",
                   "Demand passes what today's 512 GPUs can serve within the promise in June. The "
                   "nodes take five months to arrive, and fit the hall."},
           key_figures{{{"Cost", "$4,800,000", "and $310,000 a year to run"},
                        {"Order by", "9 Jan 2026", "ready in June"},
                        {"Chance of a shortfall", "8 %", "64 % if nothing is bought"},
                        {"Limit", "GPUs", "then power"}}},
           "Two things would change the answer:",
           item_list{{"Growth under 1 % a month: buy nothing until the autumn.",
                      "A cloud price under $1.90/GPU-h: rent the peak instead."}},
           callout{callout_tone::bad, "Jobs of 65 GPUs or more have broken their promise",
                   "Their p95 wait has been over 4 h for five weeks."},
           callout{callout_tone::good, "No order date has been missed"}}};
}

inline section ordinary_supply() {
  return {"Capacity",
          {waterfall_chart{"From installed to useful supply",
                           "mean GPUs",
                           {{"installed", 512, true},
                            {"maintenance", 15.4},
                            {"failed jobs", 41},
                            {"fragmentation", 28.2},
                            {"effective", 427.4, true},
                            {"reserve for the promise", 62},
                            {"useful work", 365.4, true}}},
           table{"<>>",
                 {"supply", "GPUs", "share"},
                 {{"installed", "512", "100 %"},
                  {"effective", "427.4", "83.5 %"},
                  {"  useful work", "365.4", "71.4 %"}}},
           headroom_chart{.title = "Headroom by resource",
                          .bars = {{"GPUs", 548, 512},
                                   {"power", 520, 700},
                                   {"storage bandwidth", 31, 120},
                                   {"cooling", 520}}},
           growing_demand(24, 400)}};
}

inline section ordinary_waits() {
  wait_chart waits{.title = "Wait against utilization",
                   .wait_axis = "p95 wait (hours)",
                   .curves = {{"all jobs"}, {"65 GPUs or more"}},
                   .promise = 4,
                   .today = {{78, 2.13}}};
  for (double used = 50; used < 99; used += 4) {
    waits.curves[0].points.push_back({used, 0.6 * used / (100 - used)});
    waits.curves[1].points.push_back({used, 1.7 * used / (100 - used)});
  }
  return {"Waits",
          {waits,
           heat_map_chart{"Wait by job shape",
                          "GPUs",
                          "run time",
                          "p95 wait (hours)",
                          {"1", "2 to 8", "9 to 64", "65 or more"},
                          {"under 10 min", "to 1 h", "to 6 h", "to 1 d", "longer"},
                          {{0.1, 0.1, 0.3, 0.5, 0.9},
                           {0.2, 0.4, 1.1, 1.8, 2.2},
                           {1.2, 2.4, 3.1, 3.8, 4.4},
                           {std::nullopt, 4.2, 5.5, 6.1, 8.3}}},
           table{"<>>><<",
                 {"class", "jobs", "growth a year", "p95 wait", "promise", "cause of its waits"},
                 {{"fine-tuning", "12,400", "38 %", "41 min", "kept", "too few free GPUs"},
                  {"pre-training", "96", "55 %", "6.1 h", "broken", "waiting for a whole gang"}}}}};
}

inline section ordinary_options() {
  const duration today = new_year_2026;
  return {"Options",
          {cost_risk_chart{"Cost against risk",
                           "cost over three years (USD)",
                           "chance of a shortfall (%)",
                           {{"buy nothing", 0, 64},
                            {"shorten time limits", 0, 64},
                            {"buy 16 nodes", 5.7e6, 8, true},
                            {"buy 32 nodes", 11.4e6, 1},
                            {"rent the peak", 6.6e6, 11}}},
           timeline_chart{"Orders",
                          {{"fabric switches", today - 20_day, today + 130_day},
                           {"16 nodes", today + 8_day, today + 5_month},
                           {"24 nodes", today + 9_month, today + 14_month}},
                          today}}};
}

inline document ordinary() {
  return {"Capacity review of the research cluster",
          {ordinary_decision(),
           {"Assumptions",
            {table{"<<<",
                   {"figure", "value", "from"},
                   {{"node price", "$300,000", "default"}, {"hall power", "700 kW", "given"}}},
             shell_command{"TZ=UTC sacct -a -D -P -S now-90days -E now -o JobID,Submit,Start,End"}},
            true},
           ordinary_supply(),
           ordinary_waits(),
           ordinary_options()},
          "Synthetic figures, as of 1 January 2026"};
}

/// All seven charts, with `name` in every place that takes text, and `values` as their data.
inline std::vector<any_chart> charts_with(const std::string& name,
                                          const std::vector<double>& values) {
  waterfall_chart waterfall{name, name};
  headroom_chart headroom{name, name};
  fan_chart fan{.title = name, .axis = name, .bands = {{name}}, .today = new_year_2026};
  wait_chart waits{name, name, name, {{name}}};
  heat_map_chart heat{name, name, name, name, {name, name}, {}, {{}, {}}};
  cost_risk_chart options{name, name, name};
  timeline_chart timeline{.title = name, .today = new_year_2026};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    const double other = values[values.size() - 1 - i];
    const duration time = new_year_2026 + static_cast<double>(i) * 2_month;
    waterfall.bars.push_back({name, value, i % 5 == 0});
    headroom.bars.push_back({name, value, other});
    fan.median.push_back({time, value});
    fan.capacity.push_back({time, other});
    fan.bands[0].low.push_back(value / 2);
    fan.bands[0].high.push_back(value * 2);
    waits.curves[0].points.push_back({other, value});
    waits.today = {{other, value}};
    waits.promise = other;
    heat.columns.push_back(name);
    heat.cells[0].emplace_back(value);
    heat.cells[1].emplace_back(other);
    options.options.push_back({name, value, other, i == 0});
    timeline.orders.push_back({name, time - 1_month, time - 1_month + (time - new_year_2026) / 9});
  }
  return {waterfall, headroom, fan, waits, heat, options, timeline};
}

/// Every kind of block, with `name` in every place that takes text.
inline section section_with(const std::string& name, const std::vector<double>& values) {
  const std::vector<std::string> many(12, name);
  section part{
      name,
      {name, item_list{{name}}, callout{callout_tone::bad, name, name},
       key_figures{{{name, name, name}}}, shell_command{name},
       table{"<>", {name, name}, {{name, name}}, name}, table{"<>>>>>>>>>>>", many, {many}}}};
  for (const any_chart& chart : charts_with(name, values)) part.add(chart);
  return part;
}

inline document hard_figures() {
  document report{"Hard figures"};
  const auto add = [&report](const std::string& name, const std::vector<double>& values) {
    section& part = report.sections.emplace_back(section{name});
    for (const any_chart& chart : charts_with(name, values)) part.add(chart);
  };
  std::vector<double> thirty;
  std::vector<double> crowded{0, 1000};
  for (int i = 0; i < 30; ++i) {
    thirty.push_back(500 + 480 * std::sin(i * i));
    if (i < 20) crowded.push_back(500 + 30 * std::sin(i * i));
  }
  add("empty", {});
  add("one point", {42});
  add("all zero", {0, 0, 0});
  add("huge range", {1e-9, 3, 4e5, 7.7e12, 2e18});
  add("tiny", {1e-7, 3e-7});
  add("nearly equal", {10'000'000, 10'020'000, 10'000'001});
  add("thirty", thirty);
  add("crowded", crowded);
  report.sections.push_back({"60 months", {growing_demand(60, 9e4), growing_demand(60, 2, false)}});
  return report;
}

inline document hard_names() {
  const std::string department =
      "Department of Computational Fluid Dynamics and Magnetohydrodynamics, shared partition "
      "for long-running wide jobs (formerly MHD_GPU_LONG_WIDE_2019)";
  const std::string japanese =
      "大規模言語モデルの事前学習と評価のための共有計算資源グループ第二期拡張計画、東京データ"
      "センター北棟三階";
  document report{std::string(150, 'W'), {}, std::string(150, 'm')};
  for (const std::string& name : std::vector<std::string>{
           std::string(130, 'W'), department, japanese,
           "Широкомасштабное моделирование жидкостей, ΩΜΕΓΑ Müller-Lüdenscheidt",
           "مجموعة الحوسبة عالية الأداء לחישוב מדעי 🚀🚀🚀"})
    report.sections.push_back(section_with(name, {5, 3, 4}));
  return report;
}

/// Names that some form could take for something other than text.
inline std::vector<std::string> active_names() {
  return {"<script>console.error(1)</script>",
          "\"><img src=absent.png>",
          "</title></desc></svg></style>&amp;",
          "a|b **c** `d` [e](f) ~~g~~ $h$ \\",
          "www.example.org, https://example.org and ann@example.org",
          "# a",
          "1. a",
          "---",
          "```",
          "=SUM(A1)",
          "+1+a",
          "- a",
          "@SUM(A1)",
          "a;=SUM(A1)",
          "a\x1b[2Jb\xc2\x9b\r\n\tc",
          "a\xe2\x80\xae\xe2\x80\xac\xe2\x81\xa6\xe2\x81\xa9z",
          "a\xff\x9b\xc0\xaf\xed\xa0\x80\xef\xbf\xbez\xe2\x80"};
}

inline document active_text() {
  document report{active_names()[0], {}, active_names()[1]};
  for (const std::string& name : active_names()) report.sections.push_back(section_with(name, {1}));
  return report;
}

}  // namespace plenum::test::documents
