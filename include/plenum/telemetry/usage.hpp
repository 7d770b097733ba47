#pragma once

// What a set of jobs held, how long they waited, how they ended, and how much they used.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "plenum/telemetry/detail/attempt_meter.hpp"
#include "plenum/telemetry/wait_distribution.hpp"

namespace plenum {

/// How the attempts that ran and are over ended. The rates add up to 100 %.
struct outcome_rates {
  std::int64_t attempts = 0;
  fraction completed{};
  fraction failed{};  ///< With running out of memory, and losing a node.
  fraction timed_out{};
  fraction cancelled{};
  fraction interrupted{};  ///< Preempted, requeued or resized.
};

/// Used over requested, for the attempts that are over and have both figures.
struct used_share {
  std::int64_t attempts = 0;
  fraction share{};
};

/// Each attempt weighs as much as it asked for. A use that nothing measured is unknown.
struct allocation_use {
  std::optional<used_share> time{};  ///< Run time over the time limit.
  std::optional<used_share> cores{};
  std::optional<used_share> memory{};  ///< At its peak, for attempts on one node.
  std::optional<used_share> gpus{};
};

/// The measures of a whole log, or of one group in it.
struct job_usage {
  std::string reference_gpu{};  ///< Empty if the log names no type.
  std::int64_t jobs = 0;        ///< A requeued job is one, with several `attempts`.
  std::int64_t attempts = 0;
  std::optional<plenum::gpu_time> gpu_time{};  ///< In hours of the reference GPU.
  plenum::gpu_time unweighted_gpu_time{};      ///< On types of unknown worth: not in `gpu_time`.
  std::optional<plenum::core_time> core_time{};
  std::optional<wait_distribution> waits{};  ///< With the jobs that still wait.
  std::optional<outcome_rates> outcomes{};
  allocation_use use{};
};

namespace detail {

/// Waits, each with the number of jobs that had it: a waiting array may have a million tasks.
using counted_waits = std::vector<std::pair<double, std::int64_t>>;

/// As `percentile`, over `count` sorted values.
inline duration counted_percentile(const counted_waits& waits, std::int64_t count, double share) {
  const double rank = share * static_cast<double>(count - 1);
  std::int64_t seen = 0;
  for (std::size_t i = 0; i + 1 < waits.size(); ++i) {
    seen += waits[i].second;
    const double beyond = rank - static_cast<double>(seen - 1);
    if (beyond >= 1) continue;
    return duration{waits[i].first +
                    (std::max)(0.0, beyond) * (waits[i + 1].first - waits[i].first)};
  }
  return duration{waits.back().first};
}

struct use_tally {
  std::int64_t attempts = 0;
  double used = 0;
  double requested = 0;

  void add(double of_it, double asked, double weight) {
    if (!(of_it >= 0 && asked * weight > 0)) return;
    merge({1, (std::min)(of_it, asked), asked}, weight);
  }
  void merge(const use_tally& other, double share) {
    attempts += other.attempts;
    used += other.used * share;
    requested += other.requested * share;
  }
  [[nodiscard]] std::optional<used_share> result() const {
    if (attempts == 0) return std::nullopt;
    return used_share{attempts, fraction{used / requested}};
  }
};

/// The running sums behind a `job_usage`.
class usage_tally {
 public:
  void add_run(const job_record& attempt, const attempt_meter& meter, double share) {
    const recorded<duration> time = *attempt.run_time * share;
    ++sums_.attempts;
    sums_.jobs += attempt.rerun ? 0 : 1;
    add_known(sums_.core_time, attempt.cores, time);
    const std::optional<double> weight = meter.gpu_weight(attempt);
    add_known(sums_.gpu_time, recorded(*attempt.gpus * weight.value_or(0)), time);
    if (!weight) sums_.unweighted_gpu_time += attempt.gpus.value_or({}) * time.value_or({});
    if (!has_ended(attempt.state)) return;
    if (attempt.state != job_state::unknown) ++ended_[outcome_index(attempt.state)];
    add_use(attempt, meter.weighted_size(attempt), share);
  }

  void add_wait(const observed_wait& wait, std::int64_t tasks) {
    waits_.emplace_back((wait.to - wait.from).base, tasks);
    (wait.over ? started_ : waiting_) += tasks;
  }

  /// Takes in `share` of the other's hours, and all of its jobs and waits.
  void merge(const usage_tally& other, double share = 1) {
    const job_usage& more = other.sums_;
    sums_.jobs += more.jobs;
    sums_.attempts += more.attempts;
    if (more.gpu_time) sums_.gpu_time = sums_.gpu_time.value_or(0_gpu_h) + *more.gpu_time * share;
    if (more.core_time)
      sums_.core_time = sums_.core_time.value_or(0_core_h) + *more.core_time * share;
    sums_.unweighted_gpu_time += more.unweighted_gpu_time * share;
    for (std::size_t i = 0; i < ended_.size(); ++i) ended_[i] += other.ended_[i];
    for (std::size_t i = 0; i < uses_.size(); ++i) uses_[i].merge(other.uses_[i], share);
    waits_.insert(waits_.end(), other.waits_.begin(), other.waits_.end());
    started_ += other.started_;
    waiting_ += other.waiting_;
  }

  /// Counts and hours only.
  [[nodiscard]] const job_usage& sums() const { return sums_; }

  job_usage result(const attempt_meter& meter) {
    job_usage usage = sums_;
    usage.reference_gpu = meter.scale().reference;
    usage.waits = distribution(meter.origin());
    usage.outcomes = rates();
    usage.use = {uses_[0].result(), uses_[1].result(), uses_[2].result(), uses_[3].result()};
    return usage;
  }

 private:
  /// In the order of `outcome_rates`.
  static std::size_t outcome_index(job_state state) {
    if (state == job_state::completed) return 0;
    if (is_failure(state)) return 1;
    if (state == job_state::timed_out) return 2;
    return state == job_state::cancelled ? 3 : 4;
  }

  void add_use(const job_record& attempt, double size, double share) {
    const double run = (*attempt.run_time).base;
    uses_[0].add(run, (*attempt.time_limit).base, size * share);
    uses_[1].add((*attempt.used_core_time).base, (*attempt.cores).base * run, share);
    if (!(*attempt.nodes > node_count{1}))
      uses_[2].add((*attempt.peak_memory).base, (*attempt.memory).base, run * share);
    uses_[3].add(*attempt.busy_gpus / *attempt.gpus, 1, size * run * share);
  }

  std::optional<wait_distribution> distribution(wait_origin origin) {
    if (waits_.empty()) return std::nullopt;
    std::ranges::sort(waits_);
    const std::int64_t count = started_ + waiting_;
    duration sum;
    for (const auto& [wait, jobs] : waits_) sum += jobs * duration{wait};
    const auto at = [&](double share) { return counted_percentile(waits_, count, share); };
    return wait_distribution{origin,  started_, waiting_, sum / count, at(0.5),
                             at(0.9), at(0.95), at(0.99), at(1)};
  }

  [[nodiscard]] std::optional<outcome_rates> rates() const {
    const std::int64_t all = std::accumulate(ended_.begin(), ended_.end(), std::int64_t{0});
    if (all == 0) return std::nullopt;
    const auto rate = [&](std::size_t i) {
      return fraction{static_cast<double>(ended_[i]) / static_cast<double>(all)};
    };
    return outcome_rates{all, rate(0), rate(1), rate(2), rate(3), rate(4)};
  }

  job_usage sums_;
  std::array<std::int64_t, 5> ended_{};
  std::array<use_tally, 4> uses_{};  ///< In the order of `allocation_use`.
  counted_waits waits_;
  std::int64_t started_ = 0;
  std::int64_t waiting_ = 0;
};

}  // namespace detail

/// The measures of all of a log's jobs.
[[nodiscard]] inline job_usage usage_of(const job_log& log, const measure_options& options = {}) {
  const detail::attempt_meter meter(log, options);
  detail::usage_tally tally;
  for (const job_record& attempt : log.attempts) {
    if (const auto share = meter.share(attempt)) tally.add_run(attempt, meter, *share);
    if (const auto wait = meter.wait_in_period(attempt)) tally.add_wait(*wait, attempt.tasks);
  }
  return tally.result(meter);
}

}  // namespace plenum
