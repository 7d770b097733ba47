#pragma once

// What a tier is promised, and what it gets. A tier is the jobs of one quality of service (QOS).

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/simulate/cluster_job.hpp"
#include "plenum/simulate/wait_correction.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// What one tier is promised. Times hold for a `share` of the tier's jobs. What is left out is not
/// promised.
struct tier_promise {
  std::optional<std::int32_t> qos{};  ///< The `cluster_job::qos` of its jobs. If not given, all.
  fraction share = 95_pct;
  std::optional<duration> start_within{};   ///< From the end of a job's hold, in each size class.
  std::optional<duration> finish_within{};  ///< From submission: a deadline.
  std::optional<std::int64_t> largest{};    ///< An allocation that can be had in `start_within`.
  std::optional<fraction> completion{};     ///< The jobs that neither fail nor are stranded.
  std::optional<duration> staging_within{};
  std::optional<duration> recovery_within{};  ///< For a stopped job: waits and lost work, per stop.
  std::optional<duration> maintenance_within{};  ///< The wait for nodes that are down or draining.
};

/// A term of a `tier_promise`.
enum class promise_term : std::uint8_t {
  stranded,  ///< Every job can run: part of any promise.
  start,
  finish,
  largest,
  completion,
  staging,
  recovery,
  maintenance
};

/// What a tier gets, at the promise's share. A stranded job's times are infinite.
struct tier_service {
  std::optional<std::int32_t> qos{};  ///< As in the promise.
  std::int64_t jobs = 0;
  std::int64_t stranded = 0;  ///< Any breaks the promise.
  wait_estimate start{};      ///< In the size class that waits longest.
  wait_estimate finish{};     ///< From submission to the last end.
  /// The largest job in the size classes that start in time, up to the first that does not. Only
  /// sizes that were asked for are seen.
  std::int64_t largest = 0;
  fraction completion = 100_pct;
  duration staging{};
  duration recovery{};
  duration maintenance{};
  std::vector<promise_term> broken{};  ///< Empty if the promise is kept.
};

namespace detail {

inline void check(const tier_promise& promise) {
  require_positive_share("tier_promise.share", promise.share);
  require_non_negative("tier_promise.start_within", promise.start_within);
  require_positive("tier_promise.finish_within", promise.finish_within);
  require_positive("tier_promise.largest", promise.largest);
  require_share("tier_promise.completion", promise.completion.value_or(0_pct));
  require_non_negative("tier_promise.staging_within", promise.staging_within);
  require_non_negative("tier_promise.recovery_within", promise.recovery_within);
  require_non_negative("tier_promise.maintenance_within", promise.maintenance_within);
}

inline bool covers(const tier_promise& promise, const cluster_job& job) {
  return job.qos == promise.qos.value_or(job.qos);
}

/// A promise to no job would be kept by any cluster, so it is refused.
inline void check_promises(std::span<const tier_promise> promises,
                           std::span<const cluster_job> jobs) {
  for (const tier_promise& promise : promises) {
    check(promise);
    require_positive("the number of jobs", jobs.size());
    require(std::ranges::any_of(jobs, [&](const cluster_job& job) { return covers(promise, job); }),
            "tier_promise.qos", promise.qos.value_or(0), "the qos of at least one job");
  }
}

}  // namespace detail

}  // namespace plenum
