#pragma once

// Whether a simulation keeps what each tier is promised.

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "plenum/simulate/detail/tier_meter.hpp"
#include "plenum/simulate/queue_model.hpp"
#include "plenum/simulate/tier_promise.hpp"

namespace plenum {

/// One simulation, set against every promise.
struct service_outcome {
  std::vector<tier_service> tiers{};  ///< In the order of the promises.
  wait_estimate mean_wait{};          ///< Over the jobs of all tiers.
  occupancy use{};

  /// Whether no term of any promise is broken, by the expected figures.
  [[nodiscard]] bool keeps_promise() const {
    return std::ranges::all_of(tiers, [](const tier_service& t) { return t.broken.empty(); });
  }
};

namespace detail {

/// For promises already checked. A resampled workload may lack a tier, which then breaks nothing.
inline service_outcome service_on(std::span<const cluster_job> jobs, const queue_model& model,
                                  const std::vector<tier_promise>& promises) {
  check(model.correction);
  const job_schedule schedule = schedule_of(jobs, model.cluster, model.policy, {.causes = true});
  service_outcome result{.mean_wait = model.correction(schedule.mean_wait()), .use = schedule.use};
  for (const tier_promise& promise : promises) {
    tier_meter meter(model.correction);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (covers(promise, jobs[i])) meter.add(jobs[i], schedule.jobs[i], schedule.causes[i]);
    }
    result.tiers.push_back(meter.against(promise));
  }
  return result;
}

}  // namespace detail

/// Simulates the jobs once, and judges each promise. One that covers no job is an error.
[[nodiscard]] inline service_outcome service_outcome_of(std::span<const cluster_job> jobs,
                                                        const queue_model& model,
                                                        const std::vector<tier_promise>& promises) {
  detail::check_promises(promises, jobs);
  return detail::service_on(jobs, model, promises);
}

}  // namespace plenum
