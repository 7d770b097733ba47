#include <cmath>
#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "plenum/report/svg.hpp"
#include "report/sample_documents.hpp"
#include "support/checks.hpp"

namespace svg_test {

using namespace plenum;
using namespace plenum::test;
using namespace plenum::test::documents;

std::string drawn(const any_chart& chart) {
  return std::visit([](const auto& each) { return to_svg(each); }, chart);
}

/// A number of the last element that holds `marker`.
double attribute(const std::string& svg, const std::string& marker, const std::string& name) {
  const std::size_t found = svg.rfind(marker);
  REQUIRE_MESSAGE(found != std::string::npos, marker);
  return std::stod(
      svg.substr(svg.find(' ' + name + "=\"", svg.rfind('<', found)) + name.size() + 3));
}

double tick_x(const std::string& svg, const std::string& label) {
  return attribute(svg, '>' + label + "</text>", "x");
}

bool same_pixel(double a, double b) { return std::abs(a - b) < 0.25; }

std::vector<std::string> labels_of(const detail::chart_axis& axis) {
  std::vector<std::string> labels;
  for (const auto& tick : axis.ticks) labels.push_back(tick.label);
  return labels;
}

TEST_CASE("svg: a loss hangs from the level above it") {
  const std::string svg = to_svg(waterfall_chart{.bars = {{"all", 100, true}, {"lost", 40}}});
  const double left = attribute(svg, "#e69f00", "x");
  CHECK(same_pixel(left, tick_x(svg, "60")));
  CHECK(same_pixel(left + attribute(svg, "#e69f00", "width"), tick_x(svg, "100")));
  CHECK(contains(svg, "all: 100. lost: −40.</desc>"));
}

TEST_CASE("svg: headroom is said in words") {
  const std::string svg = to_svg(headroom_chart{
      .bars = {{"a", 30, 40}, {"b", 44, 40}, {"c", 200, 40}, {"d", 1, 0}, {"e", 0, 0}, {"f", 1}}});
  CHECK(contains(svg,
                 "a: 25 % free. b: 10 % over. c: 5 × supply. d: no supply. e: 100 % free. "
                 "f: unchecked."));
}

TEST_CASE("svg: an order lies between its dates") {
  timeline_chart chart{.orders = {{"a", new_year_2026 + 31_day, new_year_2026 + 120_day},
                                  {"b", new_year_2026 - 1_day, new_year_2026},
                                  {"c", new_year_2026 - 1_day, new_year_2026, true}},
                       .today = new_year_2026};
  CHECK(
      contains(to_svg(chart),
               "a: order 1 Feb 2026, ready 1 May 2026. b: overdue: 31 Dec 2025, ready 1 Jan 2026. "
               "c: ordered 31 Dec 2025"));
  chart.orders.resize(1);
  const std::string svg = to_svg(chart);
  const double left = attribute(svg, "#0072b2", "x");
  CHECK(same_pixel(left, tick_x(svg, "Feb 2026")));
  CHECK(same_pixel(left + attribute(svg, "#0072b2", "width"), tick_x(svg, "May 2026")));
  chart.dated = false;
  CHECK(contains(to_svg(chart), "a: order in 1 month, ready in 3.9 months."));
}

TEST_CASE("svg: a point lies at its figures, and options that coincide are all named") {
  const std::string svg = to_svg(cost_risk_chart{
      .options = {{"a", 100, 0, true}, {"b", 100, 0}, {"c", 500, 8}, {"d", 300, 4}}});
  CHECK(same_pixel(attribute(svg, "<circle", "cx"), tick_x(svg, "300")));
  CHECK(same_pixel(attribute(svg, "<circle", "cy") + 3, attribute(svg, ">4</text>", "y")));
  CHECK(contains(svg, ">a (chosen);</text>"));
  CHECK(contains(svg, ">b</text>"));
}

TEST_CASE("svg: capacity moves in steps, and the broadest band lies lowest") {
  fan_chart chart = growing_demand(24, 400, false);
  const detail::fan_shapes fan(chart, {chart.today, false});
  std::string steps;
  for (const auto& each : fan.capacity) steps += fmt::format("{:.0f},{:.0f} ", each.x, each.y);
  CHECK(steps == "-12,500 5,500 5,700 14,700 14,1000 24,1000 ");
  CHECK(fan.bands[0].name == "95 % interval");
  CHECK(contains(to_svg(chart), "capacity goes from 500 (12 months ago) to 1,000 (in 24 months)"));
}

TEST_CASE("svg: a wait chart says when it is cut off") {
  wait_chart chart{.curves = {{"", {{99, 900}, {50, 1}}}}};
  CHECK(!contains(to_svg(chart), "Above the chart"));
  chart.promise = 4;
  CHECK(contains(to_svg(chart), "Above the chart, waits reach 900."));
  chart.wait_axis = "wait (minutes)";
  CHECK(contains(to_svg(chart), "Above the chart, waits reach 900 minutes."));
}

TEST_CASE("svg: a heat map shows every figure, however narrow it is") {
  heat_map_chart chart{.rows = {"r"}, .cells = {{}}};
  for (int i = 0; i < 30; ++i) {
    chart.columns.emplace_back("c");
    chart.cells[0].emplace_back(101 + i);
  }
  const std::string svg = to_svg(chart, {.width = 300});
  for (int i = 0; i < 30; ++i) CHECK(contains(svg, fmt::format(">{}</text>", 101 + i)));
}

TEST_CASE("svg: ticks are round") {
  using labels = std::vector<std::string>;
  CHECK(labels_of(detail::number_axis({0, 93}, 0, 300)) ==
        labels{"0", "20", "40", "60", "80", "100"});
  CHECK(labels_of(detail::number_axis({0, 1.4e6}, 0, 200)) == labels{"0", "0.5M", "1.0M", "1.5M"});
  CHECK(labels_of(detail::number_axis({-0.1, 0.3}, 0, 150)) == labels{"-0.2", "0", "0.2", "0.4"});
  const double day = new_year_2026 / 1_day;
  CHECK(labels_of(detail::chart_clock(0_s, true).axis({day - 9, day + 800}, 0, 150)) ==
        labels{"2026", "2027", "2028"});
}

TEST_CASE("svg: an axis of any size covers its data, with labels that differ") {
  for (int power = -120; power <= 99; power += 3) {
    for (const double share : {-3.0, 0.0, 0.31, 0.998, 1.0}) {
      const double high = 1.7 * std::pow(10.0, power);
      const auto axis = detail::number_axis({share * high, high}, 0, 300);
      const std::vector<std::string> labels = labels_of(axis);
      CHECK((axis(share * high) > -0.01 && axis(high) < 300.01 && labels.size() >= 2));
      CHECK(std::ranges::adjacent_find(labels) == labels.end());
    }
  }
}

TEST_CASE("svg: every chart says when it is empty, and refuses what is not a number") {
  for (const any_chart& chart : charts_with("x", {}))
    CHECK(contains(drawn(chart), "Nothing to show"));
  for (const double value : {detail::not_a_number, detail::infinity}) {
    for (const any_chart& chart : charts_with("x", {1, value})) {
      if (!std::holds_alternative<timeline_chart>(chart)) CHECK_REFUSED("_chart", drawn(chart));
    }
    CHECK_REFUSED("orders.ordered", to_svg(timeline_chart{.orders = {{"a", value * 1_s}}}));
  }
  CHECK_REFUSED("no earlier than its order", to_svg(timeline_chart{.orders = {{"a", 2_s, 1_s}}}));
  CHECK_REFUSED("order of time", to_svg(fan_chart{.history = {{2_s, 1}, {1_s, 1}}}));
  CHECK_REFUSED("one low and one high", to_svg(fan_chart{.median = {{1_s, 1}}, .bands = {{"b"}}}));
  CHECK_REFUSED("each row and column", to_svg(heat_map_chart{.rows = {"a"}}));
  CHECK_REFUSED("svg_style.width is 10", to_svg(wait_chart{}, {.width = 10}));
}

}  // namespace svg_test
