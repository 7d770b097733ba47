#pragma once

#include "plenum/hardware/accelerator.hpp"
#include "plenum/math/rounding.hpp"

namespace plenum {

/// What a job's run time is bound by. The rest (input, the host, the network) gets no faster.
struct run_time_shares {
  fraction arithmetic{};  ///< Shrinks with the peak rate in `format`.
  fraction memory{};      ///< Shrinks with the memory's bandwidth.
  precision format = precision::bf16;
};

/// A speed for `at_speed` where none was measured: Amdahl's law over peak arithmetic and memory
/// bandwidth. Peaks have grown faster than achieved rates, so it tends to flatter the newer part.
[[nodiscard]] constexpr double speed_ratio_of(const run_time_shares& work, const accelerator& from,
                                              const accelerator& to) {
  detail::require_share("run_time_shares.arithmetic", work.arithmetic);
  detail::require_share("run_time_shares.memory", work.memory);
  const double bound = work.arithmetic + work.memory;
  detail::require(bound <= 1 + detail::rounding_tolerance, "the sum of run_time_shares",
                  fraction{bound}, "at most 100 %");
  const auto time_of = [](const char* field, double share, const auto& before, const auto& after) {
    if (share == 0) return 0.0;
    detail::require_positive(field, before);
    detail::require_positive(field, after);
    return share * (detail::require_known(field, before) / detail::require_known(field, after));
  };
  return 1 / (1 - bound +
              time_of("accelerator.peak", work.arithmetic, from.peak[work.format],
                      to.peak[work.format]) +
              time_of("accelerator.memory_bandwidth", work.memory, from.memory_bandwidth,
                      to.memory_bandwidth));
}

}  // namespace plenum
