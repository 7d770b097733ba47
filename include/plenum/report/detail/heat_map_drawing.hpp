#pragma once

// The heat map. Each cell holds its figure, so the shade is never the only cue.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "plenum/report/charts.hpp"
#include "plenum/report/detail/chart_axis.hpp"

namespace plenum::detail {

class heat_map_layout {
 public:
  heat_map_layout(svg_canvas& canvas, const heat_map_chart& chart)
      : canvas_(&canvas), chart_(&chart) {
    for (const auto& row : chart.cells) {
      for (const std::optional<double>& cell : row) {
        if (!cell) continue;
        require_non_negative("heat_map_chart.cells", drawable("heat_map_chart.cells", *cell));
        largest = (std::max)(largest, *cell);
        if (*cell > 0) least_ = (std::min)(least_, *cell);
        cell_width_ = (std::max)(cell_width_, label_width(short_figure(*cell)) + 8);
      }
    }
    for (const std::string& name : chart.columns) {
      for (const std::string_view word : split_words(name))
        cell_width_ = (std::max)(cell_width_, (std::min)(label_width(word) + 8, 96.0));
    }
    left_ = side_label(chart.row_axis).width() + 8;
    for (const std::string& name : chart.rows)
      left_ = (std::max)(left_, side_label(name).width() + 8);
  }

  /// Columns for which there is no room continue in panels below.
  void draw() {
    const double room = canvas_->width - left_;
    const auto columns = static_cast<double>(chart_->columns.size());
    const double across = std::ceil(columns / std::ceil(columns / std::floor(room / cell_width_)));
    cell_width_ = (std::min)(room / across, 160.0);
    draw_key();
    const auto step = static_cast<std::size_t>(across);
    for (std::size_t first = 0; first < chart_->columns.size(); first += step) {
      const std::size_t end = (std::min)(first + step, chart_->columns.size());
      draw_head(first, end);
      for (std::size_t row = 0; row < chart_->rows.size(); ++row) draw_row(row, first, end);
      canvas_->top += 8;
    }
  }

  double largest = 0;

 private:
  static constexpr auto shades =
      std::to_array<std::string_view>({"#eaf2f9", "#c3dcef", "#8bbbe0", "#2a72ad", "#0b4070"});

  [[nodiscard]] svg_label side_label(std::string_view name) const {
    return fitted_label(name, canvas_->width * 0.28, 3);
  }

  /// The shades are even steps, or even ratios if the figures span over a hundredfold.
  [[nodiscard]] double upper_bound(std::size_t shade) const {
    if (largest < 1e-100 || shade + 1 == shades.size()) return largest;
    const double share = static_cast<double>(shade + 1) / shades.size();
    const double exact = largest <= 100 * least_
                             ? largest * share
                             : largest * std::pow((std::max)(least_ / largest, 1e-5), 1 - share);
    const double second_digit = std::pow(10.0, std::floor(std::log10(exact)) - 1);
    return std::round(exact / second_digit) * second_digit;
  }

  void draw_key() {
    canvas_->caption(chart_->value_axis);
    if (largest == 0) return;
    std::vector<legend_entry> key;
    for (std::size_t i = 0; i < shades.size(); ++i)
      key.push_back(
          {"≤ " + short_figure(upper_bound(i)), legend_entry::shape::box, {shades.at(i)}});
    canvas_->legend(key);
  }

  [[nodiscard]] double cell_left(std::size_t place) const {
    return left_ + cell_width_ * static_cast<double>(place);
  }

  void draw_head(std::size_t first, std::size_t end) {
    canvas_->caption(chart_->column_axis, left_, cell_left(end - first));
    const svg_label corner = side_label(chart_->row_axis);
    std::vector<svg_label> heads;
    double height = corner.height();
    for (std::size_t c = first; c < end; ++c) {
      heads.push_back(fitted_label(chart_->columns[c], cell_width_ - 6, 3));
      height = (std::max)(height, heads.back().height());
    }
    const double foot = canvas_->top + height;
    canvas_->write(corner, {1, foot - corner.height()}, "start", ink::muted);
    for (std::size_t i = 0; i < heads.size(); ++i)
      canvas_->write(heads[i], {cell_left(i) + cell_width_ / 2, foot - heads[i].height()},
                     "middle");
    canvas_->top = foot + 4;
  }

  void draw_row(std::size_t row, std::size_t first, std::size_t end) {
    const svg_label name = side_label(chart_->rows[row]);
    const double top = canvas_->top;
    const double height = name.height() + 12;
    canvas_->write(name, {1, top + 6});
    for (std::size_t c = first; c < end; ++c) {
      const std::optional<double>& cell = chart_->cells[row][c];
      const double x = cell_left(c - first);
      const svg_point middle{x + cell_width_ / 2, top + (height - label_leading) / 2};
      if (!cell) {
        canvas_->write({{"–"}}, middle, "middle", ink::muted);
        continue;
      }
      std::size_t shade = 0;
      while (shade + 1 < shades.size() && *cell > upper_bound(shade)) ++shade;
      canvas_->box({x + 1, top + 1}, {cell_width_ - 2, height - 2}, shades.at(shade));
      canvas_->write({{short_figure(*cell)}}, middle, "middle", shade < 3 ? ink::text : ink::paper);
    }
    canvas_->top += height;
  }

  svg_canvas* canvas_;
  const heat_map_chart* chart_;
  double least_ = infinity;
  double cell_width_ = 36;
  double left_ = 0;
};

inline std::string drawing_of(const heat_map_chart& chart, double width) {
  const auto is_whole = [&chart](const auto& row) { return row.size() == chart.columns.size(); };
  if (chart.cells.size() != chart.rows.size() || !std::ranges::all_of(chart.cells, is_whole))
    fail("heat_map_chart.cells must have one cell for each row and column");
  svg_canvas canvas(width, chart.title);
  if (chart.rows.empty() || chart.columns.empty()) return canvas.finish_empty();
  heat_map_layout layout(canvas, chart);
  layout.draw();
  return canvas.finish(fmt::format("A grid of {}, by {} and {}. The largest is {}.",
                                   chart.value_axis, chart.row_axis, chart.column_axis,
                                   short_figure(layout.largest)));
}

}  // namespace plenum::detail
