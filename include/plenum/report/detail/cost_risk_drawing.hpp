#pragma once

// Cost against risk. A point is named where there is room, and else numbered and listed below.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "plenum/report/charts.hpp"
#include "plenum/report/detail/chart_axis.hpp"

namespace plenum::detail {

/// Options that are too close to tell apart share a mark and a label.
struct option_mark {
  svg_point at;
  bool chosen;
  std::vector<const cost_risk_chart::point*> options{};
};

inline std::vector<option_mark> option_marks(const cost_risk_chart& chart, const chart_axis& x,
                                             const chart_axis& y) {
  std::vector<option_mark> marks;
  for (const bool chosen : {true, false}) {
    for (const cost_risk_chart::point& option : chart.options) {
      if (option.chosen != chosen) continue;
      const svg_point at{x(option.cost), y(option.risk)};
      auto mark = std::ranges::find_if(marks, [at](const option_mark& each) {
        return std::hypot(each.at.x - at.x, each.at.y - at.y) < 8;
      });
      if (mark == marks.end()) mark = marks.insert(mark, {at, chosen});
      mark->options.push_back(&option);
    }
  }
  return marks;
}

inline std::string option_name(const cost_risk_chart::point& option) {
  return option.chosen ? option.name + " (chosen)" : option.name;
}

inline std::string option_figures(const cost_risk_chart::point& option) {
  return fmt::format("cost {}, risk {}", short_figure(option.cost), short_figure(option.risk));
}

/// Puts labels around marks, inside the plot, and clear of all marks and of each other.
class label_placer {
 public:
  label_placer(svg_canvas& canvas, const plot_frame& frame, const std::vector<option_mark>& marks)
      : canvas_(&canvas), plot_{frame.left, frame.y.to - 8, canvas.width - 1, frame.y.from} {
    for (const option_mark& mark : marks)
      taken_.push_back({mark.at.x - 7, mark.at.y - 7, mark.at.x + 7, mark.at.y + 7});
  }

  /// A label that cannot stand right by its mark is led to it by a line.
  bool place(const svg_label& label, svg_point mark, int farthest) {
    constexpr auto sides = std::to_array<svg_point>(
        {{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}});
    constexpr int nearest = 10;
    for (int reach = nearest; reach <= farthest; reach += 12) {
      for (const svg_point& side : sides) {
        const svg_point near{mark.x + side.x * reach, mark.y + side.y * reach};
        const svg_point corner{near.x + (side.x - 1) * label.width() / 2,
                               near.y + (side.y - 1) * label.height() / 2};
        if (!take({corner.x, corner.y, corner.x + label.width(), corner.y + label.height()}))
          continue;
        if (reach > nearest || (side.x != 0 && side.y != 0))
          canvas_->path({mark, near}, {ink::muted, 0.75});
        write(label, {near.x, corner.y}, side.x);
        return true;
      }
    }
    return false;
  }

 private:
  struct area {
    double left;
    double top;
    double right;
    double bottom;
  };

  bool take(area box) {
    const auto touches = [box](const area& other) {
      return box.left < other.right + 2 && other.left < box.right + 2 && box.top < other.bottom &&
             other.top < box.bottom;
    };
    if (box.left < plot_.left || box.right > plot_.right || box.top < plot_.top ||
        box.bottom > plot_.bottom || std::ranges::any_of(taken_, touches))
      return false;
    taken_.push_back(box);
    return true;
  }

  void write(const svg_label& label, svg_point at, double side) {
    if (side == 0) return canvas_->write(label, at, "middle");
    canvas_->write(label, at, side > 0 ? "start" : "end");
  }

  svg_canvas* canvas_;
  area plot_;
  std::vector<area> taken_;
};

inline bool place_names(label_placer& placer, const option_mark& mark, double width) {
  constexpr std::size_t most_lines = 4;
  svg_label names{{}, mark.chosen};
  for (const cost_risk_chart::point* option : mark.options) {
    const char* end = option == mark.options.back() ? "" : ";";
    for (std::string& line :
         fitted_label(option_name(*option) + end, width, most_lines + 1, mark.chosen).lines)
      names.lines.push_back(std::move(line));
  }
  return names.lines.size() <= most_lines && placer.place(names, mark.at, 34);
}

inline void list_options(svg_canvas& canvas, const option_mark& mark, const std::string& number) {
  constexpr double indent = 36;
  canvas.write({{number}, mark.chosen}, {indent - 8, canvas.top}, "end");
  for (const cost_risk_chart::point* option : mark.options) {
    const double room = canvas.width - indent - 1;
    svg_label entry = fitted_label(option_name(*option) + ": " + option_figures(*option), room, 2,
                                   option->chosen);
    if (!entry.whole.empty()) {
      entry = fitted_label(option->name, room, 2, option->chosen);
      entry.lines.push_back((option->chosen ? "chosen: " : "") + option_figures(*option));
    }
    canvas.write(entry, {indent, canvas.top});
    canvas.top += entry.height() + 2;
  }
}

inline std::string drawing_of(const cost_risk_chart& chart, double width) {
  constexpr std::size_t most_named = 10;
  svg_canvas canvas(width, chart.title);
  if (chart.options.empty()) return canvas.finish_empty();
  value_extent costs;
  value_extent risks{0, 0};
  std::string description =
      fmt::format("Points of {} against {}.", chart.risk_axis, chart.cost_axis);
  for (const cost_risk_chart::point& option : chart.options) {
    costs.add(drawable("cost_risk_chart.options.cost", option.cost));
    risks.add(drawable("cost_risk_chart.options.risk", option.risk));
    description += fmt::format(" {}: {}.", option_name(option), option_figures(option));
  }
  if (std::ranges::any_of(chart.options, &cost_risk_chart::point::chosen)) {
    std::vector<legend_entry> key{{"chosen", legend_entry::shape::diamond, {ink::vermilion}}};
    if (chart.options.size() > 1)
      key.push_back({"other options", legend_entry::shape::dot, {ink::blue}});
    canvas.legend(key);
  }
  const plot_frame frame(canvas, risks, chart.risk_axis);
  const chart_axis x = number_axis(costs.padded(0.08), frame.left, frame.right, false);
  draw_axis_foot(canvas, x, chart.cost_axis);
  canvas.top += 4;

  const std::vector<option_mark> marks = option_marks(chart, x, frame.y);
  label_placer placer(canvas, frame, marks);
  int numbered = 0;
  for (const option_mark& mark : marks) {
    const bool may_name = mark.chosen || marks.size() <= most_named;
    if (may_name && place_names(placer, mark, (std::min)(width * 0.45, 240.0))) continue;
    const std::string number = std::to_string(numbered + 1);
    const bool placed = placer.place({{number}, mark.chosen}, mark.at, 70);
    numbered += placed ? 1 : 0;
    list_options(canvas, mark, placed ? number : "–");
  }
  for (const option_mark& mark : marks) {
    if (!mark.chosen) canvas.dot(mark.at, ink::blue);
  }
  for (const option_mark& mark : marks) {
    if (mark.chosen) canvas.diamond(mark.at, ink::vermilion);
  }
  return canvas.finish(description);
}

}  // namespace plenum::detail
