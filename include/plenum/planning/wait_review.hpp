#pragma once

// A review's calibration and diagnosis.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "plenum/planning/detail/named_machine.hpp"
#include "plenum/planning/queue_review.hpp"
#include "plenum/simulate/calibration.hpp"
#include "plenum/simulate/queue_diagnosis.hpp"
#include "plenum/telemetry/logged_jobs.hpp"

namespace plenum {

/// How far a replay can be trusted on this log, and why its jobs wait.
struct wait_review {
  /// The size that both assume: today's, or what the jobs usually held on busy days if that is
  /// more.
  std::int64_t units = 0;
  std::optional<wait_calibration> calibration{};  ///< Absent unless 90 % of the starts are known.
  queue_diagnosis diagnosis{};
  std::int64_t jobs_diagnosed = 0;  ///< The latest ones, in a log that is too long for them all.
};

namespace detail {

/// The median over the days on which jobs asked for more than there is.
inline std::optional<std::int64_t> usual_usable_units(const site_effects& effects) {
  std::vector<double> units;
  for (const usable_day& day : effects.usable) units.push_back(static_cast<double>(day.units));
  return units.empty() ? std::nullopt : std::optional(floor_count(percentile(units, 50_pct)));
}

/// A wait target in terms of the replay. A delay that uses up all of it cannot be bought off, so
/// the target then holds for the rest of the wait.
constexpr duration replayed_limit(duration within, const wait_correction& correction) {
  return (within > correction.delay ? within - correction.delay : within) / correction.stretch;
}

class wait_reviewer {
 public:
  wait_reviewer(const job_log& log, const logged_requests& requests, const site& place)
      : log_(log),
        requests_(requests),
        place_(place),
        logged_(logged_jobs_of(log, requests)),
        order_(arrival_order(requests.jobs).positions) {
    const auto untimed = [this](std::size_t i) { return !logged_.starts[i]; };
    is_timed_ = 10 * std::ranges::count_if(order_, untimed) <= std::ssize(order_);
    if (is_timed_) std::erase_if(order_, untimed);
  }

  [[nodiscard]] wait_review review(std::int64_t installed) const {
    wait_review result{installed};
    std::span<const std::size_t> chosen = order_;
    if (is_timed_) {
      std::vector<duration> starts;
      for (const std::size_t i : order_) starts.push_back(*logged_.starts[i]);
      const std::vector<cluster_job> jobs = jobs_at(order_);
      const site_effects effects = site_effects_of(jobs, starts, installed);
      result.units = std::max(installed, usual_usable_units(effects).value_or(0));
      result.calibration = wait_calibration_of(jobs, starts, schedulable(result.units));
      chosen = chosen.subspan(static_cast<std::size_t>(result.calibration->left_out));
    }
    chosen = affordable(chosen, schedulable(result.units));
    result.jobs_diagnosed = std::ssize(chosen);
    result.diagnosis = diagnose(chosen, result);
    return result;
  }

 private:
  [[nodiscard]] const job_record& attempt(std::size_t i) const {
    return log_.attempts[requests_.attempts[i]];
  }
  [[nodiscard]] std::int64_t nodes_held(std::size_t i) const {
    return ceil_count(attempt(i).nodes.value_or({}).base);
  }

  [[nodiscard]] std::int64_t schedulable(std::int64_t installed) const {
    return std::max(schedulable_units(installed, place_.losses), largest_size(requests_.jobs));
  }

  [[nodiscard]] std::vector<cluster_job> jobs_at(std::span<const std::size_t> chosen) const {
    std::vector<cluster_job> jobs;
    jobs.reserve(chosen.size());
    for (const std::size_t i : chosen) jobs.push_back(logged_.jobs[i]);
    return jobs;
  }

  /// The latest jobs that a dozen simulations can take in seconds. One costs about the jobs times
  /// the length of their queue, which by Little's law is their summed wait over the period.
  [[nodiscard]] std::span<const std::size_t> affordable(std::span<const std::size_t> chosen,
                                                        std::int64_t units) const {
    constexpr std::size_t most_jobs = 250'000;
    constexpr double most_queue_visits = 3e8;
    for (chosen = chosen.last(std::min(chosen.size(), most_jobs));;
         chosen = chosen.last(chosen.size() * 2 / 3)) {
      const std::vector<cluster_job> jobs = jobs_at(chosen);
      const std::vector<duration> starts = replay(requests_in(jobs), units);
      const auto count = static_cast<double>(jobs.size());
      const duration waited = count * mean_wait_of(jobs, starts, 0, jobs.size());
      if (count * waited <= most_queue_visits * (std::ranges::max(starts) - jobs.front().submit))
        return chosen;
    }
  }

  /// The site's node. Failing that, in a GPU log, the least size that holds any job's part of a
  /// node and divides the cluster. 0 if there is none.
  [[nodiscard]] std::int64_t units_per_node(std::int64_t installed) const {
    if (place_.node) return units_in(*place_.node, requests_.unit);
    if (requests_.unit != scarce_unit::gpus) return 0;
    std::int64_t part = 0;
    for (const std::size_t i : order_) {
      if (nodes_held(i) > 0) part = std::max(part, divide_up(logged_.jobs[i].size, nodes_held(i)));
    }
    for (std::int64_t each = part; each > 1 && each < 2 * part; ++each) {
      if (installed % each == 0) return each;
    }
    return 0;
  }

  /// Gives the jobs their nodes, and returns the cluster; or a pool, if nodes are unknown or too
  /// few.
  [[nodiscard]] scheduled_cluster place_on_nodes(std::span<cluster_job> jobs,
                                                 std::span<const std::size_t> chosen,
                                                 std::int64_t installed) const {
    const std::int64_t units = schedulable(installed);
    const std::int64_t each = units_per_node(installed);
    if (each == 0 || units / each < 2 || units / each * each < largest_size(requests_.jobs))
      return flat_cluster(units);
    for (std::size_t at = 0; at < jobs.size(); ++at) {
      const std::int64_t nodes = nodes_held(chosen[at]);
      if (nodes * each >= jobs[at].size && nodes <= units / each) jobs[at].nodes = nodes;
    }
    return {.groups = {{.nodes = units / each, .units = each}}};
  }

  [[nodiscard]] queue_diagnosis diagnose(std::span<const std::size_t> chosen,
                                         const wait_review& so_far) const {
    std::vector<cluster_job> jobs = jobs_at(chosen);
    queue_model model{place_on_nodes(jobs, chosen, so_far.units)};
    diagnosis_options options{.staging_in_runs =
                                  std::min(place_.losses.data_staging.value_or(0_pct), 99_pct)};
    duration waited;
    bool spared = false;  // Nobody ends all failures, so the remedy spares every other one.
    for (std::size_t at = 0; at < jobs.size(); ++at) {
      waited += logged_.starts[chosen[at]].value_or(jobs[at].submit) - jobs[at].submit;
      if (!is_failure(attempt(chosen[at]).state)) continue;
      spared = !spared;
      if (spared) options.failed.push_back(at);
    }
    if (so_far.calibration) {
      options.recorded_wait = waited / std::ssize(jobs);
      model.correction = so_far.calibration->correction;
    }
    return queue_diagnosis_of(jobs, model, options);
  }

  const job_log& log_;
  const logged_requests& requests_;
  const site& place_;
  logged_jobs logged_;
  std::vector<std::size_t> order_;  ///< By arrival; only the jobs with starts, if `is_timed_`.
  bool is_timed_ = false;
};

}  // namespace detail
}  // namespace plenum
