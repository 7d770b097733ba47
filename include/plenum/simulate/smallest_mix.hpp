#pragma once

// The cheapest counts of nodes of each type that keep every promise, under any policy.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "plenum/math/estimate_range.hpp"
#include "plenum/simulate/detail/least_passing.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/simulate/future_jobs.hpp"
#include "plenum/simulate/service_outcome.hpp"

namespace plenum {

/// The counts to try for one of the cluster's node groups: the multiples of `step` up to `most`.
struct group_range {
  std::size_t group = 0;  ///< A position in `scheduled_cluster::groups`.
  std::int64_t most = 0;
  std::int64_t step = 1;
  std::optional<double> weight{};  ///< What one node costs, on any scale. By default its units.
};

/// Which counts of nodes `smallest_mix_of` tries. Groups that have no range stay as they are.
struct mix_search {
  /// Every combination of all but the last is tried, so put the longest range last.
  std::vector<group_range> ranges{};
  /// For each combination, how many jobs may be simulated to rule out smaller counts one by one.
  std::int64_t effort = 2'000'000;
  std::int64_t threads = 1;
};

/// A mix that keeps every promise.
struct node_mix {
  std::vector<std::int64_t> nodes{};  ///< For each range.
  std::int64_t units = 0;             ///< In the whole cluster.
  double weight = 0;                  ///< Of the nodes in the ranges.
  bool exhaustive = true;             ///< False if the effort ran out, so a cheaper one may exist.
};

/// How `mix_interval_of` draws workloads.
struct mix_sampling {
  resampling workload{};
  std::int64_t samples = 20;  ///< Each costs one whole search.
};

/// The mixes that 10, 50 and 90 % of the workloads need at most, by weight. One is absent if no mix
/// in the ranges is enough.
using mix_interval = estimate_range<std::optional<node_mix>>;

namespace detail {

/// Tries counts of the last range, with those of one combination of the others.
class mix_trial {
 public:
  mix_trial(std::span<const cluster_job> jobs, queue_model model,
            const std::vector<tier_promise>& promises, std::span<const group_range> ranges,
            std::int64_t combination)
      : jobs_(jobs), model_(std::move(model)), promises_(promises), ranges_(ranges) {
    for (const group_range& range : ranges.first(ranges.size() - 1)) {
      const std::int64_t choices = range.most / range.step + 1;
      set(range, combination % choices);
      combination /= choices;
    }
  }

  bool passes(std::int64_t steps) {
    set(ranges_.back(), steps);
    std::int64_t nodes = 0;
    for (const node_group& group : model_.cluster.groups) nodes += group.nodes;
    if (nodes == 0 || units_of(model_.cluster) < largest_) return false;
    effort_ += std::ssize(jobs_);
    return service_on(jobs_, model_, promises_).keeps_promise();
  }
  [[nodiscard]] std::int64_t effort() const { return effort_; }

  node_mix mix_at(std::int64_t steps) {
    set(ranges_.back(), steps);
    node_mix mix{.units = units_of(model_.cluster)};
    for (const group_range& range : ranges_) {
      const node_group& group = model_.cluster.groups[range.group];
      mix.nodes.push_back(group.nodes);
      mix.weight += static_cast<double>(group.nodes) *
                    range.weight.value_or(static_cast<double>(group.units));
    }
    return mix;
  }

 private:
  void set(const group_range& range, std::int64_t steps) {
    model_.cluster.groups[range.group].nodes = steps * range.step;
  }

  [[nodiscard]] std::int64_t largest_promised() const {
    std::int64_t largest = 0;
    for (const tier_promise& promise : promises_) {
      for (const cluster_job& job : jobs_) {
        if (covers(promise, job)) largest = (std::max)(largest, job.size);
      }
    }
    return model_.policy.bursting ? 0 : largest;
  }

  std::span<const cluster_job> jobs_;
  queue_model model_;
  const std::vector<tier_promise>& promises_;
  std::span<const group_range> ranges_;
  std::int64_t largest_ = largest_promised();
  std::int64_t effort_ = 0;
};

/// Checks the search, and counts its combinations.
inline std::size_t combinations_of(const mix_search& search, const scheduled_cluster& cluster) {
  require_positive("the number of mix_search.ranges", search.ranges.size());
  require_non_negative("mix_search.effort", search.effort);
  for (const node_window& window : cluster.windows) {
    if (window.first_node != 0 || window.nodes)
      fail("a window names some of the nodes; in a search over their number it must cover all");
  }
  std::int64_t combinations = 1;
  for (const group_range& range : search.ranges) {
    require(range.group < cluster.groups.size() &&
                std::ranges::count(search.ranges, range.group, &group_range::group) == 1,
            "group_range.group", range.group, "one of the cluster's groups, named once");
    require_positive("group_range.most", range.most);
    require_nodes("group_range.most", range.most);
    require_positive("group_range.step", range.step);
    require_positive("group_range.weight", range.weight);
    if (&range != &search.ranges.back()) combinations *= range.most / range.step + 1;
    require(combinations <= 100'000, "the number of combinations", combinations, "at most 100,000");
  }
  return static_cast<std::size_t>(combinations);
}

inline double weight_of(const std::optional<node_mix>& mix) { return mix ? mix->weight : infinity; }

/// For promises already checked.
inline std::optional<node_mix> smallest_mix_on(std::span<const cluster_job> jobs,
                                               const queue_model& model,
                                               const std::vector<tier_promise>& promises,
                                               const mix_search& search) {
  require_positive("the number of promises", promises.size());
  std::vector<std::optional<node_mix>> mixes(combinations_of(search, model.cluster));
  std::vector<std::int64_t> untried(mixes.size());
  const std::int64_t too_many = search.ranges.back().most / search.ranges.back().step + 1;
  in_parallel(mixes.size(), search.threads, [&](std::size_t i) {
    mix_trial trial(jobs, model, promises, search.ranges, static_cast<std::int64_t>(i));
    const least_count found = least_passing(trial, 0, too_many, search.effort);
    if (found.best < too_many) mixes[i] = trial.mix_at(found.best);
    untried[i] = found.lowest_tried;
  });
  std::optional<node_mix> best = (std::ranges::min)(mixes, {}, weight_of);
  if (best) best->exhaustive = (std::ranges::max)(untried) == 0;
  return best;
}

}  // namespace detail

/// The mix of least weight that keeps every promise. Nothing, if none that was tried does.
[[nodiscard]] inline std::optional<node_mix> smallest_mix_of(
    std::span<const cluster_job> jobs, const queue_model& model,
    const std::vector<tier_promise>& promises, const mix_search& search) {
  detail::check_promises(promises, jobs);
  return detail::smallest_mix_on(jobs, model, promises, search);
}

/// Repeats `smallest_mix_of` on resampled workloads, since one log is a single draw of its users'
/// weeks.
[[nodiscard]] inline mix_interval mix_interval_of(std::span<const cluster_job> jobs,
                                                  const queue_model& model,
                                                  const std::vector<tier_promise>& promises,
                                                  const mix_search& search,
                                                  const mix_sampling& sampling = {}) {
  detail::require(sampling.samples > 0 && sampling.samples <= 100'000, "mix_sampling.samples",
                  sampling.samples, "from 1 to 100,000");
  detail::check_promises(promises, jobs);
  mix_search each = search;
  each.threads = 1;
  std::vector<std::optional<node_mix>> mixes(static_cast<std::size_t>(sampling.samples));
  detail::in_parallel(mixes.size(), search.threads, [&](std::size_t i) {
    resampling how = sampling.workload;
    how.seed = random_stream(how.seed, i).bits();
    mixes[i] = detail::smallest_mix_on(resampled(jobs, how), model, promises, each);
  });
  detail::sort_by(mixes, detail::weight_of);
  const auto enough_for = [&](double share) {
    return mixes[static_cast<std::size_t>(ceil_count(share * static_cast<double>(mixes.size())) -
                                          1)];
  };
  return {enough_for(0.1), enough_for(0.5), enough_for(0.9)};
}

}  // namespace plenum
