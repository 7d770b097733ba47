#pragma once

#include <algorithm>
#include <span>

#include "plenum/workloads/training_estimate.hpp"

namespace plenum {

/// A run of your own.
struct training_measurement {
  training_job job{};
  plenum::platform platform{};
  parallel_layout layout{};
  token_rate per_gpu = detail::required<token_rate>;  ///< The throughput that it reached.
};

namespace detail {

/// Slows all work by exp(common), and transfers by exp(network) more.
constexpr training_constants slowed(training_constants constants, double common, double network) {
  constants.compute_factor *= exp(common);
  constants.communication_factor *= exp(common + network);
  return constants;
}

constexpr double log_error(const training_measurement& run, const training_constants& constants) {
  return log(estimate_of(run.job, run.platform, run.layout, constants).per_gpu.expected /
             run.per_gpu);
}

}  // namespace detail

/// The constants for your software stack. One run scales computation and communication alike. More
/// runs tell them apart, as far as they differ in how much they communicate.
[[nodiscard]] constexpr training_constants recalibrated(std::span<const training_measurement> runs,
                                                        const training_constants& start = {}) {
  detail::require_positive("the number of measurements", runs.size());
  for (const training_measurement& run : runs) {
    detail::require_positive("training_measurement.per_gpu", run.per_gpu);
    const double error = detail::log_error(run, start);
    detail::require(detail::abs(error) < detail::log(10), "training_measurement.per_gpu",
                    run.per_gpu, "within a factor of 10 of the estimate; is it for one GPU?");
  }
  // Gauss-Newton on the log errors, with a prior: runs scatter by 4 %, and networks by 50 %.
  constexpr double ridge = detail::square(0.04 / 0.5);
  constexpr double nudge = 1e-4;
  double common = 0;
  double network = 0;
  for (int iteration = 0; iteration < 12; ++iteration) {
    double aa = 1e-9;  // Keeps the system regular if storage sets every run's pace.
    double ab = 0;
    double bb = ridge;
    double ae = 0;
    double be = ridge * network;
    for (const training_measurement& run : runs) {
      const auto error = [&](double more_common, double more_network) {
        return detail::log_error(
            run, detail::slowed(start, common + more_common, network + more_network));
      };
      const double e = error(0, 0);
      const double a = (error(nudge, 0) - e) / nudge;
      const double b = (error(0, nudge) - e) / nudge;
      aa += a * a;
      ab += a * b;
      bb += b * b;
      ae += a * e;
      be += b * e;
    }
    const double determinant = aa * bb - ab * ab;
    common -= std::clamp((bb * ae - ab * be) / determinant, -0.5, 0.5);
    network -= std::clamp((aa * be - ab * ae) / determinant, -0.5, 0.5);
  }
  return detail::slowed(start, common, network);
}

/// The same from one run, which the result then reproduces.
[[nodiscard]] constexpr training_constants recalibrated(const training_measurement& run,
                                                        const training_constants& start = {}) {
  return recalibrated(std::span{&run, 1}, start);
}

}  // namespace plenum
