#pragma once

// What a record rests on: assumptions, the models' errors, what is missing, and the appendices.

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "plenum/planning/detail/append_all.hpp"
#include "plenum/report/detail/outlook_sections.hpp"
#include "plenum/report/detail/record_basis.hpp"
#include "plenum/report/review_forms.hpp"

namespace plenum::detail {

inline std::vector<std::string> collect_part(const record_basis& basis, const record_words& say) {
  const review& found = basis.today.review;
  const site& place = basis.today.site;
  const bool has_jobs = found.jobs_replayed > 0;
  std::vector<std::string> facts;
  const auto want = [&facts](bool missing, std::string fact) {
    if (missing) facts.push_back(std::move(fact));
  };
  want(!has_jobs, "A job log, once there is one: docs/telemetry.md has the sacct command.");
  want(!has_jobs && place.planned.empty() && place.pipeline.empty(),
       "Or the work to come (planned, pipeline), and the node that it runs on (node).");
  want(has_jobs && !found.size, "A log of 14 days at least; six months would show growth too.");
  want((has_jobs && !found.units) || basis.size_is_assumed(),
       fmt::format("How many {}s are installed (units, or --units).", say.record.unit));
  want(has_jobs && basis.today.wait_history.shapes.empty(),
       "Start times: with them, predicted waits are calibrated.");
  want(has_jobs && !place.wait,
       fmt::format("The wait that you promise (wait, or --wait); {} is assumed.",
                   found.target.within));
  want(basis.waits_are_unexplained(),
       "Why jobs wait: samples of squeue's reasons, and downtime from sacctmgr show event.");
  want(!place.costs.node_price && (found.size || basis.design),
       basis.priced() ? "Your own quote for a node (costs.node_price); a list price is assumed."
                      : "The node and its price (node, costs.node_price): the plan has no cost.");
  if (!basis.design) return facts;
  want(std::ranges::any_of(say.record.decision.actions,
                           [](const record_action& each) {
                             return each.kind == order_kind::upgrade && !each.price;
                           }),
       "Quotes for the plan's upgrades (upgrades): their prices are left out.");
  want(!place.hall, "The hall's power and cooling (hall): no limit of the building is checked.");
  want(found.size && found.coverage.active < 6_month,
       "Six months of log, which would show growth.");
  want(place.pipeline.empty(), "The projects that may come (pipeline): no history shows them.");
  want(!place.decision.lead_time, "The lead time of a node (decision.lead_time).");
  constexpr std::size_t few = 5;
  facts.resize((std::min)(few, facts.size()));
  return facts;
}

inline std::vector<assumption> assumptions_part(const record_basis& basis,
                                                const record_words& say) {
  const review& found = basis.today.review;
  std::vector<assumption> all;
  const auto measured = [&all](std::string name, std::string value, std::string from) {
    all.push_back({std::move(name), std::move(value), provenance::measured, std::move(from)});
  };
  if (found.units && std::ranges::count(found.assumptions, "today's size", &assumption::name) == 0)
    measured("today's size", whole(*found.units), "the inventory, or the log's header");
  if (found.jobs_replayed > 0) {
    measured("workload", counted(found.jobs_replayed, "job"),
             fmt::format("the log, over {:.3}", found.coverage.active));
  }
  if (!basis.ahead.scenarios.empty() && basis.today.as_of && found.jobs_replayed > 0) {
    const duration gap = basis.today.today - end_of_log(*basis.today.evidence.jobs).value_or(0_s);
    if (std::abs(gap / 1_week) > 2) {
      all.push_back({"demand today", "as at the end of the log", provenance::assumed,
                     "that was " + say.date(0_s - gap)});
    }
  }
  const auto add = [&all](const std::vector<assumption>& more) {
    for (const assumption& each : more) {
      if (std::ranges::count(all, each.name, &assumption::name) == 0) all.push_back(each);
    }
  };
  add(found.assumptions);
  add(basis.ahead.assumptions);
  if (basis.design) add(basis.design->assumptions);
  // That holds for today's size alone, and the record goes on to forecast.
  if (basis.ahead.baseline)
    std::erase_if(all, [](const assumption& each) { return each.name == "demand"; });
  return all;
}

inline std::vector<record_model_error> errors_part(const record_basis& basis,
                                                   const record_words& say) {
  const review& found = basis.today.review;
  std::vector<record_model_error> errors;
  if (is_calibrated(found)) {
    std::string text =
        fmt::format("a factor of {:.1f} either way", textbook_correction(found).error);
    if (const auto& test = found.waits->calibration->back_test) {
      text += fmt::format(
          "; on the second half of the jobs it predicted a mean of {:.3}, against {:.3}",
          test->predicted.mean.expected, test->recorded);
    }
    errors.push_back({"waits", text});
  } else if (found.jobs_replayed > 0) {
    errors.push_back({"waits", "uncalibrated; real waits have been up to five times a replay's"});
  }
  if (const std::optional<demand_baseline>& baseline = basis.ahead.baseline) {
    const back_test_summary& test = baseline->back_test;
    errors.push_back(
        {"demand", test.origins == 0 || !test.relative_error
                       ? "the history is too short to back-test"
                       : fmt::format("a {} was off by {} on average, in {} of up to {:.3} ahead",
                                     baseline->history.interval == 1_day ? "day" : "week",
                                     in_percent(*test.relative_error),
                                     counted(test.origins, "back-test"), test.reach)});
  }
  const auto plans = [&basis]<class Work>(const Work* /*kind*/) {
    const site& place = basis.today.site;
    const auto is_it = [](const any_workload& work) { return std::holds_alternative<Work>(work); };
    return std::ranges::any_of(place.planned, is_it) ||
           std::ranges::any_of(place.pipeline, is_it, &pipeline_project::work);
  };
  if (plans(static_cast<const inference*>(nullptr))) {
    errors.push_back({"inference", fmt::format("published throughputs are {} to {} times the "
                                               "prediction, four times in five",
                                               throughput_errors.low, throughput_errors.high)});
  }
  if (plans(static_cast<const training*>(nullptr))) {
    errors.push_back(
        {"training",
         fmt::format("published throughputs of dense models are within a factor of {} of "
                     "the prediction, four times in five",
                     training_constants{}.dense_interval)});
  }
  if (basis.plan && basis.priced()) {
    errors.push_back(
        {"plan", fmt::format("its expected cost has a standard error of {}, from {} a scenario",
                             say.estimate(basis.chosen().risk.cost.standard_error),
                             counted(basis.plan->futures, "future"))});
  }
  return errors;
}

inline record_appendix appendix_of(const section& part) {
  record_appendix made{part.title};
  const auto add_table = [&made](const table& given) {
    table grid = rectangular(given);
    made.blocks.push_back(
        {grid.title, grid.alignment, std::move(grid.header), std::move(grid.rows)});
  };
  for (const section_block& block : part.blocks) {
    if (const auto* const text = std::get_if<paragraph>(&block)) made.blocks.push_back({*text});
    if (const auto* const grid = std::get_if<table>(&block)) add_table(*grid);
    if (const auto* const command = std::get_if<shell_command>(&block))
      made.blocks.push_back({.text = command->text, .is_command = true});
  }
  return made;
}

inline void add_appendices(decision_record& record, const record_basis& basis) {
  const review& found = basis.today.review;
  if (!found.sources.empty()) record.data_quality = appendix_of(quality_section(found));
  std::vector<section> parts;
  if (!found.sources.empty()) {
    parts = finding_sections(found);
    parts.front().title = "The size that the log's jobs need";
  }
  if (!found.size && basis.today.equipment)
    append_all(parts, equipment_sections(*basis.today.equipment, found.unit));
  if (basis.ahead.baseline) parts.push_back(demand_history_section(basis.ahead));
  for (const scenario_outlook& each : basis.ahead.scenarios)
    parts.push_back(scenario_section(basis.ahead, each));
  for (const section& each : parts) record.appendices.push_back(appendix_of(each));
}

}  // namespace plenum::detail
