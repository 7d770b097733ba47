#pragma once

// Demand from a job log: the work that was submitted, whether or not the cluster could run it.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/forecast/time_series.hpp"
#include "plenum/planning/detail/logged_pool.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/detail/attempt_groups.hpp"
#include "plenum/telemetry/load_profile.hpp"
#include "plenum/telemetry/log_gaps.hpp"

namespace plenum {

/// Which jobs count as demand, and in what intervals.
struct submitted_demand_options {
  /// By default a week, or a day if the log has under 16 weeks.
  std::optional<duration> interval{};
  std::optional<std::int64_t> units{};    ///< The cluster's size, which shows when it was full.
  std::optional<scarce_unit> unit{};      ///< By default, what the jobs mostly hold.
  std::optional<std::string> gpu_type{};  ///< By default, the one held longest.
  std::vector<class_rule> classes{};
  /// A job that was cancelled after waiting this long gave up; one cancelled sooner was a mistake.
  duration patience = 1_h;
  /// The cluster is full when it holds this share of its units and more is waiting than is free.
  fraction full_at = 80_pct;
};

/// The work that arrived in each interval, over its length: the mean units that it would keep busy.
/// A point's time is its interval's start, and one in a gap of the log is blank.
struct submitted_demand {
  scarce_unit unit = scarce_unit::processors;
  duration interval{};
  time_series total{};                 ///< No points if the log covers no whole interval.
  std::vector<time_series> classes{};  ///< They add up to the total. The largest is first.
  fraction never_ran{};  ///< The share that gave up or still waits, whose run times are estimates.
  /// The starts of the intervals in which the cluster was full. Users hold work back then, so
  /// demand was at least what the series shows.
  std::vector<duration> capped{};
};

namespace detail {

/// What a job that has not finished would run for, from those that have.
class run_time_guess {
 public:
  run_time_guess(const job_log& log, const logged_pool& pool) {
    for (const job_record& attempt : log.attempts) {
      if (!attempt.started || !attempt.run_time || !has_ended(attempt.state)) continue;
      const double size = pool.size(log, attempt);
      sizes_ += size;
      work_ += size * *attempt.run_time;
      if (!attempt.time_limit) continue;
      limited_work_ += size * *attempt.run_time;
      limits_ += size * *attempt.time_limit;
    }
  }

  [[nodiscard]] duration of(const job_record& attempt) const {
    if (attempt.time_limit && limits_ > 0_s) return *attempt.time_limit * (limited_work_ / limits_);
    return sizes_ > 0 ? work_ / sizes_ : 0_s;
  }

 private:
  double sizes_ = 0;
  duration work_;
  duration limited_work_;
  duration limits_;
};

inline recorded<duration> arrival_of(const job_record& attempt) {
  if (attempt.eligible) return attempt.eligible;
  return attempt.submit ? attempt.submit : attempt.start;
}

/// An export holds the jobs that ended in its period, so arrivals are whole only from the first
/// end, and up to the last submission.
inline log_period period_of_arrivals(const job_log& log) {
  log_period period{duration{infinity}, duration{-infinity}};
  for (const job_record& attempt : log.attempts) {
    const recorded<duration> came = attempt.submit ? attempt.submit : attempt.start;
    if (!came) continue;
    period.to = (std::max)(period.to, *came);
    if (!attempt.started || !attempt.run_time) continue;
    period.from = (std::min)(period.from, attempt.start.value_or(*came) + *attempt.run_time);
  }
  return period;
}

/// The stretches of the period with no job, after its ends have been drawn in past stray rows.
inline std::vector<log_period> trim_to_activity(log_period& period, const job_log& log) {
  std::vector<log_period> gaps = gaps_of(log, 1_week);
  for (const log_period& gap : gaps) {
    if (gap.from < period.from + 1_week) period.from = (std::max)(period.from, gap.to);
  }
  for (std::size_t i = gaps.size(); i-- > 0;) {
    if (gaps[i].to > period.to - 1_week) period.to = (std::min)(period.to, gaps[i].from);
  }
  return gaps;
}

class demand_tally {
 public:
  demand_tally(const job_log& log, const logged_pool& pool, const submitted_demand_options& options,
               const log_period& period, std::size_t count)
      : log_(log),
        pool_(pool),
        options_(options),
        measures_{.classes = options.classes, .unit = pool.unit()},
        meter_(log, measures_),
        groups_(log, meter_, log_grouping::job_class, measures_),
        guess_(log, pool),
        period_(period),
        count_(count),
        held_(period, count),
        waiting_(period, count) {}

  void add(const job_record& attempt) {
    const double size = pool_.size(log_, attempt) * attempt.tasks;
    const recorded<duration> came = arrival_of(attempt);
    if (size == 0 || !came) return;
    const std::optional<observed_wait> wait = meter_.wait(attempt);
    if (wait) waiting_.add(wait->from, wait->to, size);
    if (attempt.started && attempt.start && attempt.run_time)
      held_.add(*attempt.start, *attempt.start + *attempt.run_time, size);
    if (*came < period_.from || *came > period_.to) return;

    job_record whole = attempt;
    whole.run_time = run_time_of(attempt, *came, wait.has_value());
    const double level = size * (*whole.run_time / interval());
    if (level <= 0) return;
    const std::size_t group = groups_.of(whole);
    if (group == levels_.size()) levels_.emplace_back(count_);
    const auto place = static_cast<std::size_t>((*came - period_.from) / interval());
    levels_[group][(std::min)(place, count_ - 1)] += level;
    all_ += level;
    if (!attempt.started) never_ran_ += level;
  }

  void fill(submitted_demand& result, const std::vector<log_period>& gaps) const {
    std::vector<double> total(count_);
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t group = 0; group < levels_.size(); ++group) {
      for (std::size_t i = 0; i < count_; ++i) total[i] += levels_[group][i];
      order.emplace_back(-mean(levels_[group]), group);
    }
    sort_by(order, [](const std::pair<double, std::size_t>& each) { return each.first; });
    result.total = series("submitted work", total, gaps);
    for (const auto& [work, group] : order)
      result.classes.push_back(series(groups_.name(group), levels_[group], gaps));
    if (all_ > 0) result.never_ran = fraction{never_ran_ / all_};
    if (!options_.units) return;
    const auto units = static_cast<double>(*options_.units);
    const std::vector<double> held = held_.result();
    const std::vector<double> waiting = waiting_.result();
    for (std::size_t i = 0; i < count_; ++i) {
      if (held[i] >= units * options_.full_at && held[i] + waiting[i] > units)
        result.capped.push_back(result.total.points[i].time);
    }
  }

 private:
  [[nodiscard]] duration interval() const {
    return (period_.to - period_.from) / static_cast<double>(count_);
  }

  [[nodiscard]] duration run_time_of(const job_record& attempt, duration came, bool waits) const {
    const duration so_far = attempt.run_time.value_or(0_s);
    if (attempt.started)
      return has_ended(attempt.state) ? so_far : (std::max)(so_far, guess_.of(attempt));
    const bool gave_up = attempt.state == job_state::cancelled && attempt.end &&
                         *attempt.end - came >= options_.patience;
    return waits || gave_up ? guess_.of(attempt) : 0_s;
  }

  [[nodiscard]] time_series series(const std::string& name, const std::vector<double>& levels,
                                   const std::vector<log_period>& gaps) const {
    time_series result{.name = name, .clock_start = log_.clock_start};
    for (std::size_t i = 0; i < count_; ++i) {
      const duration from = period_.from + interval() * static_cast<double>(i);
      const bool missing = std::ranges::any_of(gaps, [&](const log_period& gap) {
        return (std::min)(gap.to, from + interval()) - (std::max)(gap.from, from) > interval() / 4;
      });
      result.points.push_back({from, missing ? std::nullopt : std::optional(levels[i])});
    }
    return result;
  }

  const job_log& log_;
  const logged_pool& pool_;
  const submitted_demand_options& options_;
  measure_options measures_;
  attempt_meter meter_;
  attempt_groups groups_;
  run_time_guess guess_;
  log_period period_;
  std::size_t count_;
  interval_means held_;
  interval_means waiting_;
  std::vector<std::vector<double>> levels_;
  double all_ = 0;
  double never_ran_ = 0;
};

inline submitted_demand demand_in(const job_log& log, const logged_pool& pool,
                                  const submitted_demand_options& options) {
  require_positive("submitted_demand_options.interval", options.interval);
  require_positive("submitted_demand_options.units", options.units);
  require_non_negative("submitted_demand_options.patience", options.patience);
  require_share("submitted_demand_options.full_at", options.full_at);
  log_period period = period_of_arrivals(log);
  const std::vector<log_period> gaps = trim_to_activity(period, log);
  const duration span = period.to - period.from;
  submitted_demand result{pool.unit(), options.interval.value_or(span < 16_week ? 1_day : 1_week)};
  if (!(span >= result.interval)) return result;
  const std::int64_t count = floor_count(span / result.interval);
  require(count <= 1'000'000, "the number of intervals", count, "at most a million");
  period.from = period.to - result.interval * count;
  demand_tally tally(log, pool, options, period, static_cast<std::size_t>(count));
  for (const job_record& attempt : log.attempts) tally.add(attempt);
  tally.fill(result, gaps);
  return result;
}

}  // namespace detail

/// Whole intervals that end at the last submission. A job's work counts when it became eligible.
[[nodiscard]] inline submitted_demand submitted_demand_of(
    const job_log& log, const submitted_demand_options& options = {}) {
  return detail::demand_in(log, detail::logged_pool(log, options.gpu_type, options.unit), options);
}

}  // namespace plenum
