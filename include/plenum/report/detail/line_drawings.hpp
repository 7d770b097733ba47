#pragma once

// The charts of lines: the demand fan, and wait against utilization.

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "plenum/report/charts.hpp"
#include "plenum/report/detail/chart_axis.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum::detail {

/// A figure with the unit that its axis ends in: "4 hours" on "wait (hours)".
inline std::string figure_on(std::string_view axis, double value) {
  const std::size_t open = axis.rfind('(');
  if (open == std::string_view::npos || !axis.ends_with(')')) return short_figure(value);
  return fmt::format("{} {}", short_figure(value), axis.substr(open + 1, axis.size() - open - 2));
}

inline std::vector<svg_point> on_page(std::vector<svg_point> points, const chart_axis& x,
                                      const chart_axis& y) {
  for (svg_point& each : points) each = {x(each.x), y(each.y)};
  return points;
}

/// A fan chart's data, checked, with times as places on its axis.
struct fan_shapes {
  struct band {
    std::string name;
    std::vector<svg_point> outline{};
    double breadth = 0;
  };

  fan_shapes(const fan_chart& chart, const chart_clock& clock)
      : today(clock.place("fan_chart.today", chart.today)),
        history(placed(chart.history, "fan_chart.history", clock)),
        median(placed(chart.median, "fan_chart.median", clock)) {
    times.add(today);
    for (const auto* line : {&history, &median}) {
      for (const svg_point& each : *line) times.add(each.x);
    }
    for (const fan_chart::band& each : chart.bands) add_band(each);
    sort_by(bands, [](const band& each) { return -each.breadth; });
    add_steps(placed(chart.capacity, "fan_chart.capacity", clock));
  }

  value_extent times{};
  value_extent values{0, 0};
  double today;
  std::vector<svg_point> history;
  std::vector<svg_point> median;
  std::vector<svg_point> capacity{};
  std::vector<band> bands{};  ///< The broadest first, so that it lies under the others.

 private:
  std::vector<svg_point> placed(const std::vector<fan_chart::sample>& samples, const char* field,
                                const chart_clock& clock) {
    std::vector<svg_point> points;
    for (const fan_chart::sample& each : samples) {
      points.push_back({clock.place(field, each.time), drawable(field, each.value)});
      values.add(each.value);
    }
    if (!std::ranges::is_sorted(points, {}, &svg_point::x))
      fail(std::string(field) + " is not in order of time");
    return points;
  }

  void add_band(const fan_chart::band& given) {
    if (given.low.size() != median.size() || given.high.size() != median.size())
      fail("fan_chart.bands must have one low and one high for each sample of the median");
    band& shape = bands.emplace_back(band{given.name, std::vector<svg_point>(2 * median.size())});
    for (std::size_t i = 0; i < median.size(); ++i) {
      const double low = drawable("fan_chart.bands.low", given.low[i]);
      const double high = drawable("fan_chart.bands.high", given.high[i]);
      require(high >= low, "fan_chart.bands.high", high, "no less than its low");
      shape.outline[i] = {median[i].x, low};
      shape.outline[shape.outline.size() - 1 - i] = {median[i].x, high};
      shape.breadth += high - low;
      values.add(low);
      values.add(high);
    }
  }

  /// Steps from before the first demand show only as the level at which the line starts.
  void add_steps(const std::vector<svg_point>& steps) {
    if (steps.empty()) return;
    times.high = (std::max)(times.high, steps.back().x);
    for (const svg_point& step : steps) {
      if (step.x <= times.low) capacity.clear();
      if (!capacity.empty()) capacity.push_back({step.x, capacity.back().y});
      capacity.push_back({(std::max)(step.x, times.low), step.y});
    }
    if (capacity.back().x < times.high) capacity.push_back({times.high, capacity.back().y});
  }
};

inline std::string drawing_of(const fan_chart& chart, double width) {
  using shape = legend_entry::shape;
  constexpr auto shades = std::to_array<std::string_view>({"#d9e9f5", "#b0d2ea", "#86badf"});
  constexpr svg_pen history_pen{ink::text, 1.5};
  constexpr svg_pen median_pen{ink::blue, 2, "6 3"};
  constexpr svg_pen capacity_pen{ink::vermilion, 3};
  constexpr svg_pen today_pen{ink::muted, 1, "2 3"};
  svg_canvas canvas(width, chart.title);
  const chart_clock clock(chart.today, chart.dated);
  const fan_shapes fan(chart, clock);
  const auto shade = [&](std::size_t i) { return shades.at((std::min)(i, shades.size() - 1)); };

  std::vector<legend_entry> key;
  std::string description = fmt::format("Demand and capacity over time. Axis: {}.", chart.axis);
  const auto announce = [&](const std::vector<svg_point>& line, const char* name, svg_pen pen) {
    if (line.empty()) return;
    key.push_back({name, line.size() == 1 ? shape::dot : shape::line, pen});
    description += fmt::format(" The {} goes from {} ({}) to {} ({}).", name,
                               short_figure(line.front().y), clock.name(line.front().x),
                               short_figure(line.back().y), clock.name(line.back().x));
  };
  announce(fan.capacity, "capacity", capacity_pen);
  announce(fan.history, "measured demand", history_pen);
  announce(fan.median, "median forecast", median_pen);
  if (key.empty()) return canvas.finish_empty();
  for (std::size_t i = 0; i < fan.bands.size(); ++i)
    key.push_back({fan.bands[i].name, shape::box, {shade(i)}});
  key.push_back({"today", shape::line, today_pen});
  canvas.legend(key);

  const plot_frame frame(canvas, fan.values, chart.axis);
  const chart_axis x = clock.axis(fan.times, frame.left, frame.right);
  for (std::size_t i = 0; i < fan.bands.size(); ++i) {
    const double edge = fan.median.size() == 1 ? 10 : 0;
    canvas.path(on_page(fan.bands[i].outline, x, frame.y), {shade(i), edge}, shade(i));
  }
  canvas.path({{x(fan.today), frame.y.from}, {x(fan.today), frame.y.to}}, today_pen);
  canvas.path(on_page(fan.capacity, x, frame.y), capacity_pen);
  canvas.path(on_page(fan.history, x, frame.y), history_pen);
  canvas.path(on_page(fan.median, x, frame.y), median_pen);
  draw_axis_foot(canvas, x, clock.title());
  return canvas.finish(description);
}

/// Five colours against six patterns: thirty curves differ, and any six in a row by pattern alone.
inline svg_pen curve_pen(std::size_t index) {
  constexpr std::array colours{ink::blue, ink::green, ink::purple, ink::orange, ink::muted};
  constexpr auto dashes =
      std::to_array<std::string_view>({"none", "7 3", "2 2", "8 3 2 3", "14 4", "2 6"});
  return {colours.at(index % colours.size()), 2, dashes.at(index % dashes.size())};
}

/// A wait chart's data, checked, with each curve in order of utilization.
struct wait_shapes {
  explicit wait_shapes(const wait_chart& chart) {
    for (const wait_chart::curve& curve : chart.curves) {
      std::vector<svg_point>& line = lines.emplace_back();
      for (const wait_chart::point& each : curve.points) line.push_back(add(each));
      sort_by(line, [](const svg_point& each) { return each.x; });
    }
    if (chart.today) add(*chart.today);
    if (!chart.promise) return;
    require_non_negative("wait_chart.promise", drawable("wait_chart.promise", *chart.promise));
    // Waits explode near full load, and would flatten the part of the curve that matters.
    const double ceiling =
        (std::max)({4 * *chart.promise, chart.today ? 1.25 * chart.today->wait : 0, 2 * least_});
    if (ceiling > 0) waits.high = (std::min)(waits.high, ceiling);
    waits.add(1.15 * *chart.promise);
  }

  std::vector<std::vector<svg_point>> lines{};
  value_extent loads{};
  value_extent waits{0, 0};
  double longest = 0;

 private:
  svg_point add(const wait_chart::point& point) {
    loads.add(drawable("wait_chart's utilization", point.utilization));
    require_non_negative("wait_chart's wait", drawable("wait_chart's wait", point.wait));
    waits.add(point.wait);
    least_ = (std::min)(least_, point.wait);
    longest = waits.high;
    return {point.utilization, point.wait};
  }

  double least_ = infinity;
};

inline std::string drawing_of(const wait_chart& chart, double width) {
  using shape = legend_entry::shape;
  constexpr svg_pen promise_pen{ink::vermilion, 3};
  svg_canvas canvas(width, chart.title);
  const wait_shapes data(chart);
  if (data.loads.low > data.loads.high) return canvas.finish_empty();

  std::vector<legend_entry> key;
  for (std::size_t i = 0; i < data.lines.size(); ++i) {
    if (chart.curves[i].name.empty()) continue;
    key.push_back(
        {chart.curves[i].name, data.lines[i].size() == 1 ? shape::dot : shape::line, curve_pen(i)});
  }
  std::string description =
      fmt::format("Lines of {} against {}, up to a wait of {}.", chart.wait_axis,
                  chart.utilization_axis, figure_on(chart.wait_axis, data.longest));
  if (chart.promise) {
    key.push_back({"promise", shape::line, promise_pen});
    description += fmt::format(" The promise is {}.", figure_on(chart.wait_axis, *chart.promise));
  }
  if (chart.today) {
    key.push_back({"today", shape::diamond, {}});
    description +=
        fmt::format(" Today it is {} at {}.", figure_on(chart.wait_axis, chart.today->wait),
                    figure_on(chart.utilization_axis, chart.today->utilization));
  }
  canvas.legend(key);

  const plot_frame frame(canvas, data.waits, chart.wait_axis);
  const chart_axis& y = frame.y;
  const chart_axis x = number_axis(data.loads, frame.left, frame.right);
  if (chart.promise)
    canvas.path({{x.from, y(*chart.promise)}, {x.to, y(*chart.promise)}}, promise_pen);
  canvas.clip_above(y.to - 5, y.from - y.to + 10);
  for (std::size_t i = 0; i < data.lines.size(); ++i)
    canvas.path(on_page(data.lines[i], x, y), curve_pen(i));
  canvas.end_clip();
  if (chart.today) canvas.diamond({x(chart.today->utilization), y(chart.today->wait)}, ink::text);
  draw_axis_foot(canvas, x, chart.utilization_axis);
  if (data.longest > y.range.high * (1 + 1e-6))
    canvas.caption(
        fmt::format("Above the chart, waits reach {}.", figure_on(chart.wait_axis, data.longest)));
  return canvas.finish(description);
}

}  // namespace plenum::detail
