#pragma once

// The section that gives the size, its power and its cost, or says why there is none.

#include <string>
#include <vector>

#include <fmt/ranges.h>

#include "plenum/report/detail/diagnosis_sections.hpp"
#include "plenum/report/detail/wording.hpp"
#include "plenum/telemetry/read_options.hpp"

namespace plenum::detail {

inline std::string with_nodes(std::int64_t units, const review& result) {
  const std::optional<equipment_review>& equipment = result.size->equipment;
  if (!equipment) return sized(units, result);
  const node& machine = equipment->pool.node;
  return fmt::format("{} ({} x {})", sized(units, result),
                     whole(units / units_in(machine, result.unit)), machine.name);
}

inline std::string size_sentence(const review& result) {
  const size_review& size = *result.size;
  std::string text = fmt::format(
      "{} is the smallest cluster{} on which {} replay keeps the {} wait of every size of job "
      "within {}.",
      with_nodes(size.queue.units, result), size.search.ruled_out_from > 0 ? " found" : "",
      is_calibrated(result) ? "a calibrated" : "an uncalibrated",
      percentile_name(result.target.share), result.target.within);
  if (size.presumes_remedy) {
    text += fmt::format(" That is with {}: run as it is today, no size keeps the target.",
                        words_for(size.remedied->cause).remedy);
  } else if (size.remedied && size.remedied->units < size.queue.units) {
    text += " That is if it is run as it is today.";
  }
  if (!size.presumes_remedy && applied_correction(result).delay >= result.target.within)
    text += " That leaves out a delay that no capacity removes, and that breaks the target alone.";
  text += size.low == size.high ? " The replay's error does not change that."
                                : fmt::format(" Given its error, the range is {} to {}.",
                                              whole(size.low), whole(size.high));
  if (size.search.ruled_out_from > 0)
    text += fmt::format(" Sizes under {} were only sampled.", whole(size.search.ruled_out_from));
  if (size.queue.units > size.search.units) {
    text += fmt::format(" It has {} more than the scheduler needs, for the site's losses.",
                        whole(size.queue.units - size.search.units));
  }
  if (size.equipment && !size.equipment->planned.empty()) {
    const pool& all = size.equipment->pool;
    text += fmt::format(" With the planned work, it takes {}.",
                        with_nodes(all.nodes * units_in(all.node, result.unit), result));
    for (const planned_capacity& each : size.equipment->planned) {
      if (!each.keeps_promise) text += fmt::format(" No size keeps the promise of {}.", each.name);
    }
  }
  return text;
}

inline std::string today_sentence(const review& result) {
  std::string text;
  if (result.units && !result.replayed) {
    text = fmt::format("Today's {} cannot run the largest job, which takes {}. ",
                       sized(*result.units, result), whole(result.largest_job));
  }
  if (is_calibrated(result)) return text + calibration_sentence(result);
  return text +
         "The log records no waits, or too few, so the replay is uncalibrated. At real sites, "
         "waits have been up to five times those of a replay.";
}

inline std::string bill_sentence(const review& result) {
  const std::optional<equipment_review>& equipment = result.size->equipment;
  if (!equipment)
    return "Neither the log nor you named the machine, so there is no figure for power or cost, "
           "and no limit of the site is checked.";
  if (!equipment->bill)
    return "The node's power is unknown, so there is no figure for power or cost.";
  const cost_review& bill = *equipment->bill;
  const std::string draws =
      fmt::format("It draws up to {:.3}, and {:.3} on average", bill.nameplate, bill.mean_draw);
  if (!bill.costs) return draws + ". The node's price is unknown, so there is no cost.";
  return fmt::format("{}, and costs {} a year.", draws, levelled_cost_of(*bill.costs) * 1_year);
}

inline std::string limits_sentence(const equipment_review& equipment) {
  const auto names = [&equipment](outcome wanted) {
    std::vector<std::string_view> chosen;
    for (const limit& each : equipment.limits) {
      if (each.outcome() == wanted) chosen.push_back(each.name());
    }
    return chosen;
  };
  const auto failing = names(outcome::fails);
  const auto unchecked = static_cast<std::int64_t>(names(outcome::unchecked).size());
  const std::string open =
      unchecked == 0
          ? ""
          : fmt::format(" For want of figures, {} cannot be checked.", counted(unchecked, "limit"));
  if (failing.empty())
    return (unchecked == 0 ? "It fits the site." : "No limit of the site is known to fail.") + open;
  return fmt::format("It does not fit the site, which falls short in {}.{}",
                     fmt::join(failing, ", "), open);
}

/// What would make the answer wrong if the reader did not know it.
inline void add_warnings(section& part, const review& result) {
  if (result.recorded &&
      static_cast<double>(result.recorded->peak) > 1.1 * static_cast<double>(*result.units)) {
    part.add(
        fmt::format("By the log, jobs held {} at once, well above today's {}. Unless the recorded "
                    "starts are wrong, that size is, "
                    "and so is all that is compared with it.",
                    sized(result.recorded->peak, result), whole(*result.units)));
  }
  if (result.coverage.cores_without_gpus > 10_pct) {
    part.add(
        fmt::format("The replay is of the GPU jobs alone. Jobs without GPUs took {:.3} of the core "
                    "time; to size for them, review an export "
                    "of their partitions.",
                    result.coverage.cores_without_gpus));
  }
  if (!result.size) return;
  if (result.coverage.gaps > 0_s) {
    part.add(
        fmt::format("For {:.3} of the log no job arrived. That time counts as idle in every mean, "
                    "the draw and the unit cost; "
                    "if it is an artefact, cut it from the log.",
                    result.coverage.gaps));
  }
  if (result.size->equipment && result.size->equipment->capped_speed < 100_pct) {
    part.add(
        fmt::format("The power cap may slow compute-bound work to {:.2} of its speed. Unless the "
                    "log's jobs ran under it, "
                    "the size is too low.",
                    result.size->equipment->capped_speed));
  }
}

inline section answer_section(const review& result) {
  section part{"Answer"};
  if (result.totals.attempts + result.totals.still_waiting + result.totals.never_started == 0) {
    part.add("No size is given: the input holds no jobs. To export them, run:");
    part.add(shell_command{sacct_command()});
  } else if (result.jobs_replayed == 0) {
    part.add("No size is given: no job in the log has a submit time, a size and a run time.");
  } else if (!result.size) {
    part.add(
        fmt::format("No size and no yearly figure is given: the log covers {}, and they need at "
                    "least {} days.",
                    result.coverage.active, shortest_sized_log / 1_day));
  } else {
    part.add(size_sentence(result) + " " + bill_sentence(result));
    const std::optional<equipment_review>& equipment = result.size->equipment;
    if (equipment && !equipment->limits.empty()) part.add(limits_sentence(*equipment));
  }
  if (result.units || result.size) part.add(today_sentence(result));
  add_warnings(part, result);
  if (result.of_other_types > 0) {
    part.add(fmt::format(
        "Unlike GPUs are not one pool: the replay, the size and the effective supply are for those "
        "of {} alone, without {} on other types.",
        type_name(result.gpu_type), counted(result.of_other_types, "job")));
  }
  if (result.waits && result.size)
    part.add(cause_sentence(result) + " " + verdict_sentence(result));
  return part;
}

}  // namespace plenum::detail
