#pragma once

// A pool's jobs as they were recorded, on a clock that reads zero today.

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "plenum/math/statistics.hpp"
#include "plenum/planning/detail/logged_pool.hpp"
#include "plenum/simulate/detail/sort_by.hpp"

namespace plenum::detail {

struct timed_job {
  const job_record* attempt;
  duration arrival;
  std::optional<duration> wait;  ///< So far, if it has not started.
  duration run;
  std::int64_t size;

  [[nodiscard]] duration start() const { return arrival + wait.value_or(0_s); }
  [[nodiscard]] duration end() const { return start() + run; }
  [[nodiscard]] duration work() const { return size * run; }
};

/// The last time at which the log shows anything happen.
inline std::optional<duration> end_of_log(const job_log& log) {
  std::optional<duration> last;
  for (const job_record& attempt : log.attempts) {
    if (attempt.submit) last = (std::max)(last, std::optional(*attempt.submit));
    if (!attempt.started || !attempt.run_time) continue;
    const recorded<duration> start = attempt.start ? attempt.start : attempt.submit;
    if (start) last = (std::max)(last, std::optional(*start + *attempt.run_time));
  }
  return last;
}

/// In order of arrival. A job that is held is not yet waiting, and is left out.
inline std::vector<timed_job> timed_jobs_of(const job_log& log, const logged_pool& pool,
                                            duration today) {
  const duration end = end_of_log(log).value_or(today);
  const bool shows_holds = std::ranges::any_of(
      log.attempts, [](const job_record& attempt) { return attempt.eligible.has_value(); });
  std::vector<timed_job> jobs;
  for (const job_record& attempt : log.attempts) {
    const recorded<duration> arrival = attempt.eligible ? attempt.eligible : attempt.submit;
    const std::int64_t size = ceil_count(pool.size(log, attempt));
    if (!arrival || size == 0 || *arrival > end) continue;
    timed_job job{&attempt, *arrival - today, std::nullopt, 0_s, size};
    if (attempt.started && *attempt.run_time > 0_s) {
      job.run = *attempt.run_time;
      if (*attempt.start >= *arrival) job.wait = *attempt.start - *arrival;
    } else if (attempt.state == job_state::pending && (attempt.eligible || !shows_holds)) {
      job.wait = end - *arrival;
    } else {
      continue;
    }
    jobs.push_back(job);
  }
  sort_by(jobs, [](const timed_job& each) { return each.arrival.base; });
  return jobs;
}

/// Those that arrived after `from`, up to and at `to`.
inline std::span<const timed_job> arrivals_in(std::span<const timed_job> jobs, duration from,
                                              duration to) {
  return {std::ranges::upper_bound(jobs, from, {}, &timed_job::arrival),
          std::ranges::upper_bound(jobs, to, {}, &timed_job::arrival)};
}

struct timed_tally {
  std::int64_t jobs = 0;
  duration work{};
  std::vector<double> waits{};

  void add(const timed_job& job) {
    ++jobs;
    work += job.work();
    if (job.wait) waits.push_back(job.wait->base);
  }

  [[nodiscard]] std::optional<duration> tail(fraction share) {
    if (waits.empty()) return std::nullopt;
    return duration{percentile(waits, share)};
  }
};

}  // namespace plenum::detail
