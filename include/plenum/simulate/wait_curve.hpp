#pragma once

// Waits against utilization, and so the utilization that a promise allows.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/simulate/future_jobs.hpp"
#include "plenum/simulate/service_outcome.hpp"

namespace plenum {

/// The loads to try.
struct load_sweep {
  std::vector<double> growth{0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.35, 1.5};
  resampling workload{};  ///< Its factors are multiplied by each growth.
  std::int64_t threads = 1;
};

/// The service at one load.
struct wait_point {
  double growth = 1;  ///< The load, over the log's.
  service_outcome service{};
};

/// The service at each load, lightest first.
struct wait_curve {
  std::vector<wait_point> points{};
  /// The utilization at the last load before the first that breaks a promise: a workload's
  /// `ceiling`. Absent if the lightest does. If none does, the true ceiling is higher.
  std::optional<fraction> ceiling{};
};

/// Resamples the jobs at each load, with the same draws, and runs them on the same cluster.
[[nodiscard]] inline wait_curve wait_curve_of(std::span<const cluster_job> jobs,
                                              const queue_model& model,
                                              const std::vector<tier_promise>& promises,
                                              const load_sweep& sweep = {}) {
  detail::check_promises(promises, jobs);
  wait_curve curve;
  for (const double growth : sweep.growth) {
    detail::require_positive("load_sweep.growth", growth);
    curve.points.push_back({growth});
  }
  detail::sort_by(curve.points, [](const wait_point& point) { return point.growth; });
  detail::in_parallel(curve.points.size(), sweep.threads, [&](std::size_t i) {
    wait_point& point = curve.points[i];
    resampling how = sweep.workload;
    how.growth.others *= point.growth;
    for (auto& each : how.growth.named) each.second *= point.growth;
    point.service = detail::service_on(resampled(jobs, how), model, promises);
  });
  for (const wait_point& point : curve.points) {
    if (!point.service.keeps_promise()) break;
    curve.ceiling = point.service.use.utilization();
  }
  return curve;
}

}  // namespace plenum
