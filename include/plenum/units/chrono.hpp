#pragma once

// The bridge to std::chrono. A chrono month or year is the Gregorian mean and keeps that length.

#include <chrono>

#include "plenum/units/quantities.hpp"

namespace plenum {

/// Any `std::chrono::duration`, by way of seconds in a double.
template <class Rep, class Period>
[[nodiscard]] constexpr duration from_chrono(std::chrono::duration<Rep, Period> time) {
  return duration{std::chrono::duration<double>(time).count()};
}

/// Exact. Use `std::chrono::round`, `floor` or `ceil` to get whole ticks.
[[nodiscard]] constexpr std::chrono::duration<double> to_chrono(duration time) {
  return std::chrono::duration<double>(time.base);
}

}  // namespace plenum
