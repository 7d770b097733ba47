#pragma once

// The last stage of a decision: which triggers fire, and what has changed since the previous
// record.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include "plenum/forecast/recalibration.hpp"
#include "plenum/report/detail/record_words.hpp"

namespace plenum {

/// When a trigger fires. The thresholds are assumptions.
struct trigger_rules {
  std::int64_t breach_weeks = 3;    ///< In a row, up to the latest.
  std::int64_t unplaced_weeks = 3;  ///< Of the latest four.
  duration order_notice = 30_day;   ///< Before an order is due.
};

namespace detail {

inline void add_service_triggers(std::vector<record_trigger>& triggers, const record_words& say,
                                 const trigger_rules& rules) {
  const wait_history& service = say.record.wait_history;
  const bool timed = !service.shapes.empty();
  const auto close = [&](trigger_kind kind, bool known, std::string calm, std::string lacking) {
    if (std::ranges::count(triggers, kind, &record_trigger::kind) > 0) return;
    triggers.push_back({kind, known ? std::optional(false) : std::nullopt,
                        known ? std::move(calm) : std::move(lacking)});
  };
  for (const tier_breach& each : service.breaches) {
    if (each.weeks < rules.breach_weeks) continue;
    triggers.push_back(
        {trigger_kind::sustained_breach, true,
         fmt::format("The {} wait{} has been over {} for {} in a row; in the latest it was {:.3}.",
                     say.percentile(), each.tier.empty() ? "" : " of tier " + each.tier,
                     say.record.promise.within,
                     (each.weeks == std::ssize(service.weeks) ? "at least " : "") +
                         counted(each.weeks, "week"),
                     each.wait)});
  }
  close(trigger_kind::sustained_breach, timed && std::ssize(service.weeks) >= rules.breach_weeks,
        fmt::format("No tier's wait has broken the promise for {} in a row.",
                    counted(rules.breach_weeks, "week")),
        fmt::format("This needs {} of recorded waits.", counted(rules.breach_weeks, "week")));
  std::vector<std::string> unplaced;
  for (const wait_histogram& each : service.shapes) {
    if (each.weeks_unplaced >= rules.unplaced_weeks)
      unplaced.push_back(counted(each.unplaced, "job") + " of " +
                         say.shape(each.smallest, each.largest));
  }
  if (!unplaced.empty()) {
    triggers.push_back(
        {trigger_kind::unplaceable_shape, true,
         fmt::format("In at least {} of the last 4 weeks, jobs outwaited the promise beside idle "
                     "capacity, or were larger than the cluster: {}.",
                     rules.unplaced_weeks, fmt::join(unplaced, ", "))});
  }
  close(trigger_kind::unplaceable_shape,
        timed && say.record.capacity.installed && std::ssize(service.weeks) >= rules.unplaced_weeks,
        "No size of job has repeatedly waited beside idle capacity.",
        fmt::format("This needs the cluster's size, and {} of recorded waits.",
                    counted(rules.unplaced_weeks, "week")));
}

inline record_trigger order_trigger_of(const record_words& say, const trigger_rules& rules) {
  const record_decision& decision = say.record.decision;
  if (!decision.horizon) return {trigger_kind::order_date, std::nullopt, "There is no plan."};
  const auto next = std::ranges::find_if(decision.actions, is_an_order);
  if (next == decision.actions.end())
    return {trigger_kind::order_date, false, "The plan has no orders."};
  return {trigger_kind::order_date, next->order_by <= rules.order_notice,
          fmt::format("The next order is due {}{}: {}.",
                      next->order_by > 0_s ? "by " + say.date(next->order_by) : "now",
                      decision.to_confirm.empty() ? "" : ", once confirmed", say.action(*next))};
}

inline record_trigger shortfall_trigger_of(const record_decision& decision) {
  if (!decision.horizon) return {trigger_kind::falls_short, std::nullopt, "There is no plan."};
  if (decision.kind != decision_kind::falls_short)
    return {trigger_kind::falls_short, false, "The decision does not fall short."};
  std::vector<std::string> names;
  for (const record_unmet_limit& each : decision.unmet_limits) names.push_back(each.name);
  return {trigger_kind::falls_short, true,
          names.empty() ? "The need is above the capacity, and no order is due."
                        : "No order that is due cures the shortfall in " + in_a_list(names) + "."};
}

inline std::vector<std::pair<std::string, std::string>> main_figures(
    const decision_record& record) {
  const record_words say{record};
  const auto next = std::ranges::find_if(record.decision.actions, is_an_order);
  const auto broken = std::ranges::count_if(
      record.classes, [](const record_class& each) { return each.keeps_promise == false; });
  const std::optional<fraction> utilization = record.indicators.utilization;
  const std::vector<record_limit>& limits = record.outlook.limits;
  return {
      {"date", record.as_of ? say.date(0_s) : "undated"},
      {"decision", std::string(words_for(record.decision.kind))},
      {"next order", next == record.decision.actions.end()
                         ? "none"
                         : say.action(*next) + ", by " + say.date(next->order_by)},
      {"orders in the plan", say.amount(record.decision.outlay)},
      {"installed", record_words::figure(record.capacity.installed)},
      {"needed", record_words::figure(record.capacity.needed)},
      {"utilization", utilization ? in_percent(*utilization) : "unknown"},
      {"classes with a broken promise", whole(broken)},
      {"first limit",
       limits.empty() ? "none" : limits.front().name + ", " + say.month(limits.front().median)}};
}

/// Scores the previous forecast on the work submitted since.
inline void check_forecast(record_follow_up& made, const decision_record& now,
                           const decision_record& before) {
  stored_forecast forecast = before.outlook.forecast;
  const time_series actual{"submitted work", now.outlook.submitted, now.as_of};
  forecast.clock_start = before.as_of;
  if (forecast.times.empty() || actual.points.empty() || !before.as_of || !now.as_of) {
    made.forecast_check = "The forecast cannot be scored: both records need a dated history.";
    return;
  }
  // A history by weeks cannot score a forecast by days.
  const duration last = actual.points.back().time + *now.as_of - *before.as_of;
  if (now.outlook.forecast.interval > forecast.interval || last < forecast.times.front()) {
    made.forecast_check = "The forecast cannot be scored: this log has none of its steps.";
    return;
  }
  forecast_score score;
  try {
    score = score_of(forecast, actual);
  } catch (const input_error& refusal) {
    made.forecast_check = fmt::format("The forecast cannot be scored: {}.", refusal.what());
    return;
  }
  made.forecast_bias = score.relative_bias;
  made.forecast_check =
      fmt::format("Over {}, submitted work ran {} {} the previous forecast's median.",
                  counted(score.scored, forecast.interval == 1_day ? "day" : "week"),
                  in_percent(std::abs(score.relative_bias.value_or(0_pct).base)),
                  score.bias < 0 ? "below" : "above");
  for (const range_coverage& each : score.coverage) {
    made.forecast_check +=
        fmt::format(" Its {} range held {}.", in_percent(each.promised), in_percent(each.held));
  }
  const bool drifts = score.drift != forecast_drift::none;
  made.triggers.push_back({trigger_kind::drift, drifts,
                           drifts ? "Demand has left the previous forecast's range."
                                  : "Demand is within the previous forecast's range."});
}

}  // namespace detail

/// The triggers of `now`, which needs all but its own follow-up, and its changes since a `previous`
/// record. That must be in the same unit, and not later.
[[nodiscard]] inline record_follow_up follow_up_of(
    const decision_record& now, const std::optional<decision_record>& previous = {},
    const trigger_rules& rules = {}) {
  using namespace detail;
  require_positive("trigger_rules.breach_weeks", rules.breach_weeks);
  require_positive("trigger_rules.unplaced_weeks", rules.unplaced_weeks);
  require_non_negative("trigger_rules.order_notice", rules.order_notice);
  record_follow_up made;
  add_service_triggers(made.triggers, {now}, rules);
  made.triggers.push_back(order_trigger_of({now}, rules));
  made.triggers.push_back(shortfall_trigger_of(now.decision));
  if (!previous) return made;
  if (previous->unit != now.unit) {
    fail(fmt::format("the previous record counts in {}s, and this one in {}s",
                     printable(previous->unit), printable(now.unit)));
  }
  if (previous->as_of && now.as_of && *previous->as_of > *now.as_of) {
    fail(fmt::format("the previous record is of {}, which is after this one's {}",
                     iso_date(*previous->as_of), iso_date(*now.as_of)));
  }
  const auto before = main_figures(*previous);
  const auto after = main_figures(now);
  for (std::size_t i = 0; i < after.size(); ++i)
    made.changes.push_back({after[i].first, before[i].second, after[i].second});
  check_forecast(made, now, *previous);
  return made;
}

}  // namespace plenum
