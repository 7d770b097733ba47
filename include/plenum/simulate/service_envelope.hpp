#pragma once

// What each tier is promised, and what a simulation gives it.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "plenum/simulate/queue_model.hpp"

namespace plenum {

/// Times hold for a `share` of the tier's jobs. What is left out is not promised.
struct tier_promise {
  std::optional<std::int32_t> tier{};  ///< If not given, all the jobs.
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
  stranded,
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
  std::optional<std::int32_t> tier{};
  std::int64_t jobs = 0;
  std::int64_t stranded = 0;  ///< Any breaks the promise.
  wait_estimate start{};      ///< In the size class that waits longest.
  wait_estimate finish{};
  /// The largest job in the size classes that start in time, up to the first that does not. Only
  /// sizes that were asked for are seen.
  std::int64_t largest = 0;
  fraction completion = 100_pct;
  duration staging{};
  duration recovery{};
  duration maintenance{};
  std::vector<promise_term> broken{};
};

/// One simulation, set against every promise.
struct service_envelope {
  std::vector<tier_service> tiers{};  ///< In the order of the promises.
  wait_estimate mean_wait{};
  occupancy use{};

  /// Whether no term of any promise is broken, by the likely figures.
  [[nodiscard]] bool kept() const {
    return std::ranges::all_of(tiers, [](const tier_service& t) { return t.broken.empty(); });
  }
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

/// Seconds, some of which may be infinite.
struct time_sample {
  std::vector<double> values;

  void add(duration time) { values.push_back(time.base); }
  duration at(fraction share) {
    const double value = values.empty() ? 0 : percentile(values, share);
    return duration{std::isnan(value) ? infinity : value};
  }
};

/// Gathers the times of one tier's jobs.
class tier_meter {
 public:
  explicit tier_meter(const wait_correction& correction) : correction_(correction) {}

  void add(const cluster_job& job, const job_outcome& outcome, const wait_causes& causes) {
    const duration queued = outcome.start - (job.submit + job.hold);
    size_class& sizes = classes_[job.size > 0 ? size_class_of(job.size) : 0];
    sizes.starts.add(queued);
    sizes.largest = (std::max)(sizes.largest, job.size);
    ++service_.jobs;
    const bool stranded = outcome.fate == job_fate::stranded;
    const bool finished = !stranded && outcome.fate != job_fate::failed;
    service_.stranded += stranded ? 1 : 0;
    finished_ += finished ? 1 : 0;
    const duration rest = finished ? outcome.end - job.submit - queued : duration{infinity};
    const wait_estimate wait = correction_(queued);
    finishes_.add(rest + wait.likely);
    early_finishes_.add(rest + wait.low);
    late_finishes_.add(rest + wait.high);
    if (stranded) return;
    stagings_.add(causes.staging / outcome.attempts);
    closures_.add(causes.unavailable);
    if (outcome.attempts == 1) return;
    const duration first_wait = job.hold + queued + causes.staging / outcome.attempts;
    recoveries_.add((outcome.waited - first_wait + outcome.lost) / (outcome.attempts - 1));
  }

  tier_service against(const tier_promise& promise) {
    const fraction share = promise.share;
    service_.tier = promise.tier;
    bool in_time = true;
    for (auto& entry : classes_) {
      const wait_estimate start = correction_(entry.second.starts.at(share));
      if (start.likely > service_.start.likely) service_.start = start;
      in_time = in_time && start.likely.base < infinity &&
                start.likely <= promise.start_within.value_or(start.likely);
      if (in_time) service_.largest = entry.second.largest;
    }
    service_.finish = {finishes_.at(share), early_finishes_.at(share), late_finishes_.at(share)};
    if (service_.jobs > 0)
      service_.completion = fraction{finished_ / static_cast<double>(service_.jobs)};
    service_.staging = stagings_.at(share);
    service_.recovery = recoveries_.at(share);
    service_.maintenance = closures_.at(share);
    judge(promise);
    return service_;
  }

 private:
  struct size_class {
    time_sample starts;
    std::int64_t largest = 0;
  };

  void judge(const tier_promise& promise) {
    const auto term = [this](promise_term name, bool broken) {
      if (broken) service_.broken.push_back(name);
    };
    const auto over = [](duration time, std::optional<duration> most) {
      return most && time > *most;
    };
    term(promise_term::stranded, service_.stranded > 0);
    term(promise_term::start, over(service_.start.likely, promise.start_within));
    term(promise_term::finish, over(service_.finish.likely, promise.finish_within));
    term(promise_term::largest, service_.largest < promise.largest.value_or(0));
    term(promise_term::completion, service_.completion < promise.completion.value_or(0_pct));
    term(promise_term::staging, over(service_.staging, promise.staging_within));
    term(promise_term::recovery, over(service_.recovery, promise.recovery_within));
    term(promise_term::maintenance, over(service_.maintenance, promise.maintenance_within));
  }

  wait_correction correction_;
  tier_service service_;
  std::map<std::size_t, size_class> classes_;
  time_sample finishes_, early_finishes_, late_finishes_, stagings_, recoveries_, closures_;
  double finished_ = 0;
};

}  // namespace detail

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
