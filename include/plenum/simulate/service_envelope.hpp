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
struct service_envelope {
  std::vector<tier_service> tiers{};  ///< In the order of the promises.
  wait_estimate mean_wait{};          ///< Over the jobs of all tiers.
  occupancy use{};

  /// Whether no term of any promise is broken, by the likely figures.
  [[nodiscard]] bool kept() const {
    return std::ranges::all_of(tiers, [](const tier_service& t) { return t.broken.empty(); });
  }
};

/// Simulates the jobs once, and judges each promise.
[[nodiscard]] inline service_envelope service_envelope_of(
    std::span<const cluster_job> jobs, const queue_model& model,
    const std::vector<tier_promise>& promises) {
  detail::check(model.correction);
  for (const tier_promise& promise : promises) detail::check(promise);
  const job_schedule schedule = schedule_of(jobs, model.cluster, model.policy, {.causes = true});
  service_envelope result{.mean_wait = model.correction(schedule.mean_wait()), .use = schedule.use};
  for (const tier_promise& promise : promises) {
    detail::tier_meter meter(model.correction);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (jobs[i].tier == promise.tier.value_or(jobs[i].tier))
        meter.add(jobs[i], schedule.jobs[i], schedule.causes[i]);
    }
    result.tiers.push_back(meter.against(promise));
  }
  return result;
}

}  // namespace plenum
