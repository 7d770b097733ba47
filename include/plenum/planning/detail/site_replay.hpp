#pragma once

// A log's jobs on any size of cluster: the one model behind a review's waits, size and curve.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/job_request.hpp"
#include "plenum/simulate/site_rules.hpp"
#include "plenum/simulate/smallest_cluster.hpp"

namespace plenum::detail {

/// A wait target in terms of the replay. A delay that uses up all of it cannot be bought off, so
/// the target then holds for the rest of the wait.
constexpr duration replayed_limit(duration within, const wait_correction& correction) {
  return (within > correction.delay ? within - correction.delay : within) / correction.stretch;
}

class site_replay {
 public:
  /// Under EASY backfilling on one pool.
  explicit site_replay(std::vector<job_request> jobs, const wait_correction& correction = {})
      : jobs_(std::move(jobs)), correction_(correction), largest_(largest_size(jobs_)) {}

  /// Under a site's own rules. Searches begin at `today`.
  site_replay(std::vector<cluster_job> jobs, site_rules rules, const wait_correction& correction,
              std::int64_t today)
      : site_replay(requests_in(jobs), correction) {
    ruled_ = {std::move(jobs), std::move(rules), today};
  }

  [[nodiscard]] std::span<const job_request> jobs() const { return jobs_; }
  [[nodiscard]] const wait_correction& correction() const { return correction_; }
  [[nodiscard]] std::int64_t largest() const { return largest_; }
  /// What sizes are multiples of.
  [[nodiscard]] std::int64_t grain() const {
    return ruled_ ? std::max<std::int64_t>(1, ruled_->rules.units_per_node) : 1;
  }

  /// Uncorrected. Nothing, if some job cannot run.
  [[nodiscard]] std::optional<std::vector<duration>> starts(std::int64_t units) const {
    if (units < (std::max)(largest_, grain())) return std::nullopt;
    if (!ruled_) return replay(jobs_, units);
    const queue_model model = queue_model_of(ruled_->rules, units);
    const job_schedule schedule = schedule_of(ruled_->jobs, model.cluster, model.policy);
    if (schedule.stranded > 0) return std::nullopt;
    std::vector<duration> all = starts_of(schedule);
    for (duration& start : all) start += ruled_->rules.staging;
    return all;
  }

  /// Whether the waits keep `limit`, which is in terms of the replay.
  [[nodiscard]] bool passes(std::int64_t units, wait_promise limit) const {
    const std::optional<std::vector<duration>> all = starts(units);
    return all && keeps(waits_of(jobs_, *all, limit.share), limit.within);
  }

  /// The target of `search` is in terms of the replay. Nothing, if the rules break it on any size.
  [[nodiscard]] std::optional<cluster_size> smallest(const size_search& search) const {
    if (!ruled_) return smallest_cluster_of(jobs_, search);
    constexpr std::int64_t most_growth = 16;
    ruled_trial trial{*this, search};
    const std::int64_t today = divide_up(ruled_->today, search.step);
    const std::int64_t least = divide_up(largest_, search.step);
    // Small clusters have long queues, which are slow to simulate: so work outwards from today.
    std::int64_t high = today;
    std::int64_t low = today;
    for (; !trial.passes(high); high *= 2) {
      if (high >= most_growth * today) return std::nullopt;
      low = high + 1;
    }
    while (low == high && high > least) {
      const std::int64_t lower = (std::max)(least, high * 7 / 8);
      low = lower + 1;
      if (!trial.passes(lower)) break;
      low = high = lower;
    }
    const auto [best, lowest_tried] = least_passing(trial, low, high, 0);
    return cluster_size{best * search.step, lowest_tried <= least ? 0 : lowest_tried * search.step};
  }

 private:
  struct ruled_jobs {
    std::vector<cluster_job> jobs;
    site_rules rules;
    std::int64_t today;
  };

  struct ruled_trial {
    const site_replay& model;
    const size_search& search;

    [[nodiscard]] bool passes(std::int64_t steps) const {
      return model.passes(steps * search.step, search.target);
    }
    static std::int64_t effort() { return 0; }
  };

  std::vector<job_request> jobs_;
  wait_correction correction_;
  std::int64_t largest_;
  std::optional<ruled_jobs> ruled_;
};

}  // namespace plenum::detail
