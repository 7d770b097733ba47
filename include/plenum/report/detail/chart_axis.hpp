#pragma once

// Axes of numbers and of dates, with as many round ticks as have room for their labels.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "plenum/report/detail/svg_canvas.hpp"
#include "plenum/units/detail/check.hpp"
#include "plenum/units/format.hpp"
#include "plenum/units/literals.hpp"

namespace plenum::detail {

/// The limit leaves room to add values up, and to round an axis outwards.
inline double drawable(const char* field, double value) {
  require(std::abs(value) <= 1e100, field, value, "a number from -1e100 to 1e100");
  return value;
}

struct value_extent {
  double low = infinity;
  double high = -infinity;

  void add(double value) {
    low = (std::min)(low, value);
    high = (std::max)(high, value);
  }
  [[nodiscard]] value_extent padded(double share) const {
    return {low - share * (high - low), high + share * (high - low)};
  }
};

/// The power of a thousand in which to count a size, with its suffix.
inline std::pair<double, std::string_view> thousands_for(double size) {
  if (size >= 1e12) return {1e12, "T"};
  if (size >= 1e9) return {1e9, "bn"};
  if (size >= 1e6) return {1e6, "M"};
  if (size >= 1e5) return {1e3, "k"};
  return {1, ""};
}

inline bool needs_exponent(double size) { return size != 0 && (size < 1e-3 || size >= 1e15); }

/// "0.25", "12,400", "3.1M", "2e+18".
inline std::string short_figure(double value, int digits = 3) {
  const double size = std::abs(value);
  if (needs_exponent(size)) return fmt::format("{:.2g}", value);
  const auto [scale, suffix] = thousands_for(size);
  const double scaled = value / scale;
  return (std::abs(scaled) >= 999.5 ? grouped(scaled) : significant(scaled, digits)).append(suffix);
}

struct chart_axis {
  struct tick {
    double value;
    std::string label;
  };
  value_extent range{};
  double from = 0;  ///< The pixel of `range.low`.
  double to = 0;
  std::vector<tick> ticks{};

  [[nodiscard]] double operator()(double value) const {
    const double share = (value - range.low) / (range.high - range.low);
    return from + (to - from) * std::clamp(share, -1e3, 1e3);
  }

  [[nodiscard]] double widest_label() const {
    double widest = 0;
    for (const tick& each : ticks) widest = (std::max)(widest, label_width(each.label));
    return widest;
  }

  /// A vertical axis runs up the page, to lower pixels.
  [[nodiscard]] bool has_room() const {
    if (ticks.size() < 2) return true;
    const double gap = std::abs((*this)(ticks[1].value) - (*this)(ticks[0].value));
    return gap >= (to < from ? 36 : (std::max)(44.0, widest_label() + 16));
  }
};

inline std::vector<chart_axis::tick> ticks_every(double step, value_extent range) {
  const double size = (std::max)(std::abs(range.low), std::abs(range.high));
  const auto [scale, suffix] = thousands_for(size);
  const int decimals =
      (std::max)(0, -static_cast<int>(std::floor(std::log10(step / scale) + 1e-9)));
  std::vector<chart_axis::tick> ticks;
  for (auto i = std::llround(std::ceil(range.low / step - 1e-9));
       static_cast<double>(i) <= range.high / step + 1e-9; ++i) {
    const double value = static_cast<double>(i) * step;
    const bool bare = i == 0 || needs_exponent(size);
    ticks.push_back({value, bare ? fmt::format("{:.5g}", value)
                                 : grouped(value / scale, decimals).append(suffix)});
  }
  return ticks;
}

/// Ticks are 1, 2 or 5 times a power of ten apart. If `rounded`, the axis ends at ticks.
inline chart_axis number_axis(value_extent range, double from, double to, bool rounded = true) {
  const double size = (std::max)(std::abs(range.low), std::abs(range.high));
  if (size < 1e-100) {
    range = {0, 1};
  } else if (range.high - range.low < 1e-3 * size) {
    range = {range.low - 0.1 * size, range.high + 0.1 * size};
  }
  const double span = range.high - range.low;
  for (double power = std::floor(std::log10(span / 10));; ++power) {
    for (const double multiple : {1, 2, 5}) {
      const double step = multiple * std::pow(10.0, power);
      chart_axis axis{range, from, to};
      if (rounded) {
        axis.range = {std::floor(range.low / step + 1e-9) * step,
                      std::ceil(range.high / step - 1e-9) * step};
      }
      axis.ticks = ticks_every(step, axis.range);
      if ((axis.ticks.size() <= 9 && axis.has_room()) || step >= span) return axis;
    }
  }
}

/// Turns times into places on an axis: days of Unix time, or months from today.
class chart_clock {
 public:
  chart_clock(duration today, bool dated) : today_(today), dated_(dated) {}

  [[nodiscard]] double place(const char* field, duration time) const {
    require(time >= -1'000_year && time <= 8'000_year, field, time, "from -1,000 to 8,000 years");
    return dated_ ? time / 1_day : (time - today_) / 1_month;
  }

  /// "5 Jan 2026", "in 2.5 months" or "now".
  [[nodiscard]] std::string name(double at) const {
    if (dated_) return fmt::format("{} {}", day_name(date_at(at)), int{date_at(at).year()});
    const std::string months = short_figure(std::round(std::abs(at) * 10) / 10);
    if (months == "0") return "now";
    const std::string span = months + (months == "1" ? " month" : " months");
    return at > 0 ? "in " + span : span + " ago";
  }

  [[nodiscard]] std::string_view title() const { return dated_ ? "date (UTC)" : "months from now"; }

  [[nodiscard]] chart_axis axis(value_extent range, double from, double to) const {
    const double least = dated_ ? 4 : 0.1;
    if (range.high - range.low < least) range = {range.low - least / 2, range.high + least / 2};
    if (!dated_) return number_axis(range, from, to, false);
    chart_axis axis{range, from, to};
    const double days = range.high - range.low;
    for (const int step : {1, 2, 7, 14, 28}) {
      if (days > 70) break;
      axis.ticks = day_ticks(range, step);
      if (axis.has_room()) return axis;
    }
    for (const int step : {1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 24000}) {
      if (days > 31.0 * 12 * step) continue;
      axis.ticks = month_ticks(range, step);
      if (axis.has_room()) break;
    }
    return axis;
  }

 private:
  static std::chrono::year_month_day date_at(double day) {
    return std::chrono::sys_days{std::chrono::days{std::llround(std::floor(day))}};
  }

  static std::string_view month_name(std::chrono::month month) {
    constexpr std::string_view names = "JanFebMarAprMayJunJulAugSepOctNovDec";
    return names.substr(std::size_t{3} * (unsigned{month} - 1), 3);
  }

  static std::string day_name(std::chrono::year_month_day date) {
    return fmt::format("{} {}", unsigned{date.day()}, month_name(date.month()));
  }

  [[nodiscard]] std::vector<chart_axis::tick> day_ticks(value_extent range, int step) const {
    std::vector<chart_axis::tick> ticks;
    for (double day = std::ceil(range.low); day <= range.high; day += step)
      ticks.push_back({day, name(day)});
    return ticks;
  }

  static std::vector<chart_axis::tick> month_ticks(value_extent range, int step) {
    std::vector<chart_axis::tick> ticks;
    for (int months = int{date_at(range.low).year()} * 12 / step * step;; months += step) {
      const std::chrono::month month{static_cast<unsigned>(months % 12 + 1)};
      const std::chrono::sys_days first{std::chrono::year{months / 12} / month / 1};
      const auto day = static_cast<double>(first.time_since_epoch().count());
      if (day > range.high) return ticks;
      if (day < range.low) continue;
      ticks.push_back({day, step >= 12 ? std::to_string(months / 12)
                                       : fmt::format("{} {}", month_name(month), months / 12)});
    }
  }

  duration today_;
  bool dated_;
};

/// The labels and title of a horizontal axis, in the canvas's free space.
inline void draw_axis_foot(svg_canvas& canvas, const chart_axis& axis, std::string_view title) {
  canvas.path({{axis.from, canvas.top}, {axis.to, canvas.top}}, {ink::muted});
  double taken = -infinity;
  for (const chart_axis::tick& each : axis.ticks) {
    const double at = axis(each.value);
    const double half = label_width(each.label) / 2;
    const double centre = canvas.inside(at, half);
    canvas.path({{at, canvas.top}, {at, canvas.top + 4}}, {ink::muted});
    if (centre - half < taken + 4) continue;
    canvas.write({{each.label}}, {centre, canvas.top + 5}, "middle", ink::muted);
    taken = centre + half;
  }
  canvas.top += label_leading + 7;
  canvas.caption(title, axis.from, axis.to);
}

/// Draws a titled vertical axis with its grid, and moves the canvas's free space to its foot.
struct plot_frame {
  plot_frame(svg_canvas& canvas, value_extent range, std::string_view title) {
    canvas.caption(title);
    const double head = canvas.top + 10;
    canvas.top = head + std::clamp(canvas.width * 0.36, 200.0, 400.0);
    y = number_axis(range, canvas.top, head);
    left = y.widest_label() + 12;
    right = canvas.width - 16;
    for (const chart_axis::tick& each : y.ticks) {
      const double at = y(each.value);
      canvas.path({{left, at}, {right, at}}, {ink::grid});
      canvas.write({{each.label}}, {left - 10, at - 9}, "end", ink::muted);
    }
  }

  chart_axis y;
  double left;
  double right;
};

}  // namespace plenum::detail
