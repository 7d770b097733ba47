#pragma once

// The main job: from a job log to a size, its power and its cost.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "plenum/planning/detail/named_machine.hpp"
#include "plenum/planning/detail/reviewed_pool.hpp"
#include "plenum/planning/equipment_review.hpp"
#include "plenum/planning/log_coverage.hpp"
#include "plenum/planning/queue_review.hpp"
#include "plenum/planning/usage_review.hpp"
#include "plenum/planning/wait_review.hpp"
#include "plenum/telemetry/complete_log.hpp"

namespace plenum {

/// A shorter log misses the weekly rhythm, so it is neither sized nor annualised.
inline constexpr duration shortest_sized_log = 14_day;

struct size_review {
  cluster_size search{};  ///< In the units that the scheduler must have.
  queue_review queue{};   ///< On those, with the site's maintenance and reserve installed on top.
  std::optional<equipment_review> equipment{};  ///< Absent if nobody named the machine.
  /// The installed sizes at the two ends of the correction's error. With no calibration, the high
  /// one is for waits five times the replay's, about the worst that real sites show.
  std::int64_t low = 0;
  std::int64_t high = 0;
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
  log_coverage coverage{};
  wait_promise target{};

  std::optional<std::int64_t> units{};  ///< Today's size.
  std::optional<queue_review> recorded{};
  std::optional<queue_review> replayed{};  ///< At today's size, if that can run every job.
  std::optional<size_review> size{};
  std::vector<assumption> assumptions{};

  std::string gpu_type{};           ///< Of the pool that is replayed and sized.
  std::int64_t of_other_types = 0;  ///< As in `logged_requests`.
  usage_review usage{};
  std::optional<wait_review> waits{};  ///< Absent if today's size is unknown.

  /// What has been applied to the waits of every replay above.
  [[nodiscard]] wait_correction correction() const {
    return waits && waits->calibration ? waits->calibration->correction : wait_correction{};
  }
};

namespace detail {

inline std::optional<std::int64_t> present_units(const job_log& log, scarce_unit unit,
                                                 const site& place, const queue_reviewer& queues,
                                                 std::optional<std::int64_t> inventoried,
                                                 assumption_log& notes) {
  require_positive("units", place.units);
  require_positive("site.nodes", place.nodes);
  constexpr std::string_view name = "today's size";
  if (place.units) return notes.given(name, *place.units);
  if (place.nodes)
    return notes.given(name, *place.nodes * units_in(require_known("site.node", place.node), unit));
  if (inventoried) return inventoried;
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
  notes.assume("scheduler", "EASY backfilling",
               "one queue and one pool, with no placement, limits or outages");
  const std::optional<inventory_totals>& installed = result.usage.installed;
  if (result.gpu_type.empty() && result.of_other_types == 0 && installed && installed->gpus &&
      installed->gpus->size() > 1 && result.unit == scarce_unit::gpus) {
    notes.assume("GPU types", "one pool", "the inventory has several, but the log has no NodeList");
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
  const std::optional<node> machine = named_machine(so_far.gpu_type, place, notes);
  const std::int64_t each = machine ? units_in(*machine, requests.unit) : 1;
  const wait_correction correction = so_far.correction();
  const duration limit = replayed_limit(so_far.target.within, correction);
  const auto nodes_for = [&](const cluster_size& size) {
    return ceil_count(static_cast<double>(divide_up(size.units, each)) /
                      schedulable_share(place.losses));
  };
  const size_search search{.target = {limit, so_far.target.share}, .step = each};
  const cluster_size found = smallest_cluster(requests.jobs, search);
  std::int64_t nodes = nodes_for(found);
  // Rounding up may leave the scheduler more units, and more units can lengthen waits.
  while (!keeps(queues.replayed(nodes * each, {})->waits, limit)) ++nodes;

  const auto nodes_if_off_by = [&](double factor) {
    return nodes_for(
        smallest_cluster(requests.jobs, {{limit / factor, search.target.share}, each, 0}));
  };
  size_review result{found, *queues.replayed(nodes * each, correction)};
  result.low = each * std::min(nodes, nodes_if_off_by(1 / correction.error));
  result.high =
      each * std::max(nodes, nodes_if_off_by(correction.error > 1 ? correction.error : 5));
  if (!machine) return result;
  const logged_demand demand{requests.unit, found.units, so_far.largest_job, *result.queue.supply,
                             so_far.coverage.cores_per_gpu};
  result.equipment = review_equipment(*machine, demand, place, notes);
  return result;
}

/// The site's price, or else what an hour costs on the cluster recommended.
inline std::optional<money> hour_price_of(const review& result, const site& place,
                                          assumption_log& notes) {
  constexpr std::string_view name = "worth of an hour";
  if (place.costs.hour_price) return notes.given(name, *place.costs.hour_price);
  if (!result.size || !result.size->equipment) return std::nullopt;
  const equipment_review& equipment = *result.size->equipment;
  const auto& types = result.usage.scale.types;
  const auto type = std::ranges::find(types, result.gpu_type, &scaled_gpu_type::type);
  const std::optional<double> weight = type == types.end() ? 1 : type->weight;
  if (!weight || !equipment.bill || !equipment.bill->costs) return std::nullopt;
  const money hourly = levelled_cost(*equipment.bill->costs) * 1_h;
  return notes.assume(name, hourly / (equipment.use.nominal * *weight),
                      "what one installed unit costs");
}

template <class Export>
void add_source(review& result, const std::optional<Export>& part) {
  if (!part) return;
  result.sources.insert(result.sources.end(), part->sources.begin(), part->sources.end());
  result.rows.rows_read += part->report.rows_read;
  for (const row_note& note : part->report.notes) result.rows.notes.push_back(note);
}

/// Replays one pool, and sizes it.
inline void review_pool(review& result, const job_log& log, const evidence& seen,
                        const logged_pool& pool, const logged_requests& requests,
                        const site& whole) {
  assumption_log notes{result.assumptions};
  const site place = with_pool_size(whole, log, seen.inventory, pool, notes);
  const wait_promise usual = size_search{}.target;
  result.target = {notes.given_or("wait target", place.wait, usual.within, "half a working day"),
                   notes.given_or("share of jobs within it", place.wait_share, usual.share,
                                  "in each size class")};
  check(result.target);
  result.coverage = coverage_of(log, requests);
  note_replay_assumptions(result, place.losses, notes);

  const queue_reviewer queues(log, requests, place.losses, result.target.share);
  result.units =
      present_units(log, requests.unit, place, queues, pool.installed(seen.inventory), notes);
  if (result.units) {
    std::optional<measured_supply>& supply = result.usage.supply;
    supply = measure_supply(log, seen, pool, *result.units, place.measures.period, place.losses);
    result.recorded = queues.recorded(*result.units);
    if (result.recorded) result.recorded->supply = supply ? supply->account : std::nullopt;
    result.waits = wait_reviewer(log, requests, place).review(*result.units);
    result.replayed = queues.replayed(*result.units, result.correction());
  }
  if (result.coverage.active >= shortest_sized_log)
    result.size = review_size(result, requests, queues, place, notes);
}

/// `log` stands for `seen.jobs`, so that a log by itself need not be copied.
inline review review_in(const job_log& log, const evidence& seen, const site& place,
                        std::span<const grouping> in_full) {
  const logged_pool pool = reviewed_pool(log, place);
  const logged_requests requests =
      requests_of(log, {pool.unit(), pool.alone() ? std::nullopt : std::optional(pool.type())});
  review result{.site_name = place.name,
                .sources = log.sources,
                .rows = log.report,
                .totals = totals_of(log, place.measures.period),
                .unit = requests.unit,
                .jobs_replayed = static_cast<std::int64_t>(requests.jobs.size()),
                .holding_nothing = requests.holding_nothing,
                .incomplete = requests.incomplete,
                .largest_job = largest_size(requests.jobs),
                .gpu_type = pool.type(),
                .of_other_types = requests.of_other_types,
                .usage = review_usage(log, seen, place.measures, in_full)};
  if (!place.node && (place.fabric || place.nodes)) {
    fail("a site with a fabric or a number of nodes must name its node");
  }
  const log_period& asked = place.measures.period;
  if ((asked.from.base > -infinity || asked.to.base < infinity) && !result.usage.load)
    fail("the period to measure lies outside the job log");
  if (asked.from.base > -infinity || asked.to.base < infinity) {
    assumption_log{result.assumptions}.assume("period of the replay and its waits", "the whole log",
                                              "the period given bounds only the measures");
  }
  add_source(result, seen.inventory);
  add_source(result, seen.downtime);
  add_source(result, seen.queue);
  add_source(result, seen.metrics);
  if (!requests.jobs.empty()) review_pool(result, log, seen, pool, requests, place);

  assumption_log notes{result.assumptions};
  const std::optional<measured_supply>& supply = result.usage.supply;
  result.usage.savings = rank_savings(log, seen, {supply ? &*supply : nullptr, supply ? 1U : 0U},
                                      {place.measures, hour_price_of(result, place, notes)});
  return result;
}

}  // namespace detail

/// Totals a log, accounts for its capacity, and finds the smallest cluster that keeps a wait
/// target. Of several types of GPU, it sizes one: see `site::gpu_type`.
[[nodiscard]] inline review review_of(const job_log& log, const site& place = {}) {
  return detail::review_in(log, {}, place, {});
}

/// The same from any mix of exports, with a whole breakdown for each of `in_full`.
[[nodiscard]] inline review review_of(evidence seen, const site& place = {},
                                      std::span<const grouping> in_full = {}) {
  job_log& log = seen.jobs ? *seen.jobs : seen.jobs.emplace();
  if (seen.inventory) add_gpu_types(log, *seen.inventory);
  if (seen.metrics) add_gpu_use(log, *seen.metrics);
  return detail::review_in(log, seen, place, in_full);
}

}  // namespace plenum
