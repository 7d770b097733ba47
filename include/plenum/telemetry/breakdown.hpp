#pragma once

// A log's measures by partition, node, GPU type, account, programme, user, tier, shape or class.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/telemetry/detail/attempt_groups.hpp"
#include "plenum/telemetry/detail/host_list.hpp"
#include "plenum/telemetry/usage.hpp"

namespace plenum {

/// The jobs that share one name.
struct group_usage {
  std::string name{};  ///< Empty for those that have none, or are in no programme.
  job_usage usage{};
};

/// The groups' hours add up to the log's. So do their jobs, except by node: there a job's hours are
/// shared evenly among its nodes, it counts as a job on each, and waits are left out.
struct usage_breakdown {
  log_grouping by = log_grouping::account;
  std::vector<group_usage> groups{};  ///< The one that held most comes first.
  std::int64_t other_groups = 0;      ///< How many `others` stands for.
  std::optional<job_usage> others{};  ///< The groups beyond those asked for, as one.
};

namespace detail {

using named_tallies = std::vector<std::pair<std::string, usage_tally>>;

/// A list that cannot be read stays whole, as one name.
inline std::vector<std::string> nodes_in(std::string_view list) {
  auto nodes = expand_hosts(list);
  return nodes && !nodes->empty() ? std::move(*nodes) : std::vector{std::string(list)};
}

inline named_tallies spread_over_nodes(const named_tallies& lists) {
  std::map<std::string, usage_tally> by_node;
  for (const auto& [list, tally] : lists) {
    const std::vector<std::string> nodes = nodes_in(list);
    for (const std::string& each : nodes)
      by_node[each].merge(tally, 1 / static_cast<double>(nodes.size()));
  }
  return {by_node.begin(), by_node.end()};
}

inline named_tallies tallies_of(const job_log& log, const attempt_meter& meter, log_grouping by,
                                const measure_options& options) {
  attempt_groups groups(log, meter, by, options);
  named_tallies tallies;
  for (const job_record& attempt : log.attempts) {
    const auto share = meter.share(attempt);
    const auto wait = by == log_grouping::node ? std::nullopt : meter.wait_in_period(attempt);
    if (!share && !wait) continue;
    const std::size_t group = groups.of(attempt);
    if (group == tallies.size()) tallies.emplace_back(groups.name(group), usage_tally{});
    if (share) tallies[group].second.add_run(attempt, meter, *share);
    if (wait) tallies[group].second.add_wait(*wait, attempt.tasks);
  }
  if (by == log_grouping::node) return spread_over_nodes(tallies);
  return tallies;
}

/// The groups' positions: most GPU time first, then most core time, then by name.
inline std::vector<std::size_t> by_hours_held(const named_tallies& tallies) {
  std::vector<std::size_t> order(tallies.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  const auto sums = [&](std::size_t i) -> const job_usage& { return tallies[i].second.sums(); };
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return tallies[a].first < tallies[b].first; });
  sort_by(order, [&](std::size_t i) { return -sums(i).core_time.value_or(0_core_h).base; });
  sort_by(order, [&](std::size_t i) { return -sums(i).unweighted_gpu_time.base; });
  sort_by(order, [&](std::size_t i) { return -sums(i).gpu_time.value_or(0_gpu_h).base; });
  return order;
}

}  // namespace detail

/// The `most_groups` that held most of the scarce unit, and the others as one.
[[nodiscard]] inline usage_breakdown breakdown_of(
    const job_log& log, log_grouping by, const measure_options& options = {},
    std::int64_t most_groups = (std::numeric_limits<std::int64_t>::max)()) {
  detail::require_positive("most_groups", most_groups);
  const detail::attempt_meter meter(log, options);
  detail::named_tallies tallies = detail::tallies_of(log, meter, by, options);
  usage_breakdown result{by};
  detail::usage_tally others;
  for (const std::size_t group : detail::by_hours_held(tallies)) {
    auto& [name, tally] = tallies[group];
    if (std::ssize(result.groups) < most_groups) {
      result.groups.push_back({std::move(name), tally.result(meter)});
    } else {
      ++result.other_groups;
      others.merge(tally);
    }
  }
  if (result.other_groups > 0) result.others = others.result(meter);
  return result;
}

/// The attempts of one group as a log, on which any measure can be taken. By node, those that had
/// any part on it. Give `gpu_weights::reference` to compare its hours with another group's.
[[nodiscard]] inline job_log part_of(const job_log& log, log_grouping by, std::string_view name,
                                     const measure_options& options = {}) {
  const detail::attempt_meter meter(log, options);
  detail::attempt_groups groups(log, meter, by, options);
  job_log part{.names = log.names,
               .sources = log.sources,
               .format = log.format,
               .clock_start = log.clock_start};
  std::vector<bool> chosen;
  for (const job_record& attempt : log.attempts) {
    const std::size_t group = groups.of(attempt);
    if (group == chosen.size()) {
      chosen.push_back(by == log_grouping::node
                           ? std::ranges::count(detail::nodes_in(groups.name(group)), name) > 0
                           : groups.name(group) == name);
    }
    if (chosen[group]) part.attempts.push_back(attempt);
  }
  return part;
}

}  // namespace plenum
