#pragma once

// What two records with one id are to each other. `earlier` was submitted no later than `later`.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "plenum/telemetry/job_log.hpp"

namespace plenum::detail {

enum class repetition : std::uint8_t {
  none,
  copy,        ///< The same attempt, perhaps seen at another time.
  other_zone,  ///< The same attempt, exported in another time zone.
  piece,       ///< Parts of one attempt, which "sacct -T" cut at the edges of two periods.
};

/// A state after which Slurm may run the job again.
constexpr bool is_interruption(job_state state) {
  return state == job_state::requeued || state == job_state::preempted ||
         state == job_state::node_failed || state == job_state::resized;
}

constexpr bool may_be_one_job(const job_record& a, const job_record& b) {
  const auto agree = [](name_id x, name_id y) {
    return x == y || x == name_id::none || y == name_id::none;
  };
  return agree(a.cluster, b.cluster) && agree(a.user, b.user);
}

constexpr duration end_so_far(const job_record& job) {
  return job.end.value_or(*job.start + job.run_time.value_or({}) + job.suspended.value_or({}));
}

/// The same outcome, or one record was taken before the other's outcome.
constexpr bool outcomes_agree(const job_record& a, const job_record& b) {
  if (!has_ended(a.state) && !(*a.run_time > *b.run_time)) return true;
  if (!has_ended(b.state) && !(*b.run_time > *a.run_time)) return true;
  return a.state == b.state && a.run_time == b.run_time;
}

inline repetition compare_starts(const job_record& earlier, const job_record& later,
                                 bool same_source) {
  const duration shift = *later.start - *earlier.start;
  const bool resubmitted = *later.submit > *earlier.submit;
  const bool interrupted = is_interruption(earlier.state);
  if (shift == duration{} && !resubmitted) {
    const bool instant_requeue =
        interrupted && later.state != earlier.state && same_source && has_ended(later.state);
    return instant_requeue ? repetition::none : repetition::copy;
  }
  if (!same_source && *later.submit - *earlier.submit == shift && shift <= duration{26 * 3600} &&
      std::fmod(shift.base, 900) == 0 && outcomes_agree(earlier, later)) {
    return repetition::other_zone;
  }
  if (same_source && (resubmitted || interrupted)) return repetition::none;
  const duration overlap =
      (std::min)(end_so_far(earlier), end_so_far(later)) - (std::max)(*earlier.start, *later.start);
  if (overlap > duration{} && std::abs(shift.base) < 60) return repetition::copy;
  const bool adjoins =
      overlap == duration{} && !resubmitted && (!interrupted || later.state == earlier.state);
  return overlap > duration{} || adjoins ? repetition::piece : repetition::none;
}

inline repetition repetition_of(const job_record& earlier, const job_record& later,
                                log_format format, bool same_source) {
  if (!may_be_one_job(earlier, later)) return repetition::none;
  bool copy = false;
  if (format == log_format::swf) {
    copy = earlier.submit == later.submit && earlier.start == later.start &&
           earlier.cores == later.cores && outcomes_agree(earlier, later);
  } else if (format == log_format::csv) {
    // Ids here may be any label, so rows that differ in a time or a size are different work.
    const bool both_started = earlier.started && later.started;
    copy = earlier.submit == later.submit && outcomes_agree(earlier, later) &&
           (!both_started || (earlier.start == later.start && earlier.cores == later.cores &&
                              earlier.gpus == later.gpus));
  } else if (earlier.start && later.start) {
    return compare_starts(earlier, later, same_source);
  } else if (earlier.submit && later.submit) {
    copy = earlier.submit == later.submit &&
           (earlier.started == later.started || outcomes_agree(earlier, later));
  } else {
    copy = outcomes_agree(earlier, later) && !(same_source && is_interruption(earlier.state));
  }
  return copy ? repetition::copy : repetition::none;
}

/// Whether two attempts are of one job, rather than of two that were given the same id. A job that
/// ended can be requeued only for minutes (MinJobAge), and the id counter takes far longer to wrap.
inline bool is_same_job(const job_record& earlier, const job_record& later, log_format format) {
  if (!may_be_one_job(earlier, later)) return false;
  if (format == log_format::swf) return earlier.state == job_state::preempted;
  constexpr duration day{86400};
  const bool open = earlier.state == job_state::requeued || !has_ended(earlier.state);
  const duration gap = later.submit.value_or(*later.start) - end_so_far(earlier);
  if (open || (is_interruption(earlier.state) && !later.submit)) return !(gap > 365 * day);
  if (std::isnan(gap.base)) return is_interruption(earlier.state) || is_interruption(later.state);
  return gap <= day;
}

}  // namespace plenum::detail
