#pragma once

// An SVG picture of a fixed width, filled from the top down.

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "plenum/report/detail/characters.hpp"

namespace plenum::detail {

/// The hues are from Okabe and Ito's palette for colour-blind readers.
namespace ink {
inline constexpr std::string_view text = "#1c2430";
inline constexpr std::string_view muted = "#566170";
inline constexpr std::string_view grid = "#e1e5ea";
inline constexpr std::string_view wash = "#f4f6f9";
inline constexpr std::string_view paper = "#fff";
inline constexpr std::string_view blue = "#0072b2";
inline constexpr std::string_view orange = "#e69f00";
inline constexpr std::string_view vermilion = "#d55e00";
inline constexpr std::string_view green = "#009e73";
inline constexpr std::string_view purple = "#cc79a7";
}  // namespace ink

inline constexpr std::string_view report_fonts =
    "-apple-system,BlinkMacSystemFont,'Segoe UI',Roboto,'Liberation Sans',Arial,sans-serif";
inline constexpr double label_size = 12;
inline constexpr double label_leading = 16;
inline constexpr double bold_widening = 1.16;

/// In pixels. The reader's font is unknown, so these are for about the widest in use, DejaVu Sans.
inline double label_advance(char32_t code) {
  if (code >= 0x80) {
    const double columns = terminal_columns(code);
    if (columns == 2) return label_size * (code >= 0x2e80 && code < 0x1f000 ? 1.05 : 1.3);
    return label_size * columns * (code < 0x530 ? 0.8 : 1.05);
  }
  const auto among = [code](std::string_view characters) {
    return characters.find(static_cast<char>(code)) != std::string_view::npos;
  };
  if (among(" iIjJl.,:;'|/\\")) return label_size * 0.33;
  if (among("frt()[]-!")) return label_size * 0.42;
  if (among("mwMW%@")) return label_size;
  return label_size * (among("#&+<=>^~") || (code >= 'A' && code <= 'Z') ? 0.82 : 0.64);
}

/// A label broken into lines.
struct svg_label {
  std::vector<std::string> lines{};
  bool bold = false;
  std::string whole{};  ///< Only if the lines hold less: shown when the pointer rests on them.

  [[nodiscard]] double height() const { return label_leading * static_cast<double>(lines.size()); }
  [[nodiscard]] double width() const {
    double widest = 0;
    for (const std::string& line : lines)
      widest = (std::max)(widest, width_of_text(line, label_advance));
    return widest * (bold ? bold_widening : 1);
  }
};

inline double label_width(std::string_view text) { return width_of_text(text, label_advance); }

/// What does not fit in `most_lines` gives way to an ellipsis.
inline svg_label fitted_label(std::string_view text, double width, std::size_t most_lines,
                              bool bold = false) {
  if (bold) width /= bold_widening;
  svg_label label{wrapped(trim(text), width, label_advance), bold};
  if (label.lines.size() <= most_lines) return label;
  label.lines.resize(most_lines);
  std::string& last = label.lines.back();
  last = std::string(fitting_start(last, width - label_width("…"), label_advance)) + "…";
  label.whole = text;
  return label;
}

struct svg_point {
  double x = 0;
  double y = 0;
};

struct svg_pen {
  std::string_view colour = ink::text;
  double width = 1;
  std::string_view dashes = "none";
};

struct legend_entry {
  enum class shape { line, box, dot, diamond };
  std::string name;
  shape symbol;
  svg_pen pen;
};

class svg_canvas {
 public:
  svg_canvas(double pixels, std::string_view title) : width(pixels), title_(title) {
    if (title.empty()) return;
    constexpr double scale = 14 / label_size;
    const svg_label label = fitted_label(title, (width - 2) / scale, 4, true);
    for (const std::string& line : label.lines) {
      body_ +=
          fmt::format("<text x=\"1\" y=\"{:.1f}\" font-size=\"14\" font-weight=\"600\">{}</text>\n",
                      top + 14, markup_text(line));
      top += label_leading * scale;
    }
    top += 6;
  }

  double width;
  double top = 2;  ///< Where the space that is still free begins.

  /// `at` is the label's top, and its "start", "middle" or "end".
  void write(const svg_label& label, svg_point at, std::string_view anchor = "start",
             std::string_view colour = ink::text) {
    const std::string tip =
        label.whole.empty() ? "" : "<title>" + markup_text(label.whole) + "</title>";
    for (const std::string& line : label.lines) {
      body_ += fmt::format(
          "<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" fill=\"{}\"{}>{}{}</text>\n", at.x,
          at.y + label_size, anchor, colour, label.bold ? " font-weight=\"600\"" : "",
          markup_text(line), tip);
      at.y += label_leading;
    }
  }

  /// Takes lines of its own, centred between `left` and `right` if they are given.
  void caption(std::string_view text, double left = 0, double right = 0) {
    if (text.empty()) return;
    const svg_label label = fitted_label(text, width - 2, 3);
    const double half = label.width() / 2;
    if (right > left) {
      write(label, {inside((left + right) / 2, half), top}, "middle", ink::muted);
    } else {
      write(label, {1, top}, "start", ink::muted);
    }
    top += label.height() + 2;
  }

  /// The nearest centre at which something of this half width is on the canvas.
  [[nodiscard]] double inside(double centre, double half) const {
    return (std::max)(half + 1, (std::min)(centre, width - 1 - half));
  }

  void box(svg_point corner, svg_point size, std::string_view fill) {
    body_ += fmt::format(
        "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" fill=\"{}\"/>\n",
        corner.x, corner.y, size.x, size.y, fill);
  }

  /// A line through the points. A single point is a dot.
  void path(const std::vector<svg_point>& points, svg_pen pen, std::string_view fill = "none") {
    if (points.empty()) return;
    if (points.size() == 1) return dot(points[0], pen.colour);
    body_ += "<polyline points=\"";
    for (const svg_point& each : points) body_ += fmt::format("{:.1f},{:.1f} ", each.x, each.y);
    body_.back() = '"';
    body_ +=
        fmt::format(" fill=\"{}\" stroke=\"{}\" stroke-width=\"{}\" stroke-dasharray=\"{}\"/>\n",
                    fill, pen.colour, pen.width, pen.dashes);
  }

  void dot(svg_point at, std::string_view fill) {
    body_ += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4.5\" fill=\"{}\"/>\n", at.x,
                         at.y, fill);
  }

  void diamond(svg_point at, std::string_view fill) {
    path({{at.x - 8, at.y}, {at.x, at.y - 8}, {at.x + 8, at.y}, {at.x, at.y + 8}, {at.x - 8, at.y}},
         {ink::paper}, fill);
  }

  /// Until `end_clip`, nothing shows above `y`. An inner picture needs no id, as a clip path would.
  void clip_above(double y, double height) {
    body_ += fmt::format(
        "<svg y=\"{0:.1f}\" width=\"{1}\" height=\"{2:.1f}\" viewBox=\"0 {0:.1f} {1} {2:.1f}\">\n",
        y, width, height);
  }
  void end_clip() { body_ += "</svg>\n"; }

  /// Entries flow from left to right, on as many lines as they take.
  void legend(const std::vector<legend_entry>& entries) {
    constexpr double symbol_width = 30;
    double x = 1;
    for (const legend_entry& entry : entries) {
      const svg_label label = fitted_label(entry.name, width - symbol_width - 2, 1);
      if (x > 1 && x + symbol_width + label.width() > width - 1) {
        x = 1;
        top += label_leading + 2;
      }
      const double taken = draw_symbol(entry, {x, top + 8}) + 6;
      write(label, {x + taken, top}, "start", ink::muted);
      x += taken + label.width() + 10;
    }
    if (!entries.empty()) top += label_leading + 8;
  }

  [[nodiscard]] std::string finish(std::string_view description) const {
    return fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{0}\" height=\"{1:.0f}\" "
        "viewBox=\"0 0 {0} {1:.0f}\" font-family=\"{2}\" font-size=\"{3}\" fill=\"{4}\" "
        "stroke-linejoin=\"round\">\n<title>{5}</title>\n<desc>{6}</desc>\n"
        "<rect width=\"100%\" height=\"100%\" fill=\"{7}\"/>\n{8}</svg>\n",
        width, top + 4, report_fonts, label_size, ink::text,
        markup_text(title_.empty() ? "Chart" : title_), markup_text(description), ink::paper,
        body_);
  }

  /// In place of a chart that has no data.
  [[nodiscard]] std::string finish_empty() {
    caption("Nothing to show.");
    return finish("Nothing to show.");
  }

 private:
  /// Returns the symbol's width.
  double draw_symbol(const legend_entry& entry, svg_point left) {
    switch (entry.symbol) {
      case legend_entry::shape::line: path({left, {left.x + 24, left.y}}, entry.pen); return 24;
      case legend_entry::shape::box: box({left.x, left.y - 6}, {14, 12}, entry.pen.colour); break;
      case legend_entry::shape::dot: dot({left.x + 7, left.y}, entry.pen.colour); break;
      case legend_entry::shape::diamond: diamond({left.x + 7, left.y}, entry.pen.colour); break;
    }
    return 14;
  }

  std::string title_;
  std::string body_;
};

}  // namespace plenum::detail
