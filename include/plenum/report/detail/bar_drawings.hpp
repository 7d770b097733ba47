#pragma once

// The charts that have one bar to a row: the waterfall, headroom and the timeline.

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plenum/report/charts.hpp"
#include "plenum/report/detail/chart_axis.hpp"

namespace plenum::detail {

struct bar_row {
  std::string_view name;
  svg_label note;  ///< Says in words what the bar's length and colour show.
  double from = 0;
  double to = 0;
  std::string_view fill{};  ///< Empty for no bar.
};

/// Names, bars and notes stand side by side; on a narrow canvas the bar goes under the other two.
class bar_layout {
 public:
  bar_layout(svg_canvas& canvas, const std::vector<bar_row>& rows)
      : right(canvas.width - 1), canvas_(&canvas), rows_(&rows), stacked_(canvas.width < 520) {
    if (stacked_) return;
    double names = 0;
    double notes = 0;
    for (const bar_row& row : rows) {
      names = (std::max)(names, name_of(row, canvas.width * 0.3).width());
      notes = (std::max)(notes, row.note.width());
    }
    left = names + 12;
    right = canvas.width - notes - 14;
  }

  /// `rule` is a dashed line across all the bars.
  [[nodiscard]] std::string draw(const chart_axis& axis, std::string_view title,
                                 std::optional<double> rule) const {
    std::string description = fmt::format("One bar to a row. Axis: {}.", title);
    for (const bar_row& row : *rows_) {
      const double height = draw_labels(row);
      const double top = canvas_->top;
      const auto upright = [&](double value, svg_pen pen) {
        canvas_->path({{axis(value), top}, {axis(value), top + height}}, pen);
      };
      if (stacked_) canvas_->box({left, top}, {right - left, height}, ink::wash);
      for (const chart_axis::tick& each : axis.ticks) upright(each.value, {ink::grid});
      if (!row.fill.empty()) {
        const double length = (std::max)(1.5, std::abs(axis(row.to) - axis(row.from)));
        const double thickness = stacked_ ? 12 : 16;
        canvas_->box({axis((std::min)(row.from, row.to)), top + (height - thickness) / 2},
                     {length, thickness}, row.fill);
      }
      if (rule) upright(*rule, rule_pen);
      canvas_->top += height + (stacked_ ? 4 : 0);
      description += fmt::format(" {}: {}.", row.name, fmt::join(row.note.lines, ", "));
    }
    draw_axis_foot(*canvas_, axis, title);
    return canvas_->finish(description);
  }

  static constexpr svg_pen rule_pen{ink::text, 1.5, "4 3"};
  double left = 1;
  double right;

 private:
  static svg_label name_of(const bar_row& row, double width) {
    return fitted_label(row.name, width, 3, row.note.bold);
  }

  /// Returns the height of the bar's band, which starts at the canvas's free space.
  [[nodiscard]] double draw_labels(const bar_row& row) const {
    const double end = canvas_->width - 1;
    const svg_label name =
        name_of(row, stacked_ ? end - row.note.width() - 10 : canvas_->width * 0.3);
    const double text = (std::max)(name.height(), row.note.height());
    const auto top_of = [&](const svg_label& label) {
      return canvas_->top + 6 + (text - label.height()) / (stacked_ ? 1 : 2);
    };
    canvas_->write(name, {1, top_of(name)});
    canvas_->write(row.note, {end, top_of(row.note)}, "end");
    if (!stacked_) return text + 12;
    canvas_->top += text + 7;
    return 16;
  }

  svg_canvas* canvas_;
  const std::vector<bar_row>* rows_;
  bool stacked_;
};

inline std::string drawing_of(const waterfall_chart& chart, double width) {
  svg_canvas canvas(width, chart.title);
  if (chart.bars.empty()) return canvas.finish_empty();
  std::vector<bar_row> rows;
  value_extent range{0, 0};
  double level = 0;
  for (const waterfall_chart::bar& bar : chart.bars) {
    const double value = drawable("waterfall_chart.bars.value", bar.value);
    if (bar.total) {
      rows.push_back(
          {bar.name, {{short_figure(value, default_digits)}, true}, 0, value, ink::blue});
    } else {
      const std::string sign = value < 0 ? "+" : "−";
      const std::string change =
          value == 0 ? "0" : sign + short_figure(std::abs(value), default_digits);
      rows.push_back(
          {bar.name, {{change}}, level, level - value, value < 0 ? ink::green : ink::orange});
    }
    level = rows.back().to;
    range.add(level);
  }
  // Losses that add up to the whole may pass zero by a rounding error.
  if (-range.low < 1e-9 * range.high) range.low = 0;
  const bar_layout layout(canvas, rows);
  return layout.draw(number_axis(range, layout.left, layout.right, false), chart.axis, {});
}

inline bar_row headroom_row(const headroom_chart::bar& bar) {
  constexpr double longest = 200;
  require_non_negative("headroom_chart.bars.demand", bar.demand);
  require_non_negative("headroom_chart.bars.supply", bar.supply);
  if (!bar.supply) return {bar.name, {{"unchecked"}}};
  const double used = bar.demand == 0 ? 0 : 100 * (bar.demand / *bar.supply);
  if (used <= 100) {
    const std::string free = short_figure(std::round((100 - used) * 10) / 10);
    return {bar.name, {{free + " % free"}}, 0, used, ink::blue};
  }
  std::string note = short_figure((std::max)(0.1, std::round((used - 100) * 10) / 10)) + " % over";
  if (used > longest) note = short_figure(used / 100) + " × supply";
  if (std::isinf(used)) note = "no supply";
  return {bar.name, {{note}, true}, 0, (std::min)(used, longest), ink::vermilion};
}

inline std::string drawing_of(const headroom_chart& chart, double width) {
  svg_canvas canvas(width, chart.title);
  if (chart.bars.empty()) return canvas.finish_empty();
  std::vector<bar_row> rows;
  value_extent range{0, 104};
  for (const headroom_chart::bar& bar : chart.bars)
    range.add(rows.emplace_back(headroom_row(bar)).to);
  canvas.legend({{"all of the supply", legend_entry::shape::line, bar_layout::rule_pen}});
  const bar_layout layout(canvas, rows);
  return layout.draw(number_axis(range, layout.left, layout.right, false), chart.axis, 100);
}

inline std::string drawing_of(const timeline_chart& chart, double width) {
  svg_canvas canvas(width, chart.title);
  if (chart.orders.empty()) return canvas.finish_empty();
  const chart_clock clock(chart.today, chart.dated);
  const double today = clock.place("timeline_chart.today", chart.today);
  std::vector<bar_row> rows;
  value_extent range{today, today};
  for (const timeline_chart::bar& bar : chart.orders) {
    const double order = clock.place("timeline_chart.orders.ordered", bar.ordered);
    const double ready = clock.place("timeline_chart.orders.ready", bar.ready);
    require(ready >= order, "timeline_chart.orders.ready", bar.ready, "no earlier than its order");
    const bool overdue = order < today && !bar.placed;
    const std::string verb = bar.placed ? "ordered " : "order ";
    const svg_label note{
        {(overdue ? "overdue: " : verb) + clock.name(order), "ready " + clock.name(ready)},
        overdue};
    rows.push_back({bar.name, note, order, ready, overdue ? ink::vermilion : ink::blue});
    range.add(order);
    range.add(ready);
  }
  canvas.legend({{"order to ready", legend_entry::shape::box, {ink::blue}},
                 {chart.dated ? "today, " + clock.name(today) : "today", legend_entry::shape::line,
                  bar_layout::rule_pen}});
  const bar_layout layout(canvas, rows);
  return layout.draw(clock.axis(range.padded(0.04), layout.left, layout.right), clock.title(),
                     today);
}

}  // namespace plenum::detail
