#pragma once

// What would release capacity without buying any, ranked.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plenum/planning/measured_supply.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/detail/window_means.hpp"
#include "plenum/units/money.hpp"

namespace plenum {

/// Why capacity did no useful work.
enum class waste_cause : std::uint8_t {
  failed_jobs,
  out_of_memory,
  node_failures,
  abandoned,  ///< Held for long, and hardly used.
  timed_out,
  low_occupancy,
  loader_stalls,
  checkpoints,
  suspended,  ///< Slurm leaves a suspended job its GPUs.
  downtime,
  fragmentation,
  gang_waits,
  unexplained_idle,
};

/// The most that removing one cause would have released in the period. No hour is in two savings.
struct capacity_saving {
  waste_cause cause = waste_cause::failed_jobs;
  std::int64_t attempts = 0;                     ///< 0 for capacity that no job held.
  std::optional<plenum::gpu_time> gpu_time{};    ///< In hours of the reference GPU.
  std::optional<plenum::core_time> core_time{};  ///< If no job in the log held a GPU.
  std::optional<money> worth{};
};

/// What counts as waste, and what it is worth. The thresholds are assumptions.
struct saving_options {
  measure_options measures{};
  std::optional<money> hour_price{};  ///< Of one reference GPU, or one processor.
  fraction abandoned_below = 5_pct;
  duration abandoned_after = 1_h;
  fraction low_below = 30_pct;
  fraction reachable = 70_pct;  ///< The use to which a job of low occupancy could be brought.
};

namespace detail {

constexpr std::optional<waste_cause> waste_of(job_state state) {
  switch (state) {
    case job_state::failed: return waste_cause::failed_jobs;
    case job_state::out_of_memory: return waste_cause::out_of_memory;
    case job_state::node_failed: return waste_cause::node_failures;
    case job_state::timed_out: return waste_cause::timed_out;
    default: return std::nullopt;
  }
}

/// The time of each job's checkpoints. A gauge repeats its value until the next one, and each rank
/// may have its own.
inline std::map<std::string_view, duration> checkpoint_times(const metric_log& log) {
  std::map<std::string_view, duration> jobs;
  for (const metric_series& series : log.series) {
    if (series.what != metric::checkpoint_time || series.labels.job.empty()) continue;
    duration sum;
    for (std::size_t i = 0; i < series.readings.size(); ++i) {
      const double took = series.readings[i].base;
      if (i == 0 || took != series.readings[i - 1].base) sum += duration{took};
    }
    jobs[series.labels.job] = (std::max)(jobs[series.labels.job], sum);
  }
  return jobs;
}

class waste_tally {
 public:
  waste_tally(const job_log& log, const std::optional<metric_log>& metrics,
              const saving_options& options)
      : log_(log), options_(options), meter_(log, options.measures) {
    require_non_negative("saving_options.hour_price", options.hour_price);
    require_share("saving_options.abandoned_below", options.abandoned_below);
    require_non_negative("saving_options.abandoned_after", options.abandoned_after);
    require_positive_share("saving_options.reachable", options.reachable);
    require(options.low_below >= 0 && options.low_below <= options.reachable,
            "saving_options.low_below", options.low_below, "from 0 to what is reachable");
    if (metrics) {
      stalls_ = means_by(*metrics, metric::loader_stalls, &metric_labels::job);
      checkpoints_ = checkpoint_times(*metrics);
    }
    for (const job_record& attempt : log.attempts) {
      const double size = meter_.weighted_size(attempt) * meter_.share(attempt).value_or(0);
      if (size > 0 && *attempt.run_time > 0_s) add_attempt(attempt, size);
    }
  }

  void add_idle(const measured_supply& pool) {
    if (!pool.account) return;
    const auto& types = meter_.scale().types;
    const auto type = std::ranges::find(types, pool.gpu_type, &scaled_gpu_type::type);
    const duration each =
        (pool.period.to - pool.period.from) * (type == types.end() ? 1 : type->weight.value_or(0));
    if (pool.downtime_measured)
      add(waste_cause::downtime, pool.account->maintenance.value_or(0) * each, 0);
    add(waste_cause::fragmentation, pool.account->fragmentation * each, 0);
    add(waste_cause::gang_waits, pool.account->gang_waits * each, 0);
    add(waste_cause::unexplained_idle, pool.account->unexplained * each, 0);
  }

  [[nodiscard]] std::vector<capacity_saving> ranked() const {
    std::vector<capacity_saving> savings;
    for (const auto& [cause, sum] : sums_) {
      capacity_saving& each = savings.emplace_back(capacity_saving{cause, sum.attempts});
      if (meter_.counts_gpus()) each.gpu_time = 1_gpu * sum.time;
      if (!meter_.counts_gpus()) each.core_time = 1_core * sum.time;
      if (options_.hour_price) each.worth = *options_.hour_price * (sum.time / 1_h);
    }
    sort_by(savings,
            [this](const capacity_saving& each) { return -sums_.at(each.cause).time.base; });
    return savings;
  }

 private:
  struct lost_time {
    std::int64_t attempts = 0;
    duration time{};  ///< Of one unit.
  };

  void add(waste_cause cause, duration time, std::int64_t attempts = 1) {
    if (time <= 0_s) return;
    sums_[cause].attempts += attempts;
    sums_[cause].time += time;
  }

  void add_attempt(const job_record& attempt, double size) {
    if (meter_.counts_gpus()) add(waste_cause::suspended, size * attempt.suspended.value_or({}));
    const duration held = size * *attempt.run_time;
    const double busy = meter_.busy_share(attempt).value_or(1);
    const bool abandoned =
        busy < options_.abandoned_below && *attempt.run_time >= options_.abandoned_after;
    if (abandoned && !is_failure(attempt.state)) return add(waste_cause::abandoned, held);
    if (const std::optional<waste_cause> cause = waste_of(attempt.state)) return add(*cause, held);

    // Stalls and checkpoints are reasons for low occupancy, which gets only what they leave.
    const double stalled = mean_of_job(stalls_, log_, attempt).value_or(0);
    const double writing = (std::min)(1 - stalled, checkpoint_share(attempt));
    add(waste_cause::loader_stalls, held * stalled);
    add(waste_cause::checkpoints, held * writing);
    if (busy < options_.low_below)
      add(waste_cause::low_occupancy, held * (1 - busy / options_.reachable - stalled - writing));
  }

  /// A job's checkpoints are counted once, with its first attempt.
  [[nodiscard]] double checkpoint_share(const job_record& attempt) const {
    const auto found = checkpoints_.find(log_.names[attempt.id]);
    return found == checkpoints_.end() || attempt.rerun ? 0 : found->second / *attempt.run_time;
  }

  const job_log& log_;
  const saving_options& options_;
  attempt_meter meter_;
  named_means stalls_;
  std::map<std::string_view, duration> checkpoints_;
  std::map<waste_cause, lost_time> sums_;
};

inline std::vector<capacity_saving> rank_savings(const job_log& log, const evidence& seen,
                                                 std::span<const measured_supply> pools,
                                                 const saving_options& options) {
  waste_tally tally(log, seen.metrics, options);
  for (const measured_supply& pool : pools) tally.add_idle(pool);
  return tally.ranked();
}

}  // namespace detail

/// The largest first. `pools` adds the capacity that no job held. A cause that the evidence does
/// not show is not listed, and nor is time on GPUs of unknown worth.
[[nodiscard]] inline std::vector<capacity_saving> savings_of(
    const evidence& seen, std::span<const measured_supply> pools = {},
    const saving_options& options = {}) {
  if (!seen.jobs) detail::fail("ranking the savings needs a job log");
  return detail::rank_savings(*seen.jobs, seen, pools, options);
}

}  // namespace plenum
