#pragma once

// Which pool a review sizes, and how large it is today.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

#include "plenum/planning/detail/assumption_log.hpp"
#include "plenum/planning/detail/in_words.hpp"
#include "plenum/planning/detail/logged_pool.hpp"
#include "plenum/planning/site.hpp"
#include "plenum/telemetry/load_profile.hpp"

namespace plenum::detail {

/// The site's type; else that of its node, if the log has it; else the one held longest.
inline logged_pool reviewed_pool(const job_log& log, const site& place) {
  const std::optional<scarce_unit> unit = place.unit ? place.unit : place.measures.unit;
  if (place.gpu_type || !place.node || (unit ? *unit : scarce_unit_of(log)) != scarce_unit::gpus)
    return {log, place.gpu_type, unit};
  const std::string model = gpu_model_of(place.node->gpu.name);
  for (const scaled_gpu_type& each : held_gpu_types(log)) {
    if (!model.empty() && gpu_model_of(each.type) == model) return {log, each.type, unit};
  }
  return {log, std::nullopt, unit};
}

/// The most GPUs that jobs held at once outside the pool.
inline std::int64_t peak_outside(const job_log& log, const logged_pool& pool) {
  const std::optional<log_period> period = attempt_meter(log, {}).period();
  if (!period) return 0;
  duration_curve_builder curve(*period);
  for (const job_record& attempt : log.attempts) {
    if (attempt.start && attempt.run_time && attempt.gpus && pool.size(log, attempt) == 0)
      curve.add(*attempt.start, *attempt.start + *attempt.run_time, (*attempt.gpus).base);
  }
  return ceil_count(curve.result().front().allocated);
}

/// The site with the pool's own size. Unless it names a type, its `units` are of all types.
inline site with_pool_size(site place, const job_log& log, const std::optional<inventory>& nodes,
                           const logged_pool& pool, assumption_log& notes) {
  if (!place.units || pool.alone() || place.gpu_type) return place;
  const std::optional<std::int64_t> own = pool.installed(nodes);
  std::int64_t others = own ? -*own : peak_outside(log, pool);
  if (own && nodes) {
    for (const gpu_group& group : totals_of(*nodes).gpus.value_or(std::vector<gpu_group>{}))
      others += group.count;
  }
  notes.assume("GPUs of other types", fmt::format("{} of your {}", others, *place.units),
               own ? "as in the inventory" : "the most that jobs held at once");
  require(*place.units > others, "units", *place.units,
          "more than the GPUs of other types, unless the GPU type that it counts is named");
  place.units = *place.units - others;
  return place;
}

/// The pool's jobs that started in the period, as the totals' waits are; or with no start, that
/// arrived in it.
inline logged_requests reviewed_requests(const job_log& log, const logged_pool& pool,
                                         const log_period& period) {
  logged_requests all =
      requests_of(log, {pool.unit(), pool.alone() ? std::nullopt : std::optional(pool.type())});
  std::size_t kept = 0;
  for (std::size_t i = 0; i < all.jobs.size(); ++i) {
    const duration time = log.attempts[all.attempts[i]].start.value_or(all.jobs[i].submit);
    if (time < period.from || time >= period.to) continue;
    all.jobs[kept] = all.jobs[i];
    all.attempts[kept++] = all.attempts[i];
  }
  all.jobs.resize(kept);
  all.attempts.resize(kept);
  return all;
}

}  // namespace plenum::detail
