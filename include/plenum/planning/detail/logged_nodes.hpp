#pragma once

// What a log's node lists show of its nodes, and of how jobs are put on them.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/simulate/site_rules.hpp"
#include "plenum/telemetry/detail/host_list.hpp"
#include "plenum/telemetry/detail/logged_requests.hpp"

namespace plenum::detail {

/// From the latest jobs. All amounts are lower bounds, and 0 if the log has no node lists.
class logged_nodes {
 public:
  logged_nodes(const job_log& log, const logged_requests& requests) {
    gather(log, requests);
    // At one instant, ends come first, and then large jobs, which the small ones may have waited
    // for.
    sort_by(changes_, [](const change& c) { return -c.units; });
    sort_by(changes_, [](const change& c) { return c.units > 0; });
    sort_by(changes_, [](const change& c) { return c.time; });
    std::vector<std::int64_t> held(numbers_.size());
    std::vector<std::int64_t> peaks(numbers_.size());
    for (const change& each : changes_) {
      // How a job of several nodes was split is not recorded, so it adds to no other.
      const std::int64_t now = each.alone ? held[each.node] += each.units : each.units;
      peaks[each.node] = (std::max)(peaks[each.node], now);
    }
    for (const std::int64_t peak : peaks) {
      units_ += peak;
      largest_ = (std::max)(largest_, peak);
    }
  }

  [[nodiscard]] std::int64_t count() const { return std::ssize(numbers_); }
  /// The most units that one node held.
  [[nodiscard]] std::int64_t largest() const { return largest_; }
  /// The sum of the most that each held.
  [[nodiscard]] std::int64_t units() const { return units_; }

  /// By where jobs went that could have had either an empty node of `each` units or a used one.
  [[nodiscard]] std::optional<site_rules::placing> placement(std::int64_t each) const {
    constexpr std::int64_t fewest_choices = 10;
    std::vector<std::int64_t> held(numbers_.size());
    std::map<std::int64_t, std::int64_t> nodes_holding{{0, count()}};
    std::int64_t choices = 0;
    std::int64_t took_empty = 0;
    for (const change& step : changes_) {
      std::int64_t& now = held[step.node];
      const auto least_used = nodes_holding.upper_bound(0);
      if (step.alone && step.units > 0 && nodes_holding.contains(0) &&
          least_used != nodes_holding.end() && least_used->first + step.units <= each) {
        ++choices;
        took_empty += now == 0 ? 1 : 0;
      }
      if (--nodes_holding[now] == 0) nodes_holding.erase(now);
      ++nodes_holding[now += step.units];
    }
    if (choices < fewest_choices) return std::nullopt;
    if (3 * took_empty < choices) return site_rules::placing::packed;
    return is_shared() ? site_rules::placing::spread : site_rules::placing::exclusive;
  }

 private:
  static constexpr std::size_t most_changes = 200'000;

  struct change {
    double time;
    std::int64_t units;  ///< Negative at a job's end.
    std::size_t node;
    bool alone;  ///< It is the job's only node.
  };

  void gather(const job_log& log, const logged_requests& requests) {
    for (std::size_t i = requests.jobs.size(); i-- > 0 && changes_.size() < most_changes;) {
      const job_record& attempt = log.attempts[requests.attempts[i]];
      // A suspended job lends its nodes to others, at times that the log does not give.
      if (attempt.node_list == name_id::none || !attempt.start || *attempt.suspended > 0_s)
        continue;
      const auto hosts = expand_hosts(log.names[attempt.node_list]);
      if (!hosts || hosts->empty()) continue;
      const std::int64_t part = divide_up(requests.jobs[i].size, std::ssize(*hosts));
      for (const std::string& host : *hosts) {
        const std::size_t node = numbers_.try_emplace(host, numbers_.size()).first->second;
        const duration start = *attempt.start;
        changes_.push_back({start.base, part, node, hosts->size() == 1});
        changes_.push_back(
            {(start + requests.jobs[i].run_time).base, -part, node, hosts->size() == 1});
      }
    }
  }

  [[nodiscard]] bool is_shared() const {
    std::vector<std::int64_t> jobs(numbers_.size());
    return std::ranges::any_of(changes_, [&jobs](const change& step) {
      return (jobs[step.node] += step.units > 0 ? 1 : -1) > 1;
    });
  }

  std::unordered_map<std::string, std::size_t> numbers_;
  std::vector<change> changes_;
  std::int64_t largest_ = 0;
  std::int64_t units_ = 0;
};

}  // namespace plenum::detail
