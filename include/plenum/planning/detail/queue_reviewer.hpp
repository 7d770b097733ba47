#pragma once

// The queue as the log recorded it, and as a replay makes it on any size.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/planning/detail/schedulable.hpp"
#include "plenum/planning/detail/site_replay.hpp"
#include "plenum/planning/wait_review.hpp"
#include "plenum/telemetry/detail/attempt_meter.hpp"
#include "plenum/telemetry/detail/logged_requests.hpp"

namespace plenum::detail {

/// Reviews schedules of one log's jobs.
class queue_reviewer {
 public:
  queue_reviewer(const job_log& log, const logged_requests& requests, const site_losses& losses,
                 fraction share)
      : jobs_(requests.jobs), losses_(losses), share_(share) {
    duration held;
    duration failed;
    bool has_states = false;
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      const job_record& attempt = log.attempts[requests.attempts[i]];
      held += jobs_[i].size * jobs_[i].run_time;
      if (is_failure(attempt.state)) failed += jobs_[i].size * jobs_[i].run_time;
      has_states = has_states || attempt.state != job_state::unknown;
      if (!attempt.start || *attempt.start < jobs_[i].submit) continue;
      timed_jobs_.push_back(jobs_[i]);
      recorded_starts_.push_back(*attempt.start);
    }
    if (has_states) failed_ = fraction{failed / held};
  }

  /// The most units that the recorded schedule held at once, if any starts are recorded.
  [[nodiscard]] std::optional<std::int64_t> recorded_peak() const {
    if (timed_jobs_.empty()) return std::nullopt;
    return occupancy_of(timed_jobs_, recorded_starts_, 1).peak;
  }

  [[nodiscard]] std::optional<queue_review> recorded(std::int64_t installed) const {
    if (timed_jobs_.empty()) return std::nullopt;
    queue_review result = review(timed_jobs_, recorded_starts_, installed);
    if (timed_jobs_.size() < jobs_.size()) result.supply.reset();
    return result;
  }

  /// Nothing, if the cluster cannot run some job.
  [[nodiscard]] std::optional<queue_review> replayed(const site_replay& model,
                                                     std::int64_t installed) const {
    const auto starts = model.starts(schedulable_units(installed, losses_));
    if (!starts) return std::nullopt;
    return review(model.jobs(), *starts, installed, model.correction());
  }

 private:
  [[nodiscard]] queue_review review(std::span<const job_request> jobs,
                                    std::span<const duration> starts, std::int64_t installed,
                                    const wait_correction& correction = {}) const {
    const std::int64_t units = std::max<std::int64_t>(1, schedulable_units(installed, losses_));
    const occupancy use = occupancy_of(jobs, starts, units);
    queue_review result{installed, use.peak, waits_of(jobs, starts, share_, correction)};
    const supply_account account = account_of(installed, use, failed_, losses_);
    if (account.idle >= 0) result.supply = account;
    return result;
  }

  std::span<const job_request> jobs_;
  site_losses losses_;
  fraction share_;
  std::optional<fraction> failed_;
  std::vector<job_request> timed_jobs_;  ///< Those whose start the log records.
  std::vector<duration> recorded_starts_;
};

}  // namespace plenum::detail
