#pragma once

// The record's keys. One that ends in _s is in seconds. None is ever renamed or removed. To add
// one, raise `record_format` and list it with `since`, so that earlier records still read.

#include "plenum/report/detail/record_codec.hpp"

namespace plenum::detail {

inline void list_fields(record_codec& f, record_action& x) {
  f.word("kind", x.kind, {"purchase", "reclaim", "policy", "commitment", "upgrade", "retirement"});
  f.shown("what", x.what)("lifts", x.lifts)("count", x.count)("units", x.units)("price", x.price);
  f("yearly_cost", x.yearly_cost);
  f.time("order_by", x.order_by).time("ready", x.ready).shown("why", x.why)("benefit", x.benefit);
}

inline void list_fields(record_codec& f, record_unmet_limit& x) {
  f("name", x.name)("unit", x.unit)("demand", x.demand)("supply", x.supply).time("from", x.from);
}

inline void list_fields(record_codec& f, record_decision& x) {
  f.word("kind", x.kind,
         {"no_conclusion", "buy_nothing", "change_policy", "buy", "upgrade_facility", "rent",
          "confirm_first", "falls_short"});
  f.shown("headline", x.headline).shown("reason", x.reason).shown("to_confirm", x.to_confirm);
  f("unmet_limits", x.unmet_limits)("actions", x.actions).time("horizon", x.horizon);
  f("due_now", x.due_now)("outlay", x.outlay);
  f.word("confidence", x.confidence, {"low", "medium", "high"});
  f.shown("confidence_basis", x.confidence_basis).shown("would_change", x.would_change);
}

inline void list_fields(record_codec& f, plan_costs& x) {
  f("capital", x.capital)("running", x.running)("energy", x.energy)("rental", x.rental);
  f("shortfall", x.shortfall);
}

inline void list_fields(record_codec& f, record_year& x) {
  f.time("start", x.start)("orders", x.orders)("running", x.running)("energy", x.energy);
  f("rental", x.rental);
}

inline void list_fields(record_codec& f, record_rental& x) {
  f("mean_units", x.mean_units)("burst_after_s", x.burst_after)("buy_above", x.buy_above);
}

inline void list_fields(record_codec& f, record_costs& x) {
  f("expected", x.expected)("years", x.years).shown("unpriced", x.unpriced)("rental", x.rental);
}

inline void list_fields(record_codec& f, estimate_range<fraction>& x) {
  f("low", x.low)("expected", x.expected)("high", x.high);
}

inline void list_fields(record_codec& f, record_class& x) {
  f("name", x.name)("planned", x.planned)("smallest", x.smallest)("largest", x.largest);
  f("growth", x.growth);
  f.word("promise", x.promise,
         {"wait", "deadline", "turnaround", "short_queue", "start_time", "latency"});
  f("wait_s", x.wait)("keeps_promise", x.keeps_promise)("limited_by", x.limited_by);
  f.word(
      "cause", x.cause,
      {"shortage", "placement", "data_path", "policy", "time_limits", "failures", "unexplained"});
  f("yearly_cost", x.yearly_cost)("job_cost", x.job_cost);
}

inline void list_fields(record_codec& f, record_loss& x) {
  f.word("kind", x.kind,
         {"maintenance", "reserved", "failed_jobs", "fragmentation", "gang_waits", "unexplained",
          "data_staging"});
  f("units", x.units);
}

inline void list_fields(record_codec& f, record_resource& x) {
  f("name", x.name)("unit", x.unit)("demand", x.demand)("supply", x.supply);
}

inline void list_fields(record_codec& f, wait_estimate& x) {
  f("low_s", x.low)("expected_s", x.expected)("high_s", x.high);
}

inline void list_fields(record_codec& f, size_point& x) {
  f("units", x.units)("utilization", x.utilization)("mean_wait", x.mean)("tail_wait", x.tail);
  f("keeps_promise", x.keeps_promise);
}

inline void list_fields(record_codec& f, size_curve& x) {
  f("calibrated", x.calibrated)("points", x.points);
}

inline void list_fields(record_codec& f, record_capacity& x) {
  f("installed", x.installed)("installed_assumed", x.installed_assumed)("losses", x.losses);
  f("effective", x.effective)("reserved", x.reserved)("reclaimable", x.reclaimable);
  f("needed", x.needed)("needed_as_reserve", x.needed_as_reserve);
  f("resources", x.resources)("wait_curve", x.wait_curve);
}

inline void list_fields(record_codec& f, envelope<double>& x) {
  f("expected", x.expected)("peak", x.peak)("stress", x.stress);
}

inline void list_fields(record_codec& f, record_scenario& x) {
  f("name", x.name)("weight", x.weight)("needed", x.needed);
  f("expected_cost", x.expected_cost)("regret", x.regret);
}

inline void list_fields(record_codec& f, record_limit& x) {
  f("name", x.name)("unit", x.unit)("supply", x.supply)("demand_known", x.demand_known);
  f.time("early", x.early).time("median", x.median).time("late", x.late)("chance", x.chance);
}

inline void list_fields(record_codec& f, record_month& x) {
  f.time("start", x.start)("low", x.low)("median", x.median)("high", x.high);
  f("capacity", x.capacity);
}

inline void list_fields(record_codec& f, series_point& x) {
  f.time("start", x.time)("units", x.value);
}

inline void list_fields(record_codec& f, stored_forecast& x) {
  f("interval_s", x.interval)("levels", x.levels).time("starts", x.times)("units", x.values);
}

inline void list_fields(record_codec& f, record_horizon& x) {
  f("name", x.name).time("from", x.from).time("to", x.to);
}

inline void list_fields(record_codec& f, record_outlook& x) {
  f("horizons", x.horizons)("scenarios", x.scenarios)("limits", x.limits)("months", x.months);
  f.shown("warnings", x.warnings)("submitted", x.submitted)("forecast", x.forecast);
}

inline void list_fields(record_codec& f, record_option& x) {
  f.shown("name", x.name)("chosen", x.chosen);
  f.word("verdict", x.verdict,
         {"chosen", "same_plan", "breaks_limit", "misses_service_level", "more_regret",
          "worse_tail", "costs_more"});
  f("units_added", x.units_added)("outlay", x.outlay);
  f("expected_cost", x.expected_cost)("standard_error", x.standard_error);
  f("tail_cost", x.tail_cost)("idle_spend", x.idle_spend)("worst_regret", x.worst_regret);
  f("time_short", x.time_short);
  f("mean_shortfall", x.mean_shortfall).shown("reason", x.reason);
}

inline void list_fields(record_codec& f, record_indicators& x) {
  f("utilization", x.utilization)("yearly_cost", x.yearly_cost)("unit_hour_cost", x.unit_hour_cost);
  f("time_to_deploy_s", x.time_to_deploy)("time_to_upgrade_s", x.time_to_upgrade);
}

inline void list_fields(record_codec& f, record_trigger& x) {
  f.word("kind", x.kind,
         {"sustained_breach", "unplaceable_shape", "order_date", "falls_short", "drift"});
  f("fired", x.fired).shown("finding", x.finding);
}

inline void list_fields(record_codec& f, record_change& x) {
  f("what", x.what)("before", x.before)("now", x.now);
}

inline void list_fields(record_codec& f, record_follow_up& x) {
  f("triggers", x.triggers).shown("changes", x.changes);
  f.shown("forecast_check", x.forecast_check)("forecast_bias", x.forecast_bias);
}

inline void list_fields(record_codec& f, wait_period& x) {
  f.time("start", x.start)("length_s", x.length)("jobs", x.jobs)("submitted", x.submitted);
  f("wait_s", x.wait);
}

inline void list_fields(record_codec& f, tier_breach& x) {
  f("tier", x.tier)("weeks", x.weeks)("wait_s", x.wait);
}

inline void list_fields(record_codec& f, wait_histogram& x) {
  f("smallest", x.smallest)("largest", x.largest)("jobs_by_wait", x.jobs_by_wait);
  f("unplaced", x.unplaced)("weeks_unplaced", x.weeks_unplaced);
}

inline void list_fields(record_codec& f, wait_history& x) {
  f("weeks", x.weeks)("months", x.months)("breaches", x.breaches)("shapes", x.shapes);
}

inline void list_fields(record_codec& f, anomalous_job& x) {
  f.word("anomaly", x.anomaly, {"idle", "failed", "timed_out", "starved"});
  f("id", x.id)("name", x.name)("user", x.user)("size", x.size)("time_s", x.time);
}

inline void list_fields(record_codec& f, queue_balance& x) {
  f("name", x.name)("jobs", x.jobs)("share_of_work", x.share_of_work)("wait_s", x.wait);
}

inline void list_fields(record_codec& f, failing_node& x) {
  f("name", x.name)("attempts", x.attempts)("failed", x.failed);
  f("node_failures", x.node_failures)("outages", x.outages);
}

inline void list_fields(record_codec& f, weekly_findings& x) {
  f("jobs", x.jobs)("by_account", x.by_account)("balance", x.balance);
  f("nodes_known", x.nodes_known)("nodes", x.nodes);
}

inline void list_fields(record_codec& f, assumption& x) {
  f.shown("name", x.name).shown("value", x.value);
  f.word("provenance", x.from, {"given", "default", "measured"}).shown("basis", x.basis);
}

inline void list_fields(record_codec& f, record_model_error& x) {
  f("model", x.model)("error", x.error);
}

inline void list_fields(record_codec& f, record_block& x) {
  f("text", x.text)("alignment", x.alignment)("header", x.header)("rows", x.rows);
  f("is_command", x.is_command);
}

inline void list_fields(record_codec& f, record_appendix& x) {
  f("title", x.title)("blocks", x.blocks);
}

inline void list_fields(record_codec& f, wait_promise& x) {
  f("within_s", x.within)("share", x.share);
}

inline void list_fields(record_codec& f, decision_record& x) {
  std::int64_t format = record_format;
  f("format", format)("site_name", x.site_name)("sources", x.sources)("as_of_unix_s", x.as_of);
  f("seed", x.seed)("unit", x.unit)("resource", x.resource)("currency", x.currency);
  f("promise", x.promise);
  f("decision", x.decision)("costs", x.costs);
  f("classes", x.classes)("capacity", x.capacity)("outlook", x.outlook);
  f("options", x.options).shown("risks", x.risks);
  f("indicators", x.indicators)("follow_up", x.follow_up);
  f("wait_history", x.wait_history)("last_week", x.last_week);
  f.shown("to_collect", x.to_collect)("assumptions", x.assumptions);
  f.shown("model_errors", x.model_errors).shown("data_quality", x.data_quality);
  f.shown("appendices", x.appendices);
}

}  // namespace plenum::detail
