#pragma once

// The sections that say what the log holds, and what was assumed beside it.

#include <array>
#include <cstddef>
#include <string>

#include "plenum/planning/detail/named_machine.hpp"
#include "plenum/report/detail/efficiency_sections.hpp"

namespace plenum::detail {

/// Hours to the hundredth, and seconds too while they are few enough to check by hand.
inline std::string held_for(double unit_seconds, std::string_view noun) {
  const std::string hours = fmt::format("{} {}-hours", grouped(unit_seconds / 3600, 2), noun);
  return unit_seconds < 1e7 ? fmt::format("{} ({} {}-seconds)", hours, grouped(unit_seconds), noun)
                            : hours;
}

inline std::string exact_time(duration time) {
  const std::string seconds = grouped(time / 1_s, floor(time / 1_s) == time / 1_s ? 0 : 2) + " s";
  return time < 1_min ? seconds : fmt::format("{:.3} ({})", time, seconds);
}

inline section totals_section(const review& result) {
  const log_totals& totals = result.totals;
  table grid{"<<", {}, {{"jobs that started", whole(totals.jobs)}}};
  const auto add_count = [&grid](std::string name, std::int64_t count) {
    if (count > 0) grid.rows.push_back({std::move(name), whole(count)});
  };
  add_count("restarts", totals.attempts - totals.jobs);
  add_count("still running", totals.still_running);
  add_count("still waiting", totals.still_waiting);
  add_count("left the queue unstarted", totals.never_started);
  if (totals.span) grid.rows.push_back({"first submit to last end", exact_time(*totals.span)});
  const bool converted = measure_noun(result) != noun_of(result.unit);
  if (converted) {
    grid.rows.push_back(
        {"GPU time, weighted",
         held_for(result.usage.all.gpu_time.value_or(0_gpu_h).base, measure_noun(result))});
  }
  if (result.unit == scarce_unit::gpus || totals.gpu_time.value_or(0_gpu_h) > 0_gpu_h) {
    grid.rows.push_back({converted ? "GPU time, all types unweighted" : "GPU time",
                         held_for(totals.gpu_time.value_or(0_gpu_h).base, "GPU")});
  }
  if (!gpu_types_of(totals).empty()) {
    for (const auto& [type, time] : totals.gpu_time_by_type) {
      grid.rows.push_back(
          {type.empty() ? "  of no stated type" : "  on " + type, held_for(time.base, "GPU")});
    }
  }
  const std::string_view core = result.unit == scarce_unit::gpus ? "core" : "processor";
  grid.rows.push_back({fmt::format("{} time", core),
                       totals.core_time ? held_for(totals.core_time->base, core) : "unknown"});
  if (result.largest_job > 0)
    grid.rows.push_back({"largest job", sized(result.largest_job, result)});
  if (const auto& wait = totals.waits) {
    const bool eligible = wait->origin == wait_origin::eligibility;
    grid.rows.push_back({eligible ? "mean wait from eligibility" : "mean wait from submission",
                         exact_time(wait->mean)});
    grid.rows.push_back({"median wait", exact_time(wait->median)});
    grid.rows.push_back({"p95 wait", exact_time(wait->p95)});
  }
  if (converted) return {"What ran", {grid, gpu_types_table(result)}};
  return {"What ran", {grid}};
}

inline section series_section(const review& result) {
  section part{"Values over time"};
  if (result.usage.series.empty()) return part;
  table grid{"<>>>>>>", {"series", "values", "over", "least", "mean", "most", "latest"}};
  for (const series_summary& each : result.usage.series) {
    auto& row = grid.rows.emplace_back();
    row = {each.name, whole(each.values), fmt::format("{:.3}", each.span)};
    for (const double value : {each.least, each.mean, each.most, each.latest})
      row.push_back(significant(value, 4));
  }
  part.add(grid);
  part.add(
      "They are in the file's own units. If the file is a job log, map its columns for the run "
      "time and the size.");
  return part;
}

inline section quality_section(const review& result) {
  section part{"Data quality"};
  std::string text = fmt::format("Read {} and skipped {}.", counted(result.rows.rows_read, "row"),
                                 whole(result.rows.rows(row_action::skipped)));
  if (result.totals.attempts > 0)
    text += fmt::format(" The replay takes {}.", counted(result.jobs_replayed, "job"));
  const auto left_out = [&text](std::int64_t count, std::string_view why) {
    if (count > 0) text += fmt::format(" It leaves out {} {}.", whole(count), why);
  };
  left_out(result.holding_nothing,
           fmt::format("that held no {} for any time", noun_of(result.unit)));
  left_out(result.incomplete, "with no submit time, size or run time");
  left_out(result.of_other_types, "on other types of GPU");
  left_out(result.totals.still_waiting, "still waiting, whose run times are unknown");
  if (result.recorded && result.recorded->peak > *result.units) {
    text +=
        fmt::format(" By the recorded starts, jobs held {} at once, more than the cluster's {}.",
                    sized(result.recorded->peak, result), whole(*result.units));
  }
  if (!result.usage.series.empty())
    text += " Values over time are shown, but no size or plan rests on them.";
  part.add(text + doubts_of(result));
  table grid{"><<<", {"rows", "were", "because", "first at"}};
  for (const row_note& note : result.rows.notes) {
    const char* action =
        std::array{"skipped", "repaired", "flagged"}[static_cast<std::size_t>(note.action)];
    const std::string source = result.sources.size() > 1 ? note.source + ", " : "";
    grid.rows.push_back(
        {whole(note.rows), action, note.reason, fmt::format("{}line {}", source, note.first_line)});
  }
  if (!grid.rows.empty()) part.add(grid);
  return part;
}

inline section assumptions_section(const review& result) {
  table grid{"<<<", {"not from the log", "value", "from"}};
  for (const assumption& each : result.assumptions) {
    grid.rows.push_back(
        {each.name, each.value, each.from == provenance::given ? "you" : "assumed: " + each.basis});
  }
  return {"Assumptions", {grid}};
}

}  // namespace plenum::detail
