#pragma once

// How much a log's jobs held, used and waited for, over time.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/detail/attempt_meter.hpp"

namespace plenum {

/// Means over one stretch of time.
struct load_interval {
  duration from{};
  double allocated = 0;
  double waiting = 0;   ///< Asked for by eligible jobs that had not started.
  double measured = 0;  ///< The part of `allocated` whose use is known.
  double used = 0;      ///< Of `measured`. A job's use is spread evenly over its run.
};

/// One point of a load-duration curve.
struct load_level {
  double allocated = 0;
  fraction time{};  ///< The share of the period in which at least so much was held.
};

/// What a log held over time. Amounts are in reference GPUs, or in processors.
struct load_profile {
  std::string reference_gpu{};  ///< Empty for processors, or if no type is named.
  log_period period{};
  double mean = 0;
  double peak = 0;                           ///< At any instant, so at least every interval's mean.
  std::vector<load_interval> intervals{};    ///< Of equal length, in order.
  std::vector<load_level> duration_curve{};  ///< From the peak down.
  std::int64_t left_out = 0;  ///< Attempts with no start or run time, or GPUs of unknown worth.
  scarce_unit unit = scarce_unit::processors;

  /// The most that was held for at least a share of the time.
  [[nodiscard]] double held_for(fraction time) const {
    detail::require_share("the share of time", time);
    const auto reaches = [time](const load_level& level) { return level.time >= time - 1e-9; };
    const auto found = std::ranges::find_if(duration_curve, reaches);
    return found == duration_curve.end() ? 0 : found->allocated;
  }
};

namespace detail {

/// The mean of a sum of steps in each of some equal intervals, at a fixed cost for each step.
class interval_means {
 public:
  interval_means(const log_period& period, std::size_t count)
      : period_(period), partial_(count + 1), whole_(count + 2) {}

  void add(duration from, duration to, double level) {
    step(from, level);
    step(to, -level);
  }

  [[nodiscard]] std::vector<double> result() const {
    std::vector<double> means(partial_.size() - 1);
    double level = 0;
    for (std::size_t i = 0; i < means.size(); ++i) {
      level += whole_[i];
      means[i] = level + partial_[i] < 1e-9 ? 0 : level + partial_[i];  // rounding in the sums
    }
    return means;
  }

 private:
  void step(duration time, double change) {
    const double share = std::clamp((time - period_.from) / (period_.to - period_.from), 0.0, 1.0);
    const double place = share * static_cast<double>(partial_.size() - 1);
    const auto index = static_cast<std::size_t>(place);
    partial_[index] += change * (static_cast<double>(index + 1) - place);
    whole_[index + 1] += change;
  }

  log_period period_;
  std::vector<double> partial_;
  std::vector<double> whole_;
};

/// Levels are counted in whole millionths, so that equal ones stay equal however they were reached.
class duration_curve_builder {
 public:
  explicit duration_curve_builder(const log_period& period) : period_(period) {}

  void add(duration from, duration to, double level) {
    const std::int64_t parts = std::llround(level * parts_in_one);
    steps_.emplace_back(std::clamp(from, period_.from, period_.to).base, parts);
    steps_.emplace_back(std::clamp(to, period_.from, period_.to).base, -parts);
  }

  std::vector<load_level> result() {
    steps_.emplace_back(period_.to.base, 0);
    sort_keys(steps_);
    std::unordered_map<double, double> seconds_at;
    double level = 0;
    double since = period_.from.base;
    for (const auto& [time, change] : steps_) {
      if (time > since) seconds_at[level] += time - std::exchange(since, time);
      level += static_cast<double>(change);
    }
    std::vector<load_level> curve;
    curve.reserve(seconds_at.size());
    for (const auto& [parts, seconds] : seconds_at)
      curve.push_back(
          {parts / parts_in_one, fraction{duration{seconds} / (period_.to - period_.from)}});
    sort_by(curve, [](const load_level& each) { return -each.allocated; });
    for (std::size_t i = 1; i < curve.size(); ++i) curve[i].time.base += curve[i - 1].time;
    return curve;
  }

 private:
  static constexpr double parts_in_one = 1e6;

  log_period period_;
  std::vector<keyed_count> steps_;
};

inline load_profile load_in(const job_log& log, const attempt_meter& meter,
                            const log_period& period, std::size_t intervals) {
  load_profile result{meter.counts_gpus() ? meter.scale().reference : "", period};
  result.unit = meter.unit();
  duration_curve_builder curve(period);
  interval_means allocated(period, intervals);
  interval_means waiting = allocated;
  interval_means measured = allocated;
  interval_means used = allocated;
  for (const job_record& attempt : log.attempts) {
    const double size = meter.weighted_size(attempt);
    if (const auto wait = meter.wait(attempt))
      waiting.add(wait->from, wait->to, size * attempt.tasks);
    if (!attempt.started || meter.size(attempt) == 0) continue;
    if (!attempt.start || !attempt.run_time || size == 0) {
      ++result.left_out;
      continue;
    }
    const duration end = *attempt.start + *attempt.run_time;
    curve.add(*attempt.start, end, size);
    allocated.add(*attempt.start, end, size);
    if (const auto busy = meter.busy_share(attempt)) {
      measured.add(*attempt.start, end, size);
      used.add(*attempt.start, end, size * *busy);
    }
  }
  const std::vector means{allocated.result(), waiting.result(), measured.result(), used.result()};
  const duration each = (period.to - period.from) / static_cast<double>(intervals);
  for (std::size_t i = 0; i < intervals; ++i) {
    result.intervals.push_back({period.from + each * static_cast<double>(i), means[0][i],
                                means[1][i], means[2][i], means[3][i]});
  }
  result.duration_curve = curve.result();
  result.mean = mean(means[0]);
  result.peak = result.duration_curve.front().allocated;
  return result;
}

}  // namespace detail

/// From the first submission to the last end, within the period. Nothing if the log has no times.
[[nodiscard]] inline std::optional<load_profile> load_profile_of(
    const job_log& log, const measure_options& options = {}, std::int64_t intervals = 100) {
  detail::require(intervals >= 1 && intervals <= 10'000'000, "the number of intervals", intervals,
                  "from 1 to ten million");
  const detail::attempt_meter meter(log, options);
  const std::optional<log_period> period = meter.period();
  if (!period) return std::nullopt;
  return detail::load_in(log, meter, *period, static_cast<std::size_t>(intervals));
}

}  // namespace plenum
