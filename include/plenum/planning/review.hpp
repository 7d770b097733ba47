#pragma once

// The main job: from a job log to a size, its power and its cost.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/detail/named_machine.hpp"
#include "plenum/planning/equipment_review.hpp"
#include "plenum/planning/queue_review.hpp"

namespace plenum {

/// A shorter log misses the weekly rhythm, so it is neither sized nor annualised.
inline constexpr duration shortest_sized_log = 14_day;

struct size_review {
  cluster_size search{};  ///< In the units that the scheduler must have.
  queue_review queue{};   ///< On those, with the site's maintenance and reserve installed on top.
  std::optional<equipment_review> equipment{};  ///< Absent if nobody named the machine.
};

/// What a log says of a cluster. A part that the evidence cannot support is absent.
struct review {
  label site_name{};
  std::vector<std::string> sources{};
  read_report rows{};
  log_totals totals{};
  scarce_unit unit = scarce_unit::processors;
  std::int64_t jobs_replayed = 0;
  std::int64_t holding_nothing = 0;  ///< As in `logged_requests`.
  std::int64_t incomplete = 0;       ///< As in `logged_requests`.
  std::int64_t largest_job = 0;
  /// The shorter of the times over which jobs arrived and ended, so that a few long jobs do not
  /// make a day's export look like a month's.
  duration coverage{};
  wait_target target{};

  std::optional<std::int64_t> units{};  ///< Today's size.
  std::optional<queue_review> recorded{};
  std::optional<queue_review> replayed{};  ///< At today's size, if that can run every job.
  std::optional<size_review> size{};
  std::vector<assumption> assumptions{};
};

namespace detail {

inline duration coverage_of(const job_log& log, const logged_requests& requests) {
  std::vector<duration> arrivals;
  std::vector<duration> ends;
  for (std::size_t i = 0; i < requests.jobs.size(); ++i) {
    const job_request& job = requests.jobs[i];
    arrivals.push_back(job.submit);
    ends.push_back(log.attempts[requests.attempts[i]].start.value_or(job.submit) + job.run);
  }
  const auto extent = [](const std::vector<duration>& times) {
    const auto [first, last] = std::minmax_element(times.begin(), times.end());
    return *last - *first;
  };
  return std::min(extent(arrivals), extent(ends));
}

inline std::optional<std::int64_t> present_units(const job_log& log, scarce_unit unit,
                                                 const site& place, const queue_reviewer& queues,
                                                 assumption_log& notes) {
  require_positive("units", place.units);
  require_positive("site.nodes", place.nodes);
  constexpr std::string_view name = "today's size";
  if (place.units) return notes.given(name, *place.units);
  if (place.nodes)
    return notes.given(name, *place.nodes * units_in(require_known("site.node", place.node), unit));
  if (unit == scarce_unit::processors && log.machine.processors) return log.machine.processors;
  const std::optional<std::int64_t> peak = queues.recorded_peak();
  if (!peak) return std::nullopt;
  const std::int64_t installed =
      ceil_count(static_cast<double>(*peak) / schedulable_share(place.losses));
  return notes.assume(name, installed,
                      "the most that jobs held at once; the cluster may be larger");
}

inline void note_replay_assumptions(const review& result, const site_losses& losses,
                                    assumption_log& notes) {
  const std::vector<std::string> types = gpu_types_of(result.totals);
  notes.assume("scheduler", "EASY backfilling",
               "one queue and one pool, with no placement, limits or outages");
  if (types.size() > 1) {
    notes.assume("GPU types", "interchangeable",
                 fmt::format("the log mixes {}", fmt::join(types, ", ")));
  }
  if (!result.totals.gpu_time)
    notes.assume("scarce unit", "processors", "the log does not show GPUs");
  if (losses.maintenance) notes.given("maintenance", *losses.maintenance);
  if (losses.reserved) notes.given("reserved capacity", *losses.reserved);
  if (losses.data_staging) notes.given("data staging", *losses.data_staging);
}

inline size_review review_size(const review& so_far, const logged_requests& requests,
                               const queue_reviewer& queues, const site& place,
                               assumption_log& notes) {
  notes.assume("demand", "as in the log", "no growth, and none that the waits drove away");
  const std::optional<node> machine = named_machine(so_far.totals, place, notes);
  const std::int64_t each = machine ? units_in(*machine, requests.unit) : 1;
  const cluster_size found =
      smallest_cluster(requests.jobs, {.target = so_far.target, .step = each});
  std::int64_t nodes =
      ceil_count(static_cast<double>(found.units / each) / schedulable_share(place.losses));
  // Rounding up may leave the scheduler more units, and more units can lengthen waits.
  queue_review queue = *queues.replayed(nodes * each);
  while (!keeps(queue.waits, so_far.target.within)) queue = *queues.replayed(++nodes * each);

  size_review result{found, queue};
  if (!machine) return result;
  const logged_demand demand{requests.unit, found.units, so_far.largest_job, *queue.supply};
  result.equipment = review_equipment(*machine, demand, place, notes);
  return result;
}

}  // namespace detail

/// Totals a log, accounts for its capacity, and finds the smallest cluster that keeps a wait
/// target.
[[nodiscard]] inline review review_of(const job_log& log, const site& place = {}) {
  const logged_requests requests = requests_of(log);
  review result{.site_name = place.name,
                .sources = log.sources,
                .rows = log.report,
                .totals = totals_of(log),
                .unit = requests.unit,
                .jobs_replayed = static_cast<std::int64_t>(requests.jobs.size()),
                .holding_nothing = requests.holding_nothing,
                .incomplete = requests.incomplete,
                .largest_job = detail::largest_size(requests.jobs)};
  if (!place.node && (place.fabric || place.nodes)) {
    detail::fail("a site with a fabric or a number of nodes must name its node");
  }
  if (requests.jobs.empty()) return result;

  detail::assumption_log notes{result.assumptions};
  const wait_target usual;
  result.target = {notes.given_or("wait target", place.wait, usual.within, "half a working day"),
                   notes.given_or("share of jobs within it", place.wait_share, usual.share,
                                  "in each size class")};
  detail::check(result.target);
  result.coverage = detail::coverage_of(log, requests);
  detail::note_replay_assumptions(result, place.losses, notes);

  const detail::queue_reviewer queues(log, requests, place.losses, result.target.share);
  result.units = detail::present_units(log, requests.unit, place, queues, notes);
  if (result.units) {
    result.recorded = queues.recorded(*result.units);
    result.replayed = queues.replayed(*result.units);
  }
  if (result.coverage >= shortest_sized_log)
    result.size = detail::review_size(result, requests, queues, place, notes);
  return result;
}

}  // namespace plenum
