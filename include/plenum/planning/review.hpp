#pragma once

// The main job: from a job log to a size, its power and its cost.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "plenum/planning/detail/named_machine.hpp"
#include "plenum/planning/detail/reviewed_pool.hpp"
#include "plenum/planning/log_coverage.hpp"
#include "plenum/planning/size_review.hpp"
#include "plenum/planning/traffic_review.hpp"
#include "plenum/planning/usage_review.hpp"
#include "plenum/planning/wait_review.hpp"
#include "plenum/telemetry/complete_log.hpp"

namespace plenum {

/// A shorter log misses the weekly rhythm, so it is neither sized nor annualised.
inline constexpr duration shortest_sized_log = 14_day;

/// What a log says of a cluster. A part that the evidence cannot support is absent.
struct review {
  label site_name{};
  std::vector<std::string> sources{};
  read_report rows{};
  log_totals totals{};
  scarce_unit unit = scarce_unit::processors;
  std::int64_t jobs_replayed = 0;
  std::int64_t holding_nothing = 0;  ///< As in `logged_jobs`.
  std::int64_t incomplete = 0;       ///< As in `logged_jobs`.
  std::int64_t largest_job = 0;
  log_coverage coverage{};
  wait_promise target{};

  std::optional<std::int64_t> units{};  ///< Today's size.
  std::optional<queue_review> recorded{};
  std::optional<queue_review> replayed{};  ///< At today's size, if that can run every job.
  std::optional<size_review> size{};
  std::vector<assumption> assumptions{};

  std::string gpu_type{};           ///< Of the pool that is replayed and sized.
  std::int64_t of_other_types = 0;  ///< As in `logged_jobs`.
  usage_review usage{};
  std::optional<wait_review> waits{};     ///< Absent if today's size is unknown.
  std::vector<class_promise> promises{};  ///< For each size class; empty if `waits` is absent.
  size_curve wait_curve{};                ///< Empty only if no job can be replayed.
  std::vector<traffic_review> traffic{};  ///< From request logs and serving engines' counters.

  /// For a replay under EASY on one pool. The waits above have it applied, unless they follow
  /// `wait_review::rules_correction`.
  [[nodiscard]] wait_correction correction() const {
    return waits && waits->calibration ? waits->calibration->correction : wait_correction{};
  }
};

namespace detail {

inline std::optional<std::int64_t> present_units(const job_log& log, scarce_unit unit,
                                                 const site& place, const queue_reviewer& queues,
                                                 const logged_nodes& nodes,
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
  // Far more than that were not all there at once: they are rented, or were replaced.
  if (nodes.units() > installed && nodes.units() <= 2 * installed)
    return notes.assume(name, nodes.units(), "the most that each node held; there may be more");
  return notes.assume(name, installed,
                      "the most that jobs held at once; the cluster may be larger");
}

inline void note_replay_assumptions(const review& result, const site_losses& losses,
                                    assumption_log& notes) {
  if (!result.waits || !result.waits->rules_correction) {
    notes.assume("scheduler", "EASY backfilling",
                 "one queue and one pool, with no placement, limits or outages");
  }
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

/// Sizes the cluster as it is run, and with the remedy for the cause that the diagnosis names.
inline size_review review_size(const review& so_far, const pool_sizer& as_run,
                               const wait_reviewer& waits, const queue_reviewer& queues) {
  std::optional<size_review> size = as_run.size(queues);
  const std::optional<queue_cause> cause =
      so_far.waits ? so_far.waits->diagnosis.cause : std::nullopt;
  if (cause && cause != queue_cause::shortage) {
    const site_replay fixed =
        waits.after(*so_far.waits->diagnosis.remedy_for(*cause), as_run.model.correction().error);
    const pool_sizer sizer{fixed, as_run.target, as_run.losses, as_run.step()};
    if (!size) (size = sizer.size(queues))->presumes_remedy = true;
    size->remedied = {*cause, size->presumes_remedy
                                  ? size->queue.units
                                  : (std::min)(size->queue.units, *sizer.roughly())};
  } else if (!size) {
    // Whatever else is wrong, only the rules can break a target on every size.
    const site_replay plain({as_run.model.jobs().begin(), as_run.model.jobs().end()},
                            as_run.model.correction());
    size = pool_sizer{plain, as_run.target, as_run.losses, as_run.step()}.size(queues);
    size->presumes_remedy = true;
    size->remedied = {
        so_far.waits->rules.quotas.empty() ? queue_cause::data_path : queue_cause::policy,
        size->queue.units};
  }
  if (so_far.units) {
    const bool kept = so_far.replayed && std::ranges::all_of(so_far.promises, &class_promise::kept);
    if (kept && size->queue.units > *so_far.units && so_far.replayed->supply) {
      // That today's size keeps the target is a measurement, and outweighs the replay.
      size->queue = *so_far.replayed;
      size->search.units = schedulable_units(*so_far.units, as_run.losses);
      size->low = (std::min)(size->low, *so_far.units);
      size->remedied.reset();
    }
    add_verdict(*size, *so_far.units, kept);
  }
  return *size;
}

/// The waits and promises at today's size. Returns the model that gives them.
inline site_replay review_today(review& result, wait_reviewer& waits, const queue_reviewer& queues,
                                const logged_nodes& nodes) {
  result.waits = waits.review(*result.units, nodes);
  site_replay model = waits.as_run(*result.waits);
  result.replayed = queues.replayed(model, *result.units);
  const auto& today = result.waits->calibration ? result.recorded : result.replayed;
  if (today) result.promises = promises_of(*today, result.target.within, result.waits->diagnosis);
  return model;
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

  const queue_reviewer queues(log, requests, place.losses, result.target.share);
  const logged_nodes nodes(log, requests);
  result.units = present_units(log, requests.unit, place, queues, nodes,
                               pool.installed(seen.inventory), notes);
  if (result.units) {
    std::optional<measured_supply>& supply = result.usage.supply;
    supply = measure_supply(log, seen, pool, *result.units, place.measures.period, place.losses);
    result.recorded = queues.recorded(*result.units);
    if (result.recorded) result.recorded->supply = supply ? supply->account : std::nullopt;
  }
  wait_reviewer waits(log, requests, place,
                      job_evidence_of(log, seen, requests, place.losses, notes));
  const site_replay model =
      result.units ? review_today(result, waits, queues, nodes) : site_replay(requests.jobs);
  note_replay_assumptions(result, place.losses, notes);

  pool_sizer sizer{model, result.target, place.losses};
  std::set<std::int64_t> shown;
  if (result.units) shown.insert(*result.units);
  if (result.coverage.active >= shortest_sized_log) {
    notes.assume("demand", "as in the log", "no growth, and none that the waits drove away");
    const std::optional<node> machine = named_machine(result.gpu_type, place, notes);
    if (machine) sizer.node_units = units_in(*machine, requests.unit);
    size_review& size = result.size.emplace(review_size(result, sizer, waits, queues));
    shown.insert(size.queue.units);
    if (machine) {
      const logged_demand demand{requests.unit, size.search.units, result.largest_job,
                                 size.queue.supply.value(), result.coverage.cores_per_gpu};
      size.equipment = review_equipment(*machine, demand, place, notes);
    }
  }
  result.wait_curve = {sizer.curve(shown), result.waits && result.waits->calibration};
}

/// Adds to the job log what the other exports know of its jobs.
inline job_log& completed_log(evidence& seen) {
  job_log& log = seen.jobs ? *seen.jobs : seen.jobs.emplace();
  if (seen.inventory) add_gpu_types(log, *seen.inventory);
  if (seen.metrics) add_gpu_use(log, *seen.metrics);
  return log;
}

/// `log` stands for `seen.jobs`, so that a log by itself need not be copied.
inline review review_in(const job_log& log, const evidence& seen, const site& place,
                        std::span<const log_grouping> in_full) {
  const logged_pool pool = reviewed_pool(log, place);
  const logged_requests requests = reviewed_requests(log, pool, place.measures.period);
  measure_options measures = place.measures;
  measures.unit = pool.unit();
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
                .usage = review_usage(log, seen, measures, in_full)};
  if (!place.node && (place.fabric || place.nodes)) {
    fail("a site with a fabric or a number of nodes must name its node");
  }
  const log_period& asked = place.measures.period;
  if ((asked.from.base > -infinity || asked.to.base < infinity) && !result.usage.load)
    fail("the period to measure lies outside the job log");
  if (asked.from.base > -infinity || asked.to.base < infinity) {
    assumption_log{result.assumptions}.assume("jobs replayed", "those that started in the period",
                                              "on a cluster that is empty at first");
  }
  add_source(result, seen.inventory);
  add_source(result, seen.downtime);
  add_source(result, seen.queue);
  add_source(result, seen.metrics);
  add_source(result, seen.requests);
  add_source(result, seen.series);
  if (!requests.jobs.empty()) review_pool(result, log, seen, pool, requests, place);
  const bool is_equipped = result.size && result.size->equipment;
  result.traffic = review_traffic(
      seen, place, is_equipped ? std::optional(result.size->equipment->pool) : std::nullopt);

  assumption_log notes{result.assumptions};
  const std::optional<measured_supply>& supply = result.usage.supply;
  result.usage.savings = rank_savings(log, seen, {supply ? &*supply : nullptr, supply ? 1U : 0U},
                                      {measures, hour_price_of(result, place, notes)});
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
                                      std::span<const log_grouping> in_full = {}) {
  return detail::review_in(detail::completed_log(seen), seen, place, in_full);
}

}  // namespace plenum
