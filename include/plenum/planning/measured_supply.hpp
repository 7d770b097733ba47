#pragma once

// The effective-supply waterfall of one pool, as its logs show it.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "plenum/capacity/losses.hpp"
#include "plenum/planning/detail/pool_downtime.hpp"
#include "plenum/planning/detail/schedulable.hpp"
#include "plenum/planning/supply_account.hpp"
#include "plenum/simulate/detail/job_request.hpp"

namespace plenum {

/// Which pool to measure, and what the logs may not show of it.
struct measured_supply_options {
  std::optional<std::string> gpu_type{};  ///< By default, the type that was held longest.
  std::optional<std::int64_t> units{};    ///< By default, the inventory's or the log's own.
  log_period period{};
  site_losses losses{};  ///< Downtime events replace its `maintenance`.
};

/// What one pool did in a period.
struct measured_supply {
  std::string gpu_type{};
  log_period period{};
  std::int64_t peak = 0;      ///< The most units held at once.
  duration time_over_size{};  ///< For which jobs held more than the pool has.
  bool downtime_measured = false;
  /// Absent if some starts are unknown, or if the jobs held more than there is on average.
  std::optional<supply_account> account{};
};

/// Capacity that was idle although the oldest waiting job would fit: limits, placement, or outages
/// that no export shows.
struct unexplained_idle {
  fraction share = detail::required<fraction>;

  static constexpr const char* name = "outages, limits or placement";
  using lowers = detail::allocatable;
  /// Its share of what the losses before it leave.
  [[nodiscard]] constexpr auto lost(auto left) const {
    return detail::share_of("unexplained_idle.share", share, left);
  }
};

/// A waterfall as losses: `pool | losses_of(account)` has the account's effective share. A loss
/// that is unknown takes nothing, so see which the account lacks.
[[nodiscard]] constexpr auto losses_of(const supply_account& account) {
  detail::require_positive("supply_account.nominal", account.nominal);
  auto left = static_cast<double>(account.nominal);
  const auto take = [&left](std::optional<double> lost) {
    const double share = left > 0 ? (std::min)(1.0, lost.value_or(0) / left) : 0;
    left -= lost.value_or(0);
    return fraction{share};
  };
  const maintenance down{take(account.maintenance)};
  const reserved_capacity set_aside{take(account.reserved)};
  const failed_jobs failed{take(account.failed_jobs)};
  const fragmentation pieces{take(account.fragmentation)};
  const gang_waits gangs{take(account.gang_waits)};
  const unexplained_idle rest{take(account.unexplained)};
  return down | set_aside | failed | pieces | gangs | rest |
         data_staging{take(account.data_staging)};
}

namespace detail {

/// The recorded schedule of a pool, with the jobs still waiting as starting at the period's end.
class recorded_schedule {
 public:
  recorded_schedule(const log_period& period, std::int64_t units)
      : period_(period), units_(units) {}

  void add(const job_record& attempt, std::int64_t size, const attempt_meter& meter) {
    const std::optional<observed_wait> wait = meter.wait(attempt);
    if (attempt.started && attempt.run_time != duration{}) {
      complete = complete && attempt.start && attempt.run_time;
      if (attempt.start && attempt.run_time)
        add_run(attempt, size, wait ? wait->from : *attempt.start);
    } else if (wait && !wait->over && size <= units_) {
      // More tasks than fill the pool change nothing.
      for (std::int64_t i = 0; i < attempt.tasks && i * size < units_; ++i) {
        jobs.push_back({wait->from, size, 1_s});
        starts.push_back(wait->to);
      }
    }
  }

  /// The share of the time held that failed, if the log has states.
  [[nodiscard]] std::optional<fraction> failed() const {
    if (!has_states_) return std::nullopt;
    return fraction{held_ > 0_s ? failed_ / held_ : 0};
  }

  std::vector<job_request> jobs;
  std::vector<duration> starts;
  bool complete = true;

 private:
  void add_run(const job_record& attempt, std::int64_t size, duration arrived) {
    jobs.push_back({arrived, size, *attempt.run_time});
    starts.push_back(*attempt.start);
    const auto inside = [this](duration time) {
      return std::clamp(time, period_.from, period_.to);
    };
    const duration held =
        size * (inside(*attempt.start + *attempt.run_time) - inside(*attempt.start));
    held_ += held;
    if (is_failure(attempt.state)) failed_ += held;
    has_states_ = has_states_ || attempt.state != job_state::unknown;
  }

  log_period period_;
  std::int64_t units_;
  duration held_;
  duration failed_;
  bool has_states_ = false;
};

inline std::optional<measured_supply> measure_supply(const job_log& log, const evidence& seen,
                                                     const logged_pool& pool, std::int64_t units,
                                                     const log_period& asked, site_losses losses) {
  const attempt_meter meter(log, {.period = asked});
  const std::optional<log_period> period = meter.period();
  if (!period) return std::nullopt;
  recorded_schedule schedule(*period, units);
  for (const job_record& attempt : log.attempts) {
    if (const std::int64_t size = ceil_count(pool.size(log, attempt)); size > 0)
      schedule.add(attempt, size, meter);
  }
  if (schedule.jobs.empty()) return std::nullopt;

  const auto down = downtime_of(log, seen, pool, *period);
  if (down) losses.maintenance.reset();
  const occupancy use = occupancy_of(
      schedule.jobs, schedule.starts, std::max<std::int64_t>(1, schedulable_units(units, losses)),
      {period->from, period->to, down.value_or(std::vector<downtime_span>{}), units});
  if (down)
    losses.maintenance =
        fraction{(std::min)(use.unavailable / static_cast<double>(units), 1 - 1e-12)};
  const supply_account account = account_of(units, use, schedule.failed(), losses);
  const bool adds_up = schedule.complete && account.idle >= 0;
  return measured_supply{pool.type(),      *period,
                         use.peak,         use.time_over_size,
                         down.has_value(), adds_up ? std::optional(account) : std::nullopt};
}

}  // namespace detail

/// From the first submission to the last end, within the period. Nothing if the log has no starts.
[[nodiscard]] inline std::optional<measured_supply> measured_supply_of(
    const evidence& seen, const measured_supply_options& options = {}) {
  if (!seen.jobs) detail::fail("measuring the supply needs a job log");
  const detail::logged_pool pool(*seen.jobs, options.gpu_type);
  std::optional<std::int64_t> units =
      options.units ? options.units : pool.installed(seen.inventory);
  if (!units && pool.unit() == scarce_unit::processors) units = seen.jobs->machine.processors;
  if (!units)
    detail::fail("the pool's size is unknown: give an inventory, or measured_supply_options.units");
  detail::require_positive("measured_supply_options.units", *units);
  return detail::measure_supply(*seen.jobs, seen, pool, *units, options.period, options.losses);
}

}  // namespace plenum
