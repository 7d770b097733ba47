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

#include "plenum/simulate/detail/rule_candidates.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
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
      : jobs_(jobs),
        starts_(starts),
        units_(units),
        search_(search),
        candidates_(jobs, starts, units),
        places_(candidates_.placements(search.units_per_node,
                                       search.shown.value_or(site_rules::placing::packed))) {}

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
    const std::vector<site_rules> bounds = candidates_.constraints();
    const bool in_order = candidates_.started_in_order();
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
    sort_by(trials, [this](const trial& each) { return score(each); });
    for (std::size_t i = 0; i < finalists && score(trials[i]) < to_beat; ++i)
      chosen.push_back(trials[i]);
    return chosen;
  }

  std::span<const cluster_job> jobs_;
  std::span<const duration> starts_;
  std::int64_t units_;
  const rules_search& search_;
  rule_candidates candidates_;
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
