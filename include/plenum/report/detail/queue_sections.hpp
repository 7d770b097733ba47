#pragma once

// The sections on waits, and on where the capacity went.

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "plenum/report/detail/wording.hpp"

namespace plenum::detail {

struct queue_column {
  std::string title;
  const queue_review* queue;
};

inline std::vector<queue_column> queue_columns(const review& result,
                                               std::string_view replay = "replayed") {
  std::vector<queue_column> columns;
  const auto add = [&columns](std::string_view what, const queue_review& queue) {
    columns.push_back({fmt::format("{} on {}", what, whole(queue.units)), &queue});
  };
  if (result.recorded) add("recorded", *result.recorded);
  if (result.replayed) add(replay, *result.replayed);
  if (result.size && result.size->queue.units != result.units) add(replay, result.size->queue);
  return columns;
}

inline std::string tail_cell(const queue_review& queue, std::int64_t smallest, duration within) {
  const auto waits = std::ranges::find(queue.waits, smallest, &class_waits::smallest);
  if (waits == queue.waits.end()) return "unknown";
  return fmt::format("{}{:.3}", waits->tail > within ? "(late) " : "", waits->tail);
}

inline section waits_section(const review& result) {
  const std::vector<queue_column> columns =
      queue_columns(result, is_calibrated(result) ? "predicted" : "replayed");
  table grid{"<>", {fmt::format("{}s in a job", noun_of(result.unit)), "jobs"}};
  std::vector<std::string> means{"mean of all", whole(result.jobs_replayed)};
  std::vector<std::string> errors{"error, either way", ""};
  const std::string error =
      is_calibrated(result) ? fmt::format("a factor of {:.1f}", applied_correction(result).error)
                            : "uncalibrated";
  for (const queue_column& column : columns) {
    errors.push_back(result.recorded && column.queue == &*result.recorded ? "" : error);
    grid.alignment += '>';
    grid.header.push_back(column.title);
    means.push_back(fmt::format("{:.3}", column.queue->mean_wait()));
  }
  for (const class_waits& sizes : columns.back().queue->waits) {
    auto& row = grid.rows.emplace_back();
    row = {sizes_in(sizes, result), whole(sizes.jobs)};
    for (const queue_column& column : columns)
      row.push_back(tail_cell(*column.queue, sizes.smallest, result.target.within));
  }
  grid.rows.push_back(means);
  grid.rows.push_back(errors);
  return {"Waits",
          {fmt::format("The {} wait of each size of job, against a target of {}.",
                       percentile_name(result.target.share), result.target.within),
           grid}};
}

/// A few large jobs often set the size, and a looser promise to them is then the cheapest remedy.
inline std::string binding_sentence(const review& result) {
  const std::vector<class_waits>& classes = result.size->queue.waits;
  if (classes.size() < 2) return "";
  const auto tightest =
      std::ranges::max_element(classes, {}, [](const class_waits& each) { return each.tail.base; });
  if (tightest->tail == 0_s || 10 * tightest->jobs > result.jobs_replayed) return "";
  return fmt::format(
      " The size found is set by only {} of {} {}s; a looser promise to those may take less.",
      counted(tightest->jobs, "job"), sizes_in(*tightest, result), noun_of(result.unit));
}

inline section curve_section(const review& result) {
  table grid{">>>>",
             {fmt::format("{}s", noun_of(result.unit)), "utilization", "mean wait",
              fmt::format("longest {} wait of a size", percentile_name(result.target.share))}};
  for (const size_point& point : result.wait_curve.points) {
    grid.rows.push_back(
        {whole(point.units), fmt::format("{:.0f} %", 100 * point.utilization),
         fmt::format("{:.3}", point.mean.expected),
         fmt::format("{}{:.3}", point.keeps_promise ? "" : "(late) ", point.tail.expected)});
  }
  const std::string basis =
      result.wait_curve.calibrated
          ? fmt::format("As the cluster is run today. Allow a factor of {:.1f} either way.",
                        applied_correction(result).error)
          : "These waits are uncalibrated.";
  return {"Waits against size", {basis + binding_sentence(result), grid}};
}

inline section supply_section(const review& result) {
  section part{"Effective supply"};
  std::vector<queue_column> columns = queue_columns(result);
  if (result.recorded && !result.recorded->supply) {
    part.add(
        "The recorded schedule has no waterfall: some starts are unknown, or its jobs held more "
        "than the cluster has.");
  }
  std::erase_if(columns, [](const queue_column& column) { return !column.queue->supply; });
  if (columns.empty()) return part;

  table grid{"<", {fmt::format("mean {}s", noun_of(result.unit))}};
  for (const queue_column& column : columns) {
    grid.alignment += '>';
    grid.header.push_back(column.title);
  }
  // Shares of the first column only, as more would not fit a terminal.
  grid.alignment += '>';
  grid.header.insert(grid.header.begin() + 2, "share");
  const auto add = [&](std::string_view name,
                       const std::function<std::optional<double>(const supply_account&)>& figure) {
    auto& row = grid.rows.emplace_back(1, std::string(name));
    for (const queue_column& column : columns) {
      const std::optional<double> units = figure(*column.queue->supply);
      const auto nominal = static_cast<double>(column.queue->units);
      row.push_back(units ? grouped(*units, 1) : "unknown");
      if (&column == &columns.front())
        row.push_back(units ? fmt::format("{:.1f} %", 100 * *units / nominal) : "");
    }
  };
  add("nominal", [](const supply_account& supply) { return static_cast<double>(supply.nominal); });
  add("- maintenance", &supply_account::maintenance);
  add("- reserved capacity", &supply_account::reserved);
  add("- failed jobs", &supply_account::failed_jobs);
  add("- fragmentation", &supply_account::fragmentation);
  add("- gang-scheduling waits", &supply_account::gang_waits);
  add("- outages, limits or placement", &supply_account::unexplained);
  add("- data staging", &supply_account::data_staging);
  add("= effective supply", &supply_account::effective);
  add("  useful work", &supply_account::useful);
  add("  idle: reserve and spare", &supply_account::idle);
  part.add(grid);
  part.add(
      "A replay runs from the first submission to its own last end. Fragmentation is idle capacity "
      "too small for any waiting job. In gang-scheduling waits a job would fit, but not the "
      "oldest. "
      "Where even the oldest would fit, the log does not say what held it back. An unknown loss is "
      "hidden in the other rows.");
  return part;
}

}  // namespace plenum::detail
