#pragma once

#include <cstddef>
#include <vector>

#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/logged_jobs.hpp"

namespace plenum {

/// Jobs and when they really started, as `wait_calibration_of`, `rules_fit_of`, `site_effects_of`,
/// `waits_of` and `occupancy_of` take them.
struct job_history {
  std::vector<cluster_job> jobs{};  ///< In order of submission.
  std::vector<duration> starts{};   ///< One for each job.
};

/// The jobs whose start is known. The others held units too, so a history that lacks many of the
/// jobs shows idle units where there were none.
[[nodiscard]] inline job_history job_history_of(const logged_jobs& logged) {
  detail::require(logged.starts.size() == logged.jobs.size(), "the number of starts",
                  logged.starts.size(), "that of the jobs");
  std::vector<std::size_t> timed;
  for (std::size_t i = 0; i < logged.jobs.size(); ++i) {
    if (logged.starts[i]) timed.push_back(i);
  }
  detail::sort_by(timed, [&](std::size_t i) { return logged.jobs[i].submit.base; });
  job_history history;
  history.jobs.reserve(timed.size());
  history.starts.reserve(timed.size());
  for (const std::size_t i : timed) {
    history.jobs.push_back(logged.jobs[i]);
    history.starts.push_back(logged.starts[i].value_or(duration{}));
  }
  return history;
}

}  // namespace plenum
