#pragma once

// Making an attempt's times agree. sacct prints local time without an offset, so in the night that
// the clocks go back a job may seem to end before it starts. Elapsed is right even then.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "plenum/telemetry/detail/line_source.hpp"
#include "plenum/telemetry/detail/log_builder.hpp"

namespace plenum::detail {

inline constexpr duration clock_change{3600};

/// Before 04:00 on a Sunday, when nearly every zone that has summer time leaves it.
inline bool clocks_may_go_back(duration time) {
  constexpr double day = 86400;
  const double into_week = std::fmod(time.base + 4 * day, 7 * day);  // 1970 began on a Thursday.
  return into_week < 4 * 3600;
}

/// Works on an attempt that started. Comparisons with an unknown time are false.
class time_reconciler {
 public:
  time_reconciler(job_record& job, const line_source& lines, log_builder& out, std::int64_t line)
      : job_(job), lines_(lines), out_(out), line_(line) {}

  void reconcile() {
    order_wait();
    if (!has_ended(job_.state)) job_.end = {};
    if (*job_.end < *job_.start - clock_change) lines_.fail_at(line_, "End is before Start");
    if (!job_.run_time) derive_run_time();
    if (!job_.run_time) return out_.flag("no run time, so left out of the hours", line_);
    if (*job_.run_time > duration{longest_run_seconds}) {
      lines_.fail_at(line_, "the run time is over ten years");
    }
    settle_end();
  }

 private:
  void order_wait() {
    const duration start = *job_.start;
    if (*job_.submit > start + clock_change) lines_.fail_at(line_, "Start is before Submit");
    const bool early = *job_.submit > start || *job_.eligible > start;
    if (early && clocks_may_go_back(start) && !(*job_.eligible > start + clock_change)) {
      if (*job_.eligible > start) job_.eligible = *job_.eligible - clock_change;
      if (*job_.submit > start || *job_.submit > *job_.eligible) {
        job_.submit = *job_.submit - clock_change;
      }
      out_.repair("the clocks went back during the wait", line_);
    } else if (early) {
      if (*job_.submit > start) job_.submit = start;
      if (*job_.eligible > start) job_.eligible = start;
      out_.repair("started before it was submitted or eligible; the wait is taken as zero", line_);
    }
    if (*job_.eligible < *job_.submit) {
      job_.eligible = job_.submit;
      out_.repair("eligible before it was submitted; the wait counts from Submit", line_);
    }
  }

  void derive_run_time() {
    duration run = *job_.end - *job_.start - job_.suspended.value_or({});
    if (run < duration{}) {
      run += clock_change;
      if (run < duration{} || !clocks_may_go_back(*job_.end)) {
        lines_.fail_at(line_, "End is before Start, or Suspended is longer than the job");
      }
      out_.repair("the clocks went back during the run", line_);
    }
    job_.run_time = run;
    if (job_.run_time)
      out_.flag("no Elapsed; End less Start is wrong across a change of clocks", line_);
  }

  void settle_end() {
    constexpr duration rounding{60};  // Spreadsheets drop the seconds.
    const duration earliest = *job_.start + *job_.run_time + job_.suspended.value_or({});
    const duration excess = earliest - *job_.end;
    if (excess == clock_change) {
      out_.repair("the clocks went back during the run; Elapsed is used", line_);
    } else if (excess > rounding) {
      out_.repair("Elapsed is longer than End less Start; Elapsed is used", line_);
    } else if (job_.suspended && -excess > clock_change + rounding) {
      out_.flag("Elapsed and Suspended fall short of End less Start; Elapsed is used", line_);
    }
    if (excess > duration{} || (!job_.end && has_ended(job_.state))) job_.end = earliest;
  }

  job_record& job_;
  const line_source& lines_;
  log_builder& out_;
  std::int64_t line_;
};

}  // namespace plenum::detail
