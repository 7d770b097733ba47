#pragma once

// A log's work as classes that can be planned for.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/detail/attempt_groups.hpp"
#include "plenum/workloads/batch.hpp"
#include "plenum/workloads/envelope.hpp"

namespace plenum {

/// The attempts of one size in a class.
struct size_share {
  std::int64_t size = 0;  ///< GPUs of any type, or processors.
  std::int64_t attempts = 0;
  fraction time{};  ///< Of the class's useful work.
};

/// Jobs that a rule names, or that are alike in size and length. Failed attempts are left out: they
/// are a loss of supply.
struct job_class {
  std::string name{};
  std::int64_t jobs = 0;
  fraction share{};                         ///< Of all the useful work in the log's scarce unit.
  frequency volume{};                       ///< Jobs over the period's length.
  std::optional<gpu_time> gpu_intensity{};  ///< Of a mean job, in hours of the reference GPU.
  std::optional<core_time> core_intensity{};
  std::vector<size_share> sizes{};  ///< Smallest first.
  /// The work that arrived in the 90th-percentile week and in the busiest, over the mean week's.
  /// Unknown for a log of under four weeks.
  std::optional<plenum::surge> surge{};
  gpu_footprint footprint{};  ///< The cores and host memory held beside each GPU.
};

namespace detail {

/// A mean for each GPU, over the attempts that have the figure.
template <class Quantity>
struct per_gpu_mean {
  Quantity sum{};
  double gpu_seconds = 0;

  void add(recorded<Quantity> held, double gpus, double seconds) {
    if (!held) return;
    sum += *held * seconds;
    gpu_seconds += gpus * seconds;
  }
  [[nodiscard]] std::optional<Quantity> result() const {
    return gpu_seconds > 0 ? std::optional(sum / gpu_seconds) : std::nullopt;
  }
};

class class_tally {
 public:
  explicit class_tally(const log_period& period)
      : period_(period),
        weeks_(static_cast<std::size_t>(floor_count((period.to - period.from) / 7_day))) {}

  void add(const job_record& attempt, const attempt_meter& meter, duration time) {
    const double work = meter.weighted_size(attempt) * time.base;
    jobs_ += attempt.rerun ? 0 : 1;
    work_ += work;
    add_known(core_time_, attempt.cores, time);
    size_share& size = sizes_[ceil_count(meter.size(attempt))];
    ++size.attempts;
    size.time.base += work;
    cores_.add(attempt.cores, meter.weighted_size(attempt), time.base);
    memory_.add(attempt.memory, meter.weighted_size(attempt), time.base);
    const recorded<duration> arrived = attempt.submit ? attempt.submit : attempt.start;
    if (weeks_.empty() || !arrived) return;
    const double along = (std::max)(0.0, (*arrived - period_.from) / (period_.to - period_.from));
    const auto week = static_cast<std::size_t>(along * static_cast<double>(weeks_.size()));
    weeks_[(std::min)(week, weeks_.size() - 1)] += work;
  }

  [[nodiscard]] double work() const { return work_; }

  job_class result(const std::string& name, double all_work, bool counts_gpus) {
    const std::int64_t jobs = std::max<std::int64_t>(1, jobs_);
    job_class found{name, jobs, fraction{work_ / all_work}, jobs / (period_.to - period_.from)};
    if (core_time_) found.core_intensity = *core_time_ / jobs;
    for (const auto& [size, each] : sizes_)
      found.sizes.push_back({size, each.attempts, fraction{each.time / work_}});
    found.surge = weekly_surge();
    if (!counts_gpus) return found;
    found.gpu_intensity = gpu_time{work_} / jobs;
    found.footprint = {.cores = cores_.result(), .host_memory = memory_.result()};
    return found;
  }

 private:
  std::optional<surge> weekly_surge() {
    constexpr std::size_t fewest_weeks = 4;
    if (weeks_.size() < fewest_weeks || mean(weeks_) == 0) return std::nullopt;
    const double usual = mean(weeks_);
    const double peak = (std::max)(1.0, percentile(weeks_, 90_pct) / usual);
    return surge{peak, (std::max)(peak, (std::ranges::max)(weeks_) / usual)};
  }

  log_period period_;
  std::vector<double> weeks_;
  std::int64_t jobs_ = 0;
  double work_ = 0;
  std::optional<core_time> core_time_;
  std::map<std::int64_t, size_share> sizes_;
  per_gpu_mean<core_count> cores_;
  per_gpu_mean<data_size> memory_;
};

}  // namespace detail

/// The classes, with the most work first. None if the log has no times. Attempts that held none of
/// the scarce unit, or GPUs of unknown worth, are in no class.
[[nodiscard]] inline std::vector<job_class> job_classes_of(const job_log& log,
                                                           const measure_options& options = {}) {
  const detail::attempt_meter meter(log, options);
  detail::attempt_groups groups(log, meter, log_grouping::job_class, options);
  const std::optional<log_period> period = meter.period();
  if (!period) return {};
  std::vector<detail::class_tally> tallies;
  for (const job_record& attempt : log.attempts) {
    const duration time = attempt.run_time.value_or({}) * meter.share(attempt).value_or(0);
    if (detail::is_failure(attempt.state) || meter.weighted_size(attempt) * time <= 0_s) continue;
    const std::size_t group = groups.of(attempt);
    if (group == tallies.size()) tallies.emplace_back(*period);
    tallies[group].add(attempt, meter, time);
  }
  double all_work = 0;
  for (const detail::class_tally& each : tallies) all_work += each.work();
  std::vector<job_class> classes;
  classes.reserve(tallies.size());
  for (std::size_t i = 0; i < tallies.size(); ++i)
    classes.push_back(tallies[i].result(groups.name(i), all_work, meter.counts_gpus()));
  detail::sort_by(classes, [](const job_class& each) { return -each.share.base; });
  return classes;
}

/// A class as a workload: of hours of the reference GPU or, from a log without GPUs, of core-hours.
[[nodiscard]] inline batch batch_of(const job_class& jobs, fraction ceiling = 100_pct) {
  if (!jobs.gpu_intensity) {
    return {
        .name = jobs.name,
        .volume = jobs.volume,
        .ceiling = ceiling,
        .core_intensity = detail::require_known("job_class.core_intensity", jobs.core_intensity)};
  }
  return {.name = jobs.name,
          .volume = jobs.volume,
          .intensity = *jobs.gpu_intensity,
          .ceiling = ceiling,
          .largest_job = jobs.sizes.empty() ? std::nullopt : std::optional(jobs.sizes.back().size),
          .footprint = jobs.footprint};
}

/// The same at its mean, peak and busiest week.
[[nodiscard]] inline auto envelope_of(const job_class& jobs, fraction ceiling = 100_pct) {
  return envelope_of(batch_of(jobs, ceiling), detail::require_known("job_class.surge", jobs.surge));
}

}  // namespace plenum
