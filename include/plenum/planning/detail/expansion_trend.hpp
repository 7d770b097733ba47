#pragma once

// Where the need stands and how fast it grows, as a rule sees them. A project that starts lifts the
// need once; a line through that step would go on rising for the whole of a lead time.

#include <algorithm>
#include <cstddef>
#include <span>

namespace plenum::detail::expansion {

struct need_line {
  double level = 0;  ///< In the newest period.
  double slope = 0;  ///< A period.
};

/// Sums over some periods in a row, from which their least-squares line follows.
struct need_sums {
  double n = 0;
  double x = 0;
  double y = 0;
  double xy = 0;

  void add(double period, double units, double times = 1) {
    n += times;
    x += times * period;
    y += times * units;
    xy += times * period * units;
  }
  [[nodiscard]] double spread() const { return n * (n * n - 1) / 12; }
  [[nodiscard]] double covariation() const { return xy - x * y / n; }
  [[nodiscard]] double level_at_zero(double slope) const { return (y - slope * x) / n; }
};

/// The least-squares line through the last periods, or the line with one step if that fits much
/// better.
inline need_line need_line_of(std::span<const double> past, std::size_t lookback) {
  // The F statistic that a step must reach: its size is three standard errors.
  constexpr double least_evidence = 9;
  const std::span<const double> seen = past.last((std::min)(past.size(), lookback));
  const auto n = static_cast<double>(seen.size());
  const double newest = seen.back();
  need_sums all;
  double squares = 0;
  for (const double units : seen) {
    all.add(all.n + 1 - n, units - newest);
    squares += (units - newest) * (units - newest);
  }
  const double plain = n > 1 ? all.covariation() / all.spread() : 0;
  const double unexplained = squares - all.y * all.y / n - plain * all.covariation();

  double least = unexplained * (n - 3) / (n - 3 + least_evidence);
  double slope = plain;
  need_sums latest = all;
  need_sums before;
  need_sums after = all;
  for (const double units : seen.first(n > 3 ? seen.size() - 1 : 0)) {
    after.add(before.n + 1 - n, units - newest, -1);
    before.add(before.n + 1 - n, units - newest);
    const double covariation = before.covariation() + after.covariation();
    const double shared = covariation / (before.spread() + after.spread());
    const double left = squares - before.y * before.y / before.n - after.y * after.y / after.n -
                        shared * covariation;
    if (left >= least) continue;
    least = left;
    latest = after;
    slope = shared;
  }
  // A step that noise suggests must not make a trend steeper.
  if (slope * plain > 0 && slope / plain > 1) slope = plain;
  // Over a few periods a slope is mostly noise, which a long lead time would multiply.
  if (2 * seen.size() < lookback) slope = 0;
  return {newest + latest.level_at_zero(slope), slope};
}

}  // namespace plenum::detail::expansion
