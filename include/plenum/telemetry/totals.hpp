#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plenum/math/statistics.hpp"
#include "plenum/telemetry/job_log.hpp"
#include "plenum/telemetry/scarce_unit.hpp"
#include "plenum/telemetry/wait_distribution.hpp"

namespace plenum {

/// The time held on one type of GPU.
struct gpu_type_time {
  std::string type{};  ///< Empty for untyped GPUs, unless `sole_gpu_type_of` names them.
  plenum::gpu_time gpu_time{};
};

/// What ran. A sum leaves out the attempts that lack a figure, and is unknown if all of them do.
struct log_totals {
  std::int64_t jobs = 0;           ///< Distinct jobs that started; each array task is one.
  std::int64_t attempts = 0;       ///< Starts: a requeued job has several.
  std::int64_t still_running = 0;  ///< Attempts running or suspended; their time so far counts.
  std::int64_t still_waiting = 0;  ///< Jobs and array tasks in the queue.
  std::int64_t never_started = 0;  ///< Those that left the queue with no recorded run.
  std::optional<plenum::gpu_time> gpu_time{};  ///< Over all types.
  std::optional<plenum::core_time> core_time{};
  std::optional<plenum::node_time> node_time{};
  std::int64_t attempts_without_gpu_time = 0;     ///< Left out of `gpu_time`.
  std::int64_t attempts_without_core_time = 0;    ///< Left out of `core_time`.
  std::vector<gpu_type_time> gpu_time_by_type{};  ///< By name.
  std::optional<wait_distribution> waits{};       ///< Of the attempts that started, and no others.
  std::optional<duration> first_submit{};         ///< Of the attempts that started.
  std::optional<duration> last_end{};
  std::optional<duration> span{};  ///< From `first_submit` to `last_end`.
};

/// A stretch of a log's clock, `from` included and `to` not.
struct log_period {
  duration from{-detail::infinity};
  duration to{detail::infinity};
};

namespace detail {

/// When an attempt held its allocation. Without a recorded start, its wait is taken as zero.
struct held_interval {
  recorded<duration> from;
  recorded<duration> to;

  explicit held_interval(const job_record& attempt)
      : from(attempt.start ? attempt.start : attempt.submit),
        to(attempt.end.value_or(*from + attempt.run_time.value_or({}) +
                                attempt.suspended.value_or({}))) {}
};

/// The share of an attempt that lies in `period`; nothing if the attempt lies outside it. The log
/// does not say when a job was suspended, so that time is spread evenly.
inline std::optional<double> share_within(const job_record& attempt, const log_period& period) {
  if (period.from.base == -infinity && period.to.base == infinity) return 1;
  const held_interval held(attempt);
  if (!held.from) fail("totals for a period need the jobs' times, and the log lacks some");
  if (*held.from >= period.from && *held.from < period.to && *held.to <= period.to) return 1;
  const duration inside = (std::min)(*held.to, period.to) - (std::max)(*held.from, period.from);
  if (inside <= duration{}) return std::nullopt;
  return inside / (*held.to - *held.from);
}

/// Adds `size` x `time` to `sum`, if both are known.
template <class Sum, class Size>
bool add_known(std::optional<Sum>& sum, recorded<Size> size, recorded<duration> time) {
  if (!size || !time) return false;
  sum = sum.value_or(Sum{}) + *size * *time;
  return true;
}

inline void count_started(log_totals& totals, const job_record& attempt, recorded<duration> time) {
  ++totals.attempts;
  if (!attempt.rerun) ++totals.jobs;
  if (!has_ended(attempt.state)) ++totals.still_running;
  if (!add_known(totals.gpu_time, attempt.gpus, time)) ++totals.attempts_without_gpu_time;
  if (!add_known(totals.core_time, attempt.cores, time)) ++totals.attempts_without_core_time;
  add_known(totals.node_time, attempt.nodes, time);

  const held_interval held(attempt);
  if (!held.from) return;
  const duration first = attempt.submit.value_or(*held.from);
  totals.first_submit = (std::min)(totals.first_submit.value_or(first), first);
  totals.last_end = (std::max)(totals.last_end.value_or(*held.to), *held.to);
}

inline std::optional<wait_distribution> summarise_waits(std::vector<double>& seconds,
                                                        wait_origin origin) {
  if (seconds.empty()) return std::nullopt;
  const auto at = [&](double share) { return duration{percentile(seconds, fraction{share})}; };
  return wait_distribution{
      origin, std::ssize(seconds), 0, duration{mean(seconds)}, at(0.5), at(0.9), at(0.95), at(0.99),
      at(1)};
}

}  // namespace detail

/// The totals of a log. With a `period`, an attempt across its edge counts as a job, with the part
/// of its time that lies inside; its wait counts where it started.
[[nodiscard]] inline log_totals totals_of(const job_log& log, const log_period& period = {}) {
  detail::require(period.to > period.from, "the period's end", period.to, "after its start");
  const bool has_eligible = std::ranges::any_of(
      log.attempts, [](const job_record& attempt) { return attempt.eligible.has_value(); });
  const wait_origin origin = has_eligible ? wait_origin::eligibility : wait_origin::submission;

  log_totals totals;
  std::map<name_id, gpu_time> by_type;
  std::vector<double> waits;
  waits.reserve(log.attempts.size());
  for (const job_record& attempt : log.attempts) {
    if (!attempt.started) {
      if (*attempt.submit >= period.to) continue;
      if (!has_ended(attempt.state)) {
        totals.still_waiting += attempt.tasks;
      } else if (!attempt.rerun && !(attempt.end.value_or(*attempt.submit) < period.from)) {
        totals.never_started += attempt.tasks;
      }
    } else if (const auto share = detail::share_within(attempt, period)) {
      const recorded<duration> time = *attempt.run_time * *share;
      detail::count_started(totals, attempt, time);
      if (time && *attempt.gpus > gpu_count{}) by_type[attempt.gpu_type] += *attempt.gpus * *time;
      const recorded<duration> wait = wait_of(attempt, origin);
      if (wait && *attempt.start >= period.from) waits.push_back((*wait).base);
    }
  }

  if (const auto untyped = by_type.extract(name_id::none)) {
    by_type[sole_gpu_type_of(log)] += untyped.mapped();
  }
  for (const auto& [type, time] : by_type) {
    totals.gpu_time_by_type.push_back({std::string(log.names[type]), time});
  }
  std::ranges::sort(totals.gpu_time_by_type, {}, &gpu_type_time::type);
  totals.waits = detail::summarise_waits(waits, origin);
  if (totals.first_submit && totals.last_end) totals.span = *totals.last_end - *totals.first_submit;
  return totals;
}

}  // namespace plenum
