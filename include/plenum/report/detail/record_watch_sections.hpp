#pragma once

// The sections of a record that are watched from week to week, and those on its evidence.

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "plenum/report/detail/record_sections.hpp"

namespace plenum::detail {

inline section record_triggers_section(const record_words& say) {
  constexpr std::array names{"wait in sustained breach", "shape that cannot be placed",
                             "order date", "need not met", "forecast drift"};
  table grid{"<<<", {"trigger", "state", "finding"}};
  for (const record_trigger& each : say.record.follow_up.triggers) {
    const char* const state = each.fired == true ? "FIRED" : "clear";
    grid.rows.push_back({names.at(static_cast<std::size_t>(each.kind)),
                         each.fired ? state : "unknown", each.finding});
  }
  section part{"Triggers"};
  add_if_filled(part, grid);
  return part;
}

inline section record_changes_section(const record_words& say) {
  const record_follow_up& since = say.record.follow_up;
  table grid{"<<<", {"figure", "then", "now"}};
  for (const record_change& each : since.changes)
    grid.rows.push_back({each.what, each.before, each.now == each.before ? "the same" : each.now});
  section part{"Since the previous record"};
  add_if_filled(part, grid);
  if (!since.forecast_check.empty()) part.add(since.forecast_check);
  return part;
}

inline section record_trend_section(const record_words& say) {
  const wait_history& service = say.record.wait_history;
  const bool by_month = service.months.size() > 3;
  table grid{"<>>><",
             {by_month ? "30 days from" : "week from", "jobs",
              fmt::format("submitted work ({}s)", say.record.unit),
              say.percentile() + " wait of all jobs", "within the promise"}};
  for (const wait_period& each : by_month ? service.months : service.weeks) {
    const char* const kept = each.wait <= say.record.promise.within ? "yes" : "no";
    grid.rows.push_back({say.date(each.start), whole(each.jobs), grouped(each.submitted, 1),
                         record_words::wait(each.wait), each.wait ? kept : "unknown"});
  }
  section part{"Trends against the promise"};
  add_if_filled(part, grid);
  return part;
}

inline section record_week_section(const record_words& say) {
  const weekly_findings& week = say.record.last_week;
  section part{"The last week"};
  if (say.record.capacity.wait_curve.points.empty()) return part;
  constexpr std::array anomalies{"sat idle for", "failed after", "timed out after", "waited"};
  table jobs{
      "<<<><", {"job", "name", "user", say.record.unit + "s", "finding"}, {}, "Anomalous jobs"};
  for (const anomalous_job& each : week.jobs) {
    jobs.rows.push_back(
        {each.id, each.name, each.user, whole(each.size),
         fmt::format("{} {:.3}", anomalies.at(static_cast<std::size_t>(each.anomaly)), each.time)});
  }
  add_if_filled(part, jobs);
  if (week.jobs.empty()) part.add("No job was anomalous.");
  table balance{"<>>>",
                {week.by_account ? "account" : "partition", "jobs", "share of work",
                 say.percentile() + " wait"},
                {},
                "Balance"};
  for (const queue_balance& each : week.balance) {
    balance.rows.push_back({each.name.empty() ? "(none)" : each.name, whole(each.jobs),
                            in_percent(each.share_of_work), record_words::wait(each.wait)});
  }
  add_if_filled(part, balance);
  table nodes{"<>>>>",
              {"node", "attempts", "failed", "node lost", "outages"},
              {},
              "Failing nodes, over four weeks"};
  for (const failing_node& each : week.nodes) {
    nodes.rows.push_back({each.name, whole(each.attempts), whole(each.failed),
                          whole(each.node_failures), whole(each.outages)});
  }
  add_if_filled(part, nodes);
  if (!week.nodes.empty()) return part;
  part.add(week.nodes_known ? "No node fails more than the others."
                            : "Failing nodes are unknown: the log has no NodeList.");
  return part;
}

inline section record_assumptions_section(const record_words& say) {
  table grid{"<<<<", {"figure", "value", "source", "basis"}};
  for (const assumption& each : say.record.assumptions) {
    const char* const known = each.from == provenance::given ? "given" : "measured";
    grid.rows.push_back(
        {each.name, each.value, each.from == provenance::assumed ? "default" : known, each.basis});
  }
  table errors{"<<", {"model", "error"}, {}, "How far off each model may be"};
  for (const record_model_error& each : say.record.model_errors)
    errors.rows.push_back({each.model, each.error});
  section part{"Assumptions"};
  add_if_filled(part, grid);
  add_if_filled(part, errors);
  return part;
}

inline section section_of(const record_appendix& stored) {
  section part{stored.title};
  for (const record_block& each : stored.blocks) {
    if (each.is_command) part.add(shell_command{each.text});
    if (each.alignment.empty() && !each.is_command) part.add(each.text);
    if (!each.alignment.empty()) part.add(table{each.alignment, each.header, each.rows, each.text});
  }
  return part;
}

inline section record_quality_section(const record_words& say) {
  return section_of(say.record.data_quality);
}

}  // namespace plenum::detail
