#pragma once

// Calibrates a replay on a log, fits the site's rules, and diagnoses the waits.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/planning/detail/logged_evidence.hpp"
#include "plenum/planning/detail/logged_nodes.hpp"
#include "plenum/planning/detail/named_machine.hpp"
#include "plenum/planning/detail/queue_reviewer.hpp"
#include "plenum/simulate/calibration.hpp"
#include "plenum/simulate/queue_diagnosis.hpp"
#include "plenum/simulate/rules_fit.hpp"

namespace plenum::detail {

/// The median over the days on which jobs asked for more than there is.
inline std::optional<std::int64_t> usual_usable_units(std::span<const usable_day> days) {
  std::vector<double> units;
  for (const usable_day& day : days) units.push_back(static_cast<double>(day.units));
  return units.empty() ? std::nullopt : std::optional(floor_count(percentile(units, 50_pct)));
}

class wait_reviewer {
 public:
  wait_reviewer(const job_log& log, const logged_requests& requests, const site& place,
                std::vector<job_evidence> evidence)
      : log_(log),
        requests_(requests),
        place_(place),
        evidence_(std::move(evidence)),
        order_(arrival_order(requests.jobs).positions) {
    const auto untimed = [this](std::size_t i) { return !evidence_[i].wait; };
    is_timed_ = 10 * std::ranges::count_if(order_, untimed) <= std::ssize(order_);
    if (is_timed_) std::erase_if(order_, untimed);
  }

  [[nodiscard]] wait_review review(std::int64_t installed, const logged_nodes& nodes) {
    wait_review result{installed};
    chosen_ = order_;
    if (is_timed_) calibrate(result);
    units_ = schedulable(result.units);
    const rules_search search = search_for(result.units, nodes);
    keep_affordable(search.units_per_node.empty() ? 1 : units_ / search.units_per_node[0]);
    result.jobs_diagnosed = std::ssize(chosen_);
    diagnose(result, search);
    return result;
  }

  /// The model of the site that `review` found.
  [[nodiscard]] site_replay as_run(const wait_review& found) const {
    if (found.rules_correction) {
      return {jobs_at(arrival_order(requests_.jobs).positions), found.rules,
              *found.rules_correction, units_};
    }
    return site_replay(requests_.jobs,
                       found.calibration ? found.calibration->correction : wait_correction{});
  }

  /// A textbook replay of the jobs as a remedy leaves them, corrected to the waits that it leaves.
  [[nodiscard]] site_replay after(const queue_remedy& remedy, double error) const {
    const std::vector<job_request> diagnosed = remedied(chosen_, remedy.cause);
    wait_correction correction = correction_between(
        mean_wait_in(diagnosed, replay(diagnosed, units_)), remedy.mean_wait.expected);
    correction.error = error;
    return site_replay(remedied(arrival_order(requests_.jobs).positions, remedy.cause), correction);
  }

 private:
  using positions = std::span<const std::size_t>;

  [[nodiscard]] const job_record& attempt(std::size_t i) const {
    return log_.attempts[requests_.attempts[i]];
  }
  [[nodiscard]] std::int64_t nodes_held(std::size_t i) const {
    return ceil_count(attempt(i).nodes.value_or({}).base);
  }
  [[nodiscard]] std::int64_t schedulable(std::int64_t installed) const {
    return (std::max)(schedulable_units(installed, place_.losses), largest_size(requests_.jobs));
  }

  /// Where a log has one QOS, its partitions stand in, so that a cap on one of them is found.
  [[nodiscard]] std::vector<cluster_job> jobs_at(positions chosen) const {
    const bool one_qos = std::ranges::all_of(
        order_, [this](std::size_t i) { return attempt(i).qos == attempt(order_[0]).qos; });
    std::vector<cluster_job> jobs;
    jobs.reserve(chosen.size());
    for (const std::size_t i : chosen) {
      const job_request& job = requests_.jobs[i];
      const job_record& record = attempt(i);
      jobs.push_back({.submit = job.submit,
                      .size = job.size,
                      .run_time = job.run_time,
                      .time_limit = job.time_limit,
                      .nodes = (std::min)(nodes_held(i), job.size),
                      .user = static_cast<std::int32_t>(record.user),
                      .account = static_cast<std::int32_t>(record.account),
                      .qos = static_cast<std::int32_t>(one_qos ? record.partition : record.qos)});
    }
    return jobs;
  }

  [[nodiscard]] std::vector<duration> starts_at(positions chosen) const {
    std::vector<duration> starts;
    starts.reserve(chosen.size());
    for (const std::size_t i : chosen) starts.push_back(*attempt(i).start);
    return starts;
  }

  [[nodiscard]] std::vector<job_request> remedied(positions chosen, queue_cause remedy) const {
    std::vector<job_request> jobs;
    for (const std::size_t i : chosen) {
      const double left = share_left(remedy, evidence_[i]);
      const job_request& job = requests_.jobs[i];
      const duration limit = remedy == queue_cause::time_limits ? 0_s : job.time_limit;
      if (left > 0) jobs.push_back({job.submit, job.size, job.run_time * left, limit * left});
    }
    // The remedy for failures may leave nothing of a tiny log.
    return jobs.empty() ? remedied(chosen, queue_cause::shortage) : jobs;
  }

  static duration mean_wait_in(std::span<const job_request> jobs,
                               std::span<const duration> starts) {
    duration sum;
    for (std::size_t i = 0; i < jobs.size(); ++i) sum += starts[i] - jobs[i].submit;
    return sum / std::ssize(jobs);
  }

  void calibrate(wait_review& result) {
    const std::vector<cluster_job> jobs = jobs_at(order_);
    const std::vector<duration> starts = starts_at(order_);
    const std::vector<usable_day> days = usable_days_of({jobs, starts}, result.units);
    result.units = (std::max)(result.units, usual_usable_units(days).value_or(0));
    result.calibration = wait_calibration_of(jobs, starts, schedulable(result.units));
    chosen_ = chosen_.subspan(static_cast<std::size_t>(result.calibration->left_out));
  }

  /// The latest jobs that some twenty simulations can take in seconds. One costs about the jobs
  /// times the length of their queue, which by Little's law is their summed wait over the period;
  /// and placing a job may look at every node.
  void keep_affordable(std::int64_t nodes) {
    const auto most_jobs = static_cast<std::size_t>(
        std::clamp<std::int64_t>(25'000'000 / std::max<std::int64_t>(1, nodes), 30'000, 250'000));
    constexpr double most_queue_visits = 3e8;
    for (chosen_ = chosen_.last((std::min)(chosen_.size(), most_jobs));;
         chosen_ = chosen_.last(chosen_.size() * 2 / 3)) {
      const std::vector<job_request> jobs = remedied(chosen_, queue_cause::shortage);
      const std::vector<duration> starts = replay(jobs, units_);
      const auto count = static_cast<double>(jobs.size());
      const duration period = (std::ranges::max)(starts)-jobs.front().submit;
      if (count * count * mean_wait_in(jobs, starts) <= most_queue_visits * period) return;
    }
  }

  /// The site's node. Failing that, the least size that holds what any node did and divides the
  /// cluster; and that of the nodes that the log names, or else the usual eight GPUs.
  [[nodiscard]] rules_search search_for(std::int64_t installed, const logged_nodes& nodes) const {
    const bool has_gpus = requests_.unit == scarce_unit::gpus;
    std::int64_t part = nodes.largest();
    for (const std::size_t i : chosen_) {
      if (has_gpus && nodes_held(i) > 0)
        part = (std::max)(part, divide_up(requests_.jobs[i].size, nodes_held(i)));
    }
    rules_search search;
    std::vector<std::int64_t>& sizes = search.units_per_node;
    const auto offer = [&](std::int64_t each) {
      if (each > 1 && each >= part && installed % each == 0 && std::ranges::count(sizes, each) == 0)
        sizes.push_back(each);
    };
    if (place_.node) {
      sizes.push_back(units_in(*place_.node, requests_.unit));
    } else {
      for (std::int64_t each = part; each < 2 * part && sizes.empty(); ++each) offer(each);
      offer(nodes.count() > 0 ? installed / nodes.count() : (has_gpus && part > 0 ? 8 : 0));
    }
    if (!sizes.empty()) search.shown = nodes.placement(sizes[0]);
    return search;
  }

  /// With no recorded waits to fit to: packed on the likeliest node, if every job then runs.
  [[nodiscard]] site_rules assumed_rules(const rules_search& search) const {
    if (search.units_per_node.empty()) return {};
    const std::int64_t each = search.units_per_node[0];
    const bool all_run = std::ranges::all_of(chosen_, [&](std::size_t i) {
      const std::int64_t fewest = divide_up(requests_.jobs[i].size, each);
      const std::int64_t nodes = nodes_held(i) > 0 ? nodes_held(i) : fewest;
      return nodes >= fewest && nodes <= units_ / each;
    });
    return all_run && units_ >= 2 * each ? site_rules{site_rules::placing::packed, each}
                                         : site_rules{};
  }

  void diagnose(wait_review& result, rules_search search) const {
    constexpr std::size_t most_sized_by_rules = 100'000;
    const std::vector<cluster_job> jobs = jobs_at(chosen_);
    diagnosis_options options;
    for (const std::size_t i : chosen_) options.evidence.push_back(evidence_[i]);
    if (!is_timed_) {
      result.rules = assumed_rules(search);
      for (job_evidence& each : options.evidence) each.wait.reset();
      result.diagnosis = queue_diagnosis_of(jobs, queue_model_of(result.rules, units_), options);
      return;
    }
    const std::vector<duration> starts = starts_at(chosen_);
    search.outages = result.calibration->effects.outages;
    const rules_fit fit = rules_fit_of(jobs, starts, units_, search);
    result.rules = fit.rules;
    result.mismatch = fit.mismatch;
    result.outage_wait = fit.outage_wait;
    queue_model model = queue_model_of(fit.rules, units_);
    model.correction = result.calibration->correction;
    if (fit.mismatch < (std::min)(0.4, 0.75 * fit.textbook_mismatch) &&
        order_.size() <= most_sized_by_rules && 10 * chosen_.size() >= 9 * order_.size()) {
      model.correction =
          correction_between(schedule_of(jobs, model.cluster, model.policy).mean_wait(),
                             mean_wait_of(jobs, starts, 0, jobs.size()));
      model.correction.error = usual_wait_error;
      result.rules_correction = model.correction;
    }
    result.diagnosis = queue_diagnosis_of(jobs, model, options);
  }

  const job_log& log_;
  const logged_requests& requests_;
  const site& place_;
  std::vector<job_evidence> evidence_;
  std::vector<std::size_t> order_;  ///< By arrival; only the jobs with starts, if `is_timed_`.
  positions chosen_;                ///< Those of them that are diagnosed.
  std::int64_t units_ = 0;          ///< That the scheduler has.
  bool is_timed_ = false;
};

}  // namespace plenum::detail
