#pragma once

// From the events of nodes to the units that a pool had out of service.

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "plenum/planning/detail/append_all.hpp"
#include "plenum/planning/detail/logged_pool.hpp"
#include "plenum/simulate/detail/sort_by.hpp"
#include "plenum/simulate/occupancy.hpp"
#include "plenum/telemetry/breakdown.hpp"
#include "plenum/telemetry/evidence.hpp"

namespace plenum::detail {

/// Each node's times out of service, in order and apart.
using node_downtime = std::map<std::string_view, std::vector<downtime_span>>;

/// A node that is drained and then goes down has two events for the same time.
inline void join_overlaps(std::vector<downtime_span>& spans) {
  sort_by(spans, [](const downtime_span& span) { return span.from.base; });
  std::vector<downtime_span> joined;
  for (const downtime_span& span : spans) {
    if (joined.empty() || span.from > joined.back().to) joined.push_back(span);
    joined.back().to = (std::max)(joined.back().to, span.to);
  }
  spans = std::move(joined);
}

/// Nothing if the size of a node that was down in the period is unknown.
inline std::optional<node_downtime> downtime_by_node(const evidence& seen, const logged_pool& pool,
                                                     duration clock, const log_period& period) {
  if (!seen.downtime) return std::nullopt;
  std::map<std::string_view, std::optional<std::int64_t>> sizes;
  if (seen.inventory) {
    for (const inventory_node& each : seen.inventory->nodes) sizes[each.name] = pool.units_in(each);
  }
  node_downtime nodes;
  for (const downtime_event& event : seen.downtime->events) {
    const duration from = (std::max)(event.from - clock, period.from);
    const duration to = (std::min)(event.to ? *event.to - clock : period.to, period.to);
    const bool in_service =
        event.condition == node_condition::powered_off || event.condition == node_condition::future;
    if (to <= from || in_service) continue;
    const std::optional<std::int64_t> units =
        sizes[event.node] ? sizes[event.node] : pool.units_in(event);
    if (!units) return std::nullopt;
    if (*units > 0) nodes[event.node].push_back({from, to, static_cast<double>(*units)});
  }
  for (auto& each : nodes) join_overlaps(each.second);
  return nodes;
}

/// A drain is recorded from when it was ordered, so what jobs still held on the node is taken off.
class draining_jobs {
 public:
  draining_jobs(const job_log& log, const node_downtime& nodes) : log_(log), nodes_(nodes) {}

  void take_off(const job_record& attempt, double size, std::vector<downtime_span>& out) {
    const duration from = *attempt.start;
    const duration to = from + *attempt.run_time;
    const listed_nodes& listed = nodes_of(attempt.node_list);
    for (const std::vector<downtime_span>* spans : listed.down) {
      const auto is_over = [from](const downtime_span& span) { return span.to <= from; };
      for (auto span = std::ranges::partition_point(*spans, is_over);
           span != spans->end() && span->from < to; ++span) {
        out.push_back(
            {(std::max)(from, span->from), (std::min)(to, span->to), -size / listed.count});
      }
    }
  }

 private:
  struct listed_nodes {
    double count = 0;
    std::vector<const std::vector<downtime_span>*> down{};
  };

  const listed_nodes& nodes_of(name_id list) {
    const auto [place, is_new] = lists_.try_emplace(list);
    if (!is_new) return place->second;
    for (const std::string& name : nodes_in(log_.names[list])) {
      ++place->second.count;
      if (const auto found = nodes_.find(name); found != nodes_.end())
        place->second.down.push_back(&found->second);
    }
    return place->second;
  }

  const job_log& log_;
  const node_downtime& nodes_;
  std::unordered_map<name_id, listed_nodes> lists_;
};

inline std::optional<std::vector<downtime_span>> downtime_of(const job_log& log,
                                                             const evidence& seen,
                                                             const logged_pool& pool,
                                                             const log_period& period) {
  if (!log.clock_start) return std::nullopt;
  const std::optional<node_downtime> nodes = downtime_by_node(seen, pool, *log.clock_start, period);
  if (!nodes) return std::nullopt;
  std::vector<downtime_span> spans;
  for (const auto& each : *nodes) append_all(spans, each.second);
  draining_jobs jobs(log, *nodes);
  for (const job_record& attempt : log.attempts) {
    const double size = pool.size(log, attempt);
    if (size > 0 && attempt.start && attempt.run_time) jobs.take_off(attempt, size, spans);
  }
  return spans;
}

}  // namespace plenum::detail
