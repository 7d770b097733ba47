#pragma once

// The ways in which sites commonly run a cluster, as a plain value that can be searched and shown.

#include <cstdint>
#include <vector>

#include "plenum/simulate/queue_model.hpp"
#include "plenum/simulate/quotas.hpp"

namespace plenum {

/// The default is a textbook replay: EASY backfilling in order of arrival, on one pool.
struct site_rules {
  /// `pooled` has no nodes; the next three are `pack_nodes`, `spread_nodes` and `first_fit_nodes`;
  /// `exclusive` gives each job nodes of its own.
  enum class placing : std::uint8_t { pooled, packed, spread, first_fit, exclusive };
  /// `easy_backfill`, `no_backfill`, `greedy_backfill` and `easy_backfill::short_jobs_only()`.
  enum class backfilling : std::uint8_t { easy, none, greedy, short_only };
  /// Which job comes first. Lengths are those asked for.
  enum class ordering : std::uint8_t { oldest, largest, smallest, longest, shortest, newest };

  placing placement = placing::pooled;
  std::int64_t units_per_node = 0;  ///< Unless pooled.
  backfilling backfill = backfilling::easy;
  ordering order = ordering::oldest;
  std::vector<job_quota> quotas{};
  duration staging{};  ///< For which every job holds its nodes before its recorded start.

  /// Whether these are the default's.
  [[nodiscard]] bool is_textbook() const {
    return placement == placing::pooled && backfill == backfilling::easy &&
           order == ordering::oldest && quotas.empty() && staging == duration{};
  }
};

namespace detail {

struct ruled_order {
  site_rules::ordering order;

  [[nodiscard]] double priority(const cluster_job& job, duration) const {
    using ordering = site_rules::ordering;
    if (order == ordering::newest) return job.submit.base;
    const bool by_size = order == ordering::largest || order == ordering::smallest;
    const double key =
        by_size ? static_cast<double>(job.size) : (std::max)(job.time_limit, job.run_time).base;
    return order == ordering::largest || order == ordering::longest ? key : -key;
  }
};

}  // namespace detail

/// A cluster of as many whole nodes as `units` make, run by the rules.
[[nodiscard]] inline queue_model queue_model_of(const site_rules& rules, std::int64_t units) {
  using placing = site_rules::placing;
  queue_model model{flat_cluster(units)};
  if (rules.placement != placing::pooled) {
    detail::require(rules.units_per_node > 0 && rules.units_per_node <= units,
                    "site_rules.units_per_node", rules.units_per_node, "from 1 to the units");
    model.cluster = {
        .groups = {{.nodes = units / rules.units_per_node, .units = rules.units_per_node}}};
  }
  model.cluster.staging.latency = rules.staging;
  if (rules.placement == placing::exclusive)
    model.cluster.partitions.push_back({.groups = {0}, .exclusive = true});
  scheduling_policy& policy = model.policy;
  if (rules.placement == placing::spread) policy.placement = spread_nodes{};
  if (rules.placement == placing::first_fit) policy.placement = first_fit_nodes{};
  if (rules.backfill == site_rules::backfilling::none) policy.backfill = no_backfill{};
  if (rules.backfill == site_rules::backfilling::greedy) policy.backfill = greedy_backfill{};
  if (rules.backfill == site_rules::backfilling::short_only)
    policy.backfill = easy_backfill::short_jobs_only();
  if (rules.order != site_rules::ordering::oldest) policy.order = detail::ruled_order{rules.order};
  if (!rules.quotas.empty()) policy.admission = quotas(rules.quotas);
  return model;
}

}  // namespace plenum
