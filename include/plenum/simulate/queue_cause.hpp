#pragma once

// What a diagnosis looks for, and what it takes beside the jobs and their model.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "plenum/simulate/scheduling_policy.hpp"

namespace plenum {

/// What may be behind a queue, and the remedy that is tried for it. Later releases may add causes,
/// by taking them out of `unexplained`.
enum class queue_cause : std::uint8_t {
  shortage,     ///< More capacity.
  placement,    ///< Any free units will do: the cure for fragmentation.
  data_path,    ///< No time spent staging.
  policy,       ///< The best of EASY backfilling without quotas and the policies given.
  time_limits,  ///< Every job asks for just the time that it needs.
  failures,     ///< No node fails, and wasted jobs are not run.
  unexplained,  ///< Only the waits that the simulation reproduces are left.
};

/// What a log knows of a job that a model does not.
struct job_evidence {
  std::optional<duration> wait{};  ///< As recorded.
  fraction staging{};              ///< The share of its run time that it waited for data.
  /// `policy` or `data_path`, if the scheduler gave that as the reason. It is credited with what
  /// the simulation lacks of this job's wait.
  std::optional<queue_cause> reason{};
  bool wasted = false;  ///< It would not be run, were there no failures.
};

/// What to try, and what is known.
struct diagnosis_options {
  fraction more_capacity = 25_pct;            ///< Rounded up to whole nodes in each group.
  std::vector<scheduling_policy> policies{};  ///< More remedies for `queue_cause::policy`.
  /// Empty, or one for each job. If all have a wait, those replace the stretch and delay of the
  /// model's correction.
  std::vector<job_evidence> evidence{};
  std::int64_t threads = 1;
};

namespace detail {

inline void check(const diagnosis_options& options, std::size_t jobs) {
  require(options.more_capacity > 0 && options.more_capacity <= 1,
          "diagnosis_options.more_capacity", options.more_capacity, "above 0 and at most 100 %");
  require(options.evidence.empty() || options.evidence.size() == jobs,
          "the length of diagnosis_options.evidence", options.evidence.size(),
          "0, or the number of jobs");
  for (const job_evidence& job : options.evidence) {
    require_non_negative("job_evidence.wait", job.wait);
    require(job.staging >= 0 && job.staging < 1, "job_evidence.staging", job.staging,
            "from 0 to under 100 %");
    if (job.reason && job.reason != queue_cause::policy && job.reason != queue_cause::data_path)
      fail("job_evidence.reason must be policy or data_path");
  }
}

}  // namespace detail
}  // namespace plenum
