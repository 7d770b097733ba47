#pragma once

// Each chart as a whole SVG file, which may also stand inside an HTML page. It has a title and a
// description, and no script, style sheet or id. A value that is not a number is refused.

#include <cstdint>
#include <string>

#include "plenum/report/charts.hpp"
#include "plenum/report/detail/bar_drawings.hpp"
#include "plenum/report/detail/cost_risk_drawing.hpp"
#include "plenum/report/detail/heat_map_drawing.hpp"
#include "plenum/report/detail/line_drawings.hpp"

namespace plenum {

/// How a chart is drawn.
struct svg_style {
  /// In pixels, from 300 to 4,000. Text keeps its size and the layout adapts; the height follows.
  std::int64_t width = 720;
};

namespace detail {

inline double checked_width(svg_style style) {
  require(style.width >= 300 && style.width <= 4000, "svg_style.width", style.width,
          "from 300 to 4,000");
  return static_cast<double>(style.width);
}

}  // namespace detail

/// A whole SVG file. A chart with no data says so.
[[nodiscard]] inline std::string to_svg(const waterfall_chart& chart, svg_style style = {}) {
  return detail::drawing_of(chart, detail::checked_width(style));
}

[[nodiscard]] inline std::string to_svg(const headroom_chart& chart, svg_style style = {}) {
  return detail::drawing_of(chart, detail::checked_width(style));
}

[[nodiscard]] inline std::string to_svg(const fan_chart& chart, svg_style style = {}) {
  return detail::drawing_of(chart, detail::checked_width(style));
}

[[nodiscard]] inline std::string to_svg(const wait_chart& chart, svg_style style = {}) {
  return detail::drawing_of(chart, detail::checked_width(style));
}

[[nodiscard]] inline std::string to_svg(const heat_map_chart& chart, svg_style style = {}) {
  return detail::drawing_of(chart, detail::checked_width(style));
}

[[nodiscard]] inline std::string to_svg(const cost_risk_chart& chart, svg_style style = {}) {
  return detail::drawing_of(chart, detail::checked_width(style));
}

[[nodiscard]] inline std::string to_svg(const timeline_chart& chart, svg_style style = {}) {
  return detail::drawing_of(chart, detail::checked_width(style));
}

}  // namespace plenum
