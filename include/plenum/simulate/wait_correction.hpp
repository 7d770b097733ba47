#pragma once

#include <algorithm>

#include "plenum/math/estimate_range.hpp"
#include "plenum/units/detail/check.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// A predicted wait with its 80 % interval. An uncalibrated one has no width.
using wait_estimate = estimate_range<duration>;

/// Turns a simulated wait into the one to expect at a site. The default changes nothing.
struct wait_correction {
  double stretch = 1;  ///< Multiplies the simulated wait.
  duration delay{};    ///< Added after stretching. No capacity removes it.
  double error = 1;    ///< The factor, either way, that holds about 80 % of predictions.

  /// The wait to expect for a simulated one.
  [[nodiscard]] constexpr wait_estimate operator()(duration simulated) const {
    const duration expected = stretch * simulated + delay;
    return {.low = expected / error, .expected = expected, .high = expected * error};
  }
};

namespace detail {

constexpr void check(const wait_correction& correction) {
  require_positive("wait_correction.stretch", correction.stretch);
  require_non_negative("wait_correction.delay", correction.delay);
  require(correction.error >= 1 && correction.error < infinity, "wait_correction.error",
          correction.error, "1 or more");
}

/// Published logs need a stretch of 1.4 to 4.4. One far beyond that is a ratio to almost nothing:
/// such waits do not come from the queue, so the rest is a delay.
inline constexpr double most_stretch = 6;

/// The correction that turns one mean wait into another.
constexpr wait_correction correction_between(duration simulated, duration recorded) {
  if (simulated.base <= 0) return {.delay = recorded};
  const double stretch = std::clamp<double>(recorded / simulated, 1 / most_stretch, most_stretch);
  return {stretch, stretch < most_stretch ? duration{}
                                          : (std::max)(duration{}, recorded - stretch * simulated)};
}

}  // namespace detail
}  // namespace plenum
