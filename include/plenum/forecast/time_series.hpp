#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plenum/units/quantities.hpp"

namespace plenum {

/// One observation. Its value is in the series' own unit, whatever that is.
struct series_point {
  duration time{};
  std::optional<double> value{};  ///< Unknown where the source has a blank, which is not zero.
};

/// The values of one thing over time.
struct time_series {
  std::string name{};
  std::vector<series_point> points{};  ///< In order of time, each time once. There may be gaps.
  /// The Unix time at which the points' clock reads zero. Unknown if they have no dates.
  std::optional<duration> clock_start{};
};

}  // namespace plenum
