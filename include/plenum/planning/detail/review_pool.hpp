#pragma once

// Replays one pool of a log at today's size, and sizes it.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string_view>

#include "plenum/planning/detail/pool_sizer.hpp"
#include "plenum/planning/detail/review_coverage.hpp"
#include "plenum/planning/detail/review_equipment.hpp"
#include "plenum/planning/detail/reviewed_pool.hpp"
#include "plenum/planning/detail/wait_reviewer.hpp"
#include "plenum/planning/review_results.hpp"

namespace plenum::detail {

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
    const bool kept =
        so_far.replayed && std::ranges::all_of(so_far.promises, &class_promise::keeps_promise);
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

}  // namespace plenum::detail
