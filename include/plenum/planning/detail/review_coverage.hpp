#pragma once

// How much of a cluster's life and work the jobs of a replay stand for.

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "plenum/planning/usage_review.hpp"
#include "plenum/telemetry/detail/logged_requests.hpp"

namespace plenum::detail {

struct activity {
  duration active;
  duration gaps;
};

/// Of times in seconds: their sort is the one that every list of doubles shares.
inline activity activity_of(std::vector<double> times) {
  std::ranges::sort(times);
  activity sum;
  for (std::size_t i = 1; i < times.size(); ++i) {
    const duration step{times[i] - times[i - 1]};
    (step > 1_week ? sum.gaps : sum.active) += step;
  }
  return sum;
}

inline void add_core_use(log_coverage& coverage, const job_log& log,
                         const logged_requests& requests) {
  core_time replayed;
  gpu_time gpus;
  for (std::size_t i = 0; i < requests.jobs.size(); ++i) {
    const job_record& attempt = log.attempts[requests.attempts[i]];
    if (!attempt.cores) continue;
    replayed += *attempt.cores * requests.jobs[i].run_time;
    gpus += *attempt.gpus * requests.jobs[i].run_time;
  }
  if (replayed > 0_core_h) coverage.cores_per_gpu = replayed / (gpus / 1_gpu);

  core_time all;
  core_time without;
  for (const job_record& attempt : log.attempts) {
    if (!attempt.started || !attempt.cores || !attempt.run_time) continue;
    all += *attempt.cores * *attempt.run_time;
    if (*attempt.gpus == 0_gpu) without += *attempt.cores * *attempt.run_time;
  }
  if (all > 0_core_h) coverage.cores_without_gpus = fraction{without / all};
}

inline log_coverage coverage_of(const job_log& log, const logged_requests& requests) {
  std::vector<double> arrivals;
  std::vector<double> ends;
  for (std::size_t i = 0; i < requests.jobs.size(); ++i) {
    const job_request& job = requests.jobs[i];
    arrivals.push_back(job.submit.base);
    const duration start = log.attempts[requests.attempts[i]].start.value_or(job.submit);
    ends.push_back((start + job.run_time).base);
  }
  const activity arriving = activity_of(std::move(arrivals));
  log_coverage coverage{(std::min)(arriving.active, activity_of(std::move(ends)).active),
                        arriving.gaps};
  if (requests.unit == scarce_unit::gpus) add_core_use(coverage, log, requests);
  return coverage;
}

}  // namespace plenum::detail
