#pragma once

// Root finding, and searches for the point at which a condition starts or stops holding.

#include <algorithm>
#include <cstdint>

#include "plenum/math/detail/elementary.hpp"

namespace plenum::detail {

/// The root of a continuous function whose sign differs at `low` and `high`, to a relative
/// `tolerance`. False position with the Illinois step (Dowell and Jarratt, 1971); every fourth step
/// bisects, which bounds the worst case. Without a change of sign, the end nearer to zero.
template <class Function>
constexpr double find_root(Function f, double low, double high, double tolerance = 1e-13) {
  double at_low = f(low);
  double at_high = f(high);
  if (at_low == 0 || at_high == 0 || (at_low < 0) == (at_high < 0)) {
    return abs(at_low) <= abs(at_high) ? low : high;
  }
  int last_moved = 0;
  for (int step = 1; step < 400 && high - low > tolerance * (std::max)(abs(low), abs(high));
       ++step) {
    double x = low + (high - low) * (at_low / (at_low - at_high));
    if (step % 4 == 0 || !(x > low && x < high)) x = low + (high - low) / 2;
    const double at_x = f(x);
    if (at_x == 0) return x;
    const int moved = (at_x < 0) == (at_low < 0) ? -1 : 1;
    (moved < 0 ? low : high) = x;
    (moved < 0 ? at_low : at_high) = at_x;
    if (moved == last_moved) (moved < 0 ? at_high : at_low) /= 2;
    last_moved = moved;
  }
  return low + (high - low) / 2;
}

/// The largest value, to a relative `tolerance`, of which a condition holds that holds at `low` and
/// stops holding once. It is never past the boundary, so it is safe to promise.
template <class Condition>
constexpr double largest_where(Condition holds, double low, double high, double tolerance = 1e-12) {
  if (holds(high)) return high;
  for (int step = 0; step < 200 && high - low > tolerance * abs(high); ++step) {
    const double middle = low + (high - low) / 2;
    (holds(middle) ? low : high) = middle;
  }
  return low;
}

/// The last count of which a condition holds, between one where it does and a larger one where it
/// does not. Neither of those is tried.
template <class Condition>
constexpr std::int64_t last_count_where(Condition holds, std::int64_t good, std::int64_t bad) {
  while (bad - good > 1) {
    const std::int64_t middle = good + (bad - good) / 2;
    (holds(middle) ? good : bad) = middle;
  }
  return good;
}

/// The least count from `first` of which a condition holds that goes on holding above it.
template <class Condition>
constexpr std::int64_t least_count_where(Condition holds, std::int64_t first) {
  std::int64_t fails = first - 1;
  std::int64_t enough = first;
  for (std::int64_t stride = 1; !holds(enough); stride *= 2) {
    require(enough < std::int64_t{1} << 60, "a count", enough, "below 1e18");
    fails = enough;
    enough += stride;
  }
  return last_count_where([&](std::int64_t count) { return !holds(count); }, fails, enough) + 1;
}

}  // namespace plenum::detail
