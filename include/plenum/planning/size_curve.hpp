#pragma once

#include <cstdint>
#include <vector>

#include "plenum/simulate/wait_correction.hpp"

namespace plenum {

/// The log's jobs on one installed size.
struct size_point {
  std::int64_t units = 0;
  fraction utilization{};  ///< Of those, from the first submission to the last end.
  wait_estimate mean{};
  wait_estimate tail{};  ///< At the target's percentile, in the size class where it is longest.
  bool keeps_promise = false;  ///< Whether that is within the target.
};

/// Waits against size and utilization, with the cluster run as it is today.
struct size_curve {
  std::vector<size_point> points{};  ///< About eight, smallest first.
  bool calibrated = false;           ///< If not, real waits may be several times as long.
};

}  // namespace plenum
