#pragma once

// Finds the placement and policy under which a simulation best repeats a log's recorded waits.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/simulate/shown_quotas.hpp"
#include "plenum/simulate/site_rules.hpp"

namespace plenum {

/// What is known of a cluster's nodes.
struct rules_search {
  std::vector<std::int64_t> units_per_node{};  ///< Those to try, the likeliest first.
  std::optional<site_rules::placing> shown{};  ///< By the nodes that the jobs were given.
  std::int64_t threads = 1;
  std::vector<node_window> outages{};  ///< To try, such as those of `site_effects_of`.
};

/// The best rules, and how good they are.
struct rules_fit {
  site_rules rules{};
  /// The error in the waits over the sum of the recorded and the simulated ones: the mean of that
  /// job by job, and by size and stretch of the log. 0 is exact, and 100 % is nothing in common.
  fraction mismatch{};
  fraction textbook_mismatch{};  ///< That of the default `site_rules`.
  /// What the search's outages add to the mean wait. Present if they lower the mismatch, and both
  /// mismatches are then with them.
  std::optional<duration> outage_wait{};
};

namespace detail {

/// Infinite if a job is stranded. One job placed otherwise shifts all later waits, so sums count as
/// well as single jobs.
inline double mismatch_of(std::span<const cluster_job> jobs, std::span<const duration> starts,
                          const queue_model& model) {
  constexpr std::size_t stretches = 8;
  const job_schedule schedule = schedule_of(jobs, model.cluster, model.policy);
  if (schedule.stranded > 0) return infinity;
  std::vector<double> cells(stretches * size_classes);
  double both = 0;
  double errors = 0;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const double wait = (starts[i] - jobs[i].submit).base;
    const double error = schedule.jobs[i].waited.base - wait;
    both += 2 * wait + error;
    errors += std::abs(error);
    cells[size_class_of(jobs[i].size) * stretches + i * stretches / jobs.size()] += error;
  }
  for (const double error : cells) errors += std::abs(error);
  return errors / (2 * (std::max)(both, 1.0));
}

class rules_finder {
 public:
  rules_finder(std::span<const cluster_job> jobs, std::span<const duration> starts,
               std::int64_t units, const rules_search& search)
      : jobs_(jobs), starts_(starts), units_(units), search_(search), places_(placements()) {}

  rules_fit find() {
    std::vector<trial> finals{{places_.front()}};
    if (!finals[0].rules.is_textbook()) finals.emplace_back();
    run(finals, jobs_.size());
    try_outages(finals);
    const fraction textbook{finals.back().mismatch};
    if (finals[0].mismatch > good_enough) {
      std::vector<trial> others = screened();
      run(others, jobs_.size());
      finals.insert(finals.end(), others.begin(), others.end());
    }
    const trial& best = *std::ranges::min_element(finals, {}, [this](auto& t) { return score(t); });
    return {best.rules, fraction{best.mismatch}, textbook, outage_wait(best.rules)};
  }

 private:
  static constexpr double good_enough = 0.01;
  static constexpr std::size_t finalists = 3;

  struct trial {
    site_rules rules{};
    double mismatch = infinity;
  };

  /// Rules that nothing but the fit speaks for must fit much better, or a queue that no rule
  /// explains would be put down to whichever makes waits as long. The handicaps are judgements.
  [[nodiscard]] double score(const trial& each) const {
    const site_rules& rules = each.rules;
    double handicap = 1;
    if (rules.placement != places_[0].placement) handicap *= search_.shown ? 1.5 : 1.1;
    if (rules.units_per_node != places_[0].units_per_node) handicap *= 1.05;
    if (rules.backfill != site_rules::backfilling::easy)
      handicap *= rules.backfill == site_rules::backfilling::short_only ? 1.2 : 1.5;
    if (rules.order != site_rules::ordering::oldest) handicap *= 1.5;
    if (rules.staging > 0_s) handicap *= 1.5;
    if (!rules.quotas.empty()) handicap *= rules.quotas[0].per == &cluster_job::user ? 1.05 : 1.1;
    return handicap * (each.mismatch + good_enough);
  }

  /// On the first `count` jobs, whose waits later ones hardly change.
  void run(std::span<trial> trials, std::size_t count) const {
    in_parallel(trials.size(), search_.threads, [&](std::size_t i) {
      trials[i].mismatch = mismatch_of(jobs_.first(count), starts_.first(count),
                                       model_of(trials[i].rules, has_outages_));
    });
  }

  [[nodiscard]] queue_model model_of(const site_rules& rules, bool with_outages) const {
    queue_model model = queue_model_of(rules, units_);
    if (with_outages) model.cluster.windows = search_.outages;
    return model;
  }

  /// A quiet cluster with a held job also looks down, so outages must earn their place.
  void try_outages(std::vector<trial>& trials) {
    if (search_.outages.empty()) return;
    std::vector<trial> again = trials;
    has_outages_ = true;
    run(again, jobs_.size());
    has_outages_ = 1.05 * again[0].mismatch < trials[0].mismatch;
    if (has_outages_) trials = std::move(again);
  }

  [[nodiscard]] std::optional<duration> outage_wait(const site_rules& rules) const {
    if (!has_outages_) return std::nullopt;
    const auto mean_wait = [&](bool with_outages) {
      const queue_model model = model_of(rules, with_outages);
      return schedule_of(jobs_, model.cluster, model.policy).mean_wait();
    };
    return (std::max)(duration{}, mean_wait(true) - mean_wait(false));
  }

  /// The likeliest first. Nodes make no difference to jobs that all take whole ones.
  [[nodiscard]] std::vector<site_rules> placements() const {
    using placing = site_rules::placing;
    std::vector<site_rules> all;
    for (const std::int64_t each : search_.units_per_node) {
      const auto is_whole = [each](const cluster_job& job) {
        return job.size % each == 0 && (job.nodes == 0 || job.size == job.nodes * each);
      };
      if (2 * each > units_ || std::ranges::all_of(jobs_, is_whole)) {
        if (all.empty()) all.emplace_back();
        continue;
      }
      const placing likely = search_.shown.value_or(placing::packed);
      all.push_back({likely, each});
      for (const placing other :
           {placing::packed, placing::spread, placing::first_fit, placing::exclusive}) {
        if (other != likely && (other != placing::exclusive || could_be_unshared(each)))
          all.push_back({other, each});
      }
    }
    if (all.empty() || !all[0].is_textbook()) all.emplace_back();
    return all;
  }

  /// Whether the jobs on record never held more nodes than there are, had each had its own.
  [[nodiscard]] bool could_be_unshared(std::int64_t each) const {
    std::vector<job_request> in_nodes;
    in_nodes.reserve(jobs_.size());
    for (const cluster_job& job : jobs_)
      in_nodes.push_back(
          {job.submit, (std::max)(job.nodes, divide_up(job.size, each)), job.run_time});
    return occupancy_of(in_nodes, starts_, 1).peak <= units_ / each;
  }

  /// Whether all but 2 % of the jobs started no sooner than the one before them.
  [[nodiscard]] bool started_in_order() const {
    std::size_t passed = 0;
    for (std::size_t i = 1; i < jobs_.size(); ++i)
      passed += starts_[i] < starts_[i - 1] - 1_min ? 1U : 0U;
    return 50 * passed <= jobs_.size();
  }

  /// None; each kind of cap that the schedule shows; and staging, if no job started at once.
  [[nodiscard]] std::vector<site_rules> constraints() const {
    std::vector<site_rules> all(1);
    const recorded_events record(jobs_, starts_);
    for (const auto per : {&cluster_job::user, &cluster_job::account, &cluster_job::qos}) {
      std::vector<job_quota> caps = quota_finder(record, per, units_).find();
      if (!caps.empty()) all.push_back({.quotas = std::move(caps)});
    }
    duration least{infinity};
    for (std::size_t i = 0; i < jobs_.size(); ++i)
      least = (std::min)(least, starts_[i] - jobs_[i].submit);
    if (least >= 1_min && holds_nodes_for(least, record)) all.push_back({.staging = least});
    return all;
  }

  /// A delay that holds no nodes, such as a begin time, ends as it pleases. Staging shows in jobs
  /// that queued, and started just that long after another job's end.
  [[nodiscard]] bool holds_nodes_for(duration delay, const recorded_events& record) const {
    std::vector<duration> ends;
    for (const job_event& event : record.events) {
      if (event.what == job_event::step::ends) ends.push_back(event.time);
    }
    std::int64_t lead = 0;
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      const duration placed = starts_[i] - delay;
      if (placed - jobs_[i].submit < 1_min) continue;
      const auto end = std::ranges::lower_bound(ends, placed - 1_min);
      lead += end != ends.end() && *end <= placed + 1_s ? 1 : -1;
    }
    return lead > 0;
  }

  /// Enough jobs to hold a thousand that waited, within a bound.
  [[nodiscard]] std::size_t sample() const {
    std::size_t count = 0;
    for (int waited = 0; count < std::min<std::size_t>(jobs_.size(), 10'000) && waited < 1000;
         ++count)
      waited += starts_[count] - jobs_[count].submit > 1_min ? 1 : 0;
    return count;
  }

  /// Every placement, backfill and constraint together, and then other orders on the likeliest
  /// placement, are tried on a sample. The best go on, and so do caps, which may bind only later.
  [[nodiscard]] std::vector<trial> screened() const {
    using enum site_rules::backfilling;
    using enum site_rules::ordering;
    const std::vector<site_rules> bounds = constraints();
    const bool in_order = started_in_order();
    std::vector<trial> trials;
    const auto add = [&](const site_rules& rules, const site_rules& place,
                         site_rules::ordering order) {
      for (const site_rules::backfilling backfill : {easy, none, greedy, short_only}) {
        if (backfill == none && order == oldest && rules.quotas.empty() && !in_order) continue;
        if (backfill == short_only && order != oldest) continue;
        trials.push_back({{place.placement, place.units_per_node, backfill, order, rules.quotas,
                           rules.staging}});
      }
    };
    for (const site_rules& place : places_) {
      for (const site_rules& bound : bounds) add(bound, place, oldest);
    }
    for (const site_rules::ordering order : {largest, smallest, longest, shortest, newest})
      add({}, places_.front(), order);
    std::vector<trial> chosen;
    for (std::size_t i = 1; i < bounds.size() && sample() < jobs_.size(); ++i) {
      site_rules& rules = chosen.emplace_back(trial{bounds[i]}).rules;
      rules.placement = places_.front().placement;
      rules.units_per_node = places_.front().units_per_node;
    }
    run(trials, sample());
    const double to_beat = score(trials.front());
    std::ranges::stable_sort(trials, {}, [this](const trial& each) { return score(each); });
    for (std::size_t i = 0; i < finalists && score(trials[i]) < to_beat; ++i)
      chosen.push_back(trials[i]);
    return chosen;
  }

  std::span<const cluster_job> jobs_;
  std::span<const duration> starts_;
  std::int64_t units_;
  const rules_search& search_;
  std::vector<site_rules> places_;
  bool has_outages_ = false;
};

}  // namespace detail

/// `jobs` are in order of submission, and `starts` has the recorded start of each, on a machine of
/// `units`. Takes about ten simulations of them all, and some dozens of the first few thousand.
[[nodiscard]] inline rules_fit rules_fit_of(std::span<const cluster_job> jobs,
                                            std::span<const duration> starts, std::int64_t units,
                                            const rules_search& search = {}) {
  detail::check_record(jobs, starts, units);
  if (!std::ranges::is_sorted(jobs, {}, [](const cluster_job& job) { return job.submit.base; }))
    detail::fail("the jobs to fit rules to must be in order of submission");
  for (const cluster_job& job : jobs) {
    detail::require(job.size > 0 && job.size <= units, "cluster_job.size", job.size,
                    "from 1 to the units");
  }
  for (const std::int64_t each : search.units_per_node)
    detail::require_positive("rules_search.units_per_node", each);
  if (search.shown == site_rules::placing::pooled)
    detail::fail("rules_search.shown is pooled; it must be a placement on nodes");
  return detail::rules_finder(jobs, starts, units, search).find();
}

}  // namespace plenum
