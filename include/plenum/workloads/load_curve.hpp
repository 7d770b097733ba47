#pragma once

// What one replica of any service can take, read from its load test.

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>

#include "plenum/capacity/bounded_list.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// One step of a load test of one replica.
struct load_point {
  request_rate rate = detail::required<request_rate>;
  duration latency = detail::required<duration>;  ///< At the percentile that is promised.
};

/// A load test's steps, held in place. They may be given in any order.
class load_curve {
 public:
  static constexpr std::size_t max_size = 64;  ///< In steps.

  constexpr load_curve() = default;
  /// More than `max_size` steps are an `input_error`.
  constexpr load_curve(std::initializer_list<load_point> points)
      : load_curve(std::span<const load_point>{points.begin(), points.size()}) {}

  constexpr explicit load_curve(std::span<const load_point> points) {
    detail::require(points.size() <= max_size, "the number of steps in a load test", points.size(),
                    "at most 64");
    for (const load_point& point : points) {
      detail::require_positive("a load test's rate", point.rate);
      detail::require_positive("a load test's latency", point.latency);
      detail::insert_sorted(points_, point, [](const load_point& a, const load_point& b) {
        return a.rate == b.rate ? a.latency > b.latency : a.rate < b.rate;
      });
    }
  }

  /// By rising rate; the slowest first, where a rate was repeated.
  [[nodiscard]] constexpr std::span<const load_point> points() const {
    return {points_.begin(), points_.size()};
  }

 private:
  bounded_list<load_point, max_size> points_;
};

/// Where a promise lies on a load curve.
enum class curve_position : unsigned char {
  inside,       ///< Between two steps.
  never_broke,  ///< Every step kept it; the highest rate is used, and a replica may take more.
  never_held    ///< The lightest step broke it; that rate is used.
};

/// The most that one replica takes within a latency.
struct load_limit {
  request_rate rate{};
  request_rate last_held{};     ///< The step below, if there is one; else `rate`.
  request_rate first_broken{};  ///< The step above, likewise.
  curve_position position = curve_position::inside;
};

/// The rate at which latency first passes the target; it never extrapolates. Latency curves upward
/// with load, so the straight line between two steps errs on the safe side.
[[nodiscard]] constexpr load_limit load_limit_of(const load_curve& curve, duration latency) {
  detail::require_positive("the promised latency", latency);
  const std::span<const load_point> points = curve.points();
  if (points.empty()) detail::fail("the load test has no steps; it must have at least one");
  std::optional<load_point> held;
  for (const load_point& point : points) {
    if (held && held->rate == point.rate) continue;
    if (point.latency <= latency) {
      held = point;
      continue;
    }
    if (!held) return {point.rate, point.rate, point.rate, curve_position::never_held};
    const double along = (latency - held->latency) / (point.latency - held->latency);
    return {(std::min)(point.rate, held->rate + along * (point.rate - held->rate)), held->rate,
            point.rate};
  }
  const request_rate highest = points.back().rate;
  return {highest, highest, highest, curve_position::never_broke};
}

}  // namespace plenum
