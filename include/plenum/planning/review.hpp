#pragma once

// From a job log to a size, its power and its cost.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "plenum/planning/detail/review_pool.hpp"
#include "plenum/planning/detail/review_traffic.hpp"
#include "plenum/planning/detail/review_usage.hpp"
#include "plenum/planning/review_results.hpp"
#include "plenum/telemetry/complete_log.hpp"

namespace plenum {

namespace detail {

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
  const money hourly = levelled_cost_of(*equipment.bill->costs) * 1_h;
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
