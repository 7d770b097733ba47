#pragma once

// Why jobs wait, and how far the predicted waits can be trusted.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/ranges.h>

#include "plenum/planning/detail/wait_reviewer.hpp"
#include "plenum/report/detail/wording.hpp"

namespace plenum::detail {

struct cause_words {
  std::string_view cause;
  std::string_view remedy;
};

inline cause_words words_for(queue_cause cause) {
  constexpr auto words = std::to_array<cause_words>(
      {{"a shortage of capacity", "more capacity"},
       {"fragmentation", "perfect placement"},
       {"the data path", "instant data staging"},
       {"the policy", "backfilling by age, with no caps"},
       {"inflated time limits", "honest time limits"},
       {"failed jobs", "half as many jobs that end in failure"},
       {"outages, holds or hidden limits", "no outages, holds or hidden limits"}});
  return words[static_cast<std::size_t>(cause)];
}

inline std::string with_interval(const wait_estimate& wait) {
  if (wait.low == wait.high) return fmt::format("{:.3}", wait.expected);
  return fmt::format("{:.3} ({:.2} to {:.2})", wait.expected, wait.low, wait.high);
}

/// Such as "no backfilling, the largest job first and caps on 3 users".
inline std::string rules_in_words(const site_rules& rules, const review& result) {
  constexpr auto backfills = std::to_array<std::string_view>({"EASY backfilling", "no backfilling",
                                                              "backfilling with no reservation",
                                                              "backfilling of short jobs only"});
  constexpr auto orders = std::to_array<std::string_view>(
      {"oldest", "largest", "smallest", "longest", "shortest", "newest"});
  constexpr auto places = std::to_array<std::string_view>(
      {"", "jobs packed on", "jobs spread over", "jobs on the first that fit of", "unshared"});
  std::string text =
      fmt::format("{}, the {} job first", backfills[static_cast<std::size_t>(rules.backfill)],
                  orders[static_cast<std::size_t>(rules.order)]);
  if (!rules.quotas.empty()) {
    const auto per = rules.quotas[0].per;
    const std::string_view other = per == &cluster_job::account ? "account" : "queue";
    text += ", a cap on " +
            counted(std::ssize(rules.quotas), per == &cluster_job::user ? "user" : other);
  }
  if (rules.staging > 0_s) text += fmt::format(", {:.3} of staging for each job", rules.staging);
  if (rules.placement == site_rules::placing::pooled) return text + ", and one pool";
  return fmt::format("{}, and {} nodes of {}", text,
                     places[static_cast<std::size_t>(rules.placement)],
                     counted(rules.units_per_node, noun_of(result.unit)));
}

inline std::string outages_in_words(const site_effects& effects) {
  duration down;
  for (const node_window& outage : effects.outages) down += outage.length;
  return fmt::format("{} ({:.3} in all)", counted(std::ssize(effects.outages), "outage"), down);
}

inline constexpr double least_outage_share = 0.05;  ///< That gets a sentence of its own.

/// The share of the mean wait, at most that which the simulation without outages lacks.
inline double outage_share(const wait_review& waits) {
  const std::optional<queue_remedy> rest = waits.diagnosis.remedy_for(queue_cause::unexplained);
  if (!waits.outage_wait || !rest) return 0;
  return std::min<double>(*waits.outage_wait / waits.diagnosis.mean_wait.expected, rest->removed);
}

inline std::string outage_sentence(const wait_review& waits) {
  if (outage_share(waits) < least_outage_share) return "";
  return fmt::format(
      " The starts show {}; with the draining before and the backlog after, that makes {:.0f} % of "
      "the wait. The size found assumes that this recurs.",
      outages_in_words(waits.calibration->effects), 100 * outage_share(waits));
}

inline std::string unexplained_sentence(const wait_review& waits, fraction share) {
  if (waits.diagnosis.mean_wait.expected < 2_min)
    return "Jobs wait about as long as a scheduler takes to start them.";
  const std::string_view advice =
      outage_share(waits) > 0.75 * share ? "" : " Look for limits, holds and reservations.";
  return fmt::format(
      "Of the recorded wait, {:.0f} % is not explained by the size, or by any placement or policy "
      "that was tried.{}{}",
      100 * share, outage_sentence(waits), advice);
}

inline std::string cause_sentence(const review& result) {
  const queue_diagnosis& diagnosis = result.waits->diagnosis;
  if (diagnosis.mean_wait.expected < 10_s) return "Jobs hardly wait.";
  if (!diagnosis.cause) return "No remedy that was tried removes a tenth of the wait.";
  const queue_remedy best = *diagnosis.remedy_for(*diagnosis.cause);
  const cause_words words = words_for(best.cause);
  const std::string units =
      best.worth ? sized(ceil_count(*best.worth), result) : "more than doubling the cluster";
  if (best.cause == queue_cause::unexplained)
    return unexplained_sentence(*result.waits, best.removed);
  const std::string effect =
      best.cause == queue_cause::shortage
          ? fmt::format("adding {} would remove {:.0f} % of the wait", units, 100 * best.removed)
          : fmt::format("{} would remove {:.0f} % of the wait, which is worth {}", words.remedy,
                        100 * best.removed, units);
  return fmt::format("The main cause of waiting is {}: {}.", words.cause, effect);
}

/// Squares the size with the diagnosis.
inline std::string verdict_sentence(const review& result) {
  const size_review& size = *result.size;
  const std::string today = sized(*result.units, result);
  if (size.verdict == capacity_verdict::enough) {
    return fmt::format("Today's {} {}, so nothing need be bought for this work{}.", today,
                       is_calibrated(result) ? "kept the target on record" : "keep the target",
                       size.queue.units > *result.units ? ", though the size found is larger" : "");
  }
  if (size.verdict == capacity_verdict::buy) {
    return fmt::format("Today's {} miss the target, and it takes {} more to keep it.", today,
                       whole(size.queue.units - *result.units));
  }
  const std::string lead =
      fmt::format("Today's {} {}. With {}, {} would keep it", today,
                  is_calibrated(result) ? "missed the target on record" : "miss the target",
                  words_for(size.remedied->cause).remedy, whole(size.remedied->units));
  if (size.verdict == capacity_verdict::remedy) return lead + ", so see to that before buying.";
  return fmt::format("{}, so see to that first; {} more are needed even then.", lead,
                     whole(size.remedied->units - *result.units));
}

/// The recorded mean of all jobs stands in the totals, so none is given here for only some of them.
inline std::string calibration_sentence(const review& result) {
  const wait_review& waits = *result.waits;
  const wait_calibration& calibration = *waits.calibration;
  const wait_correction correction = applied_correction(result);
  std::string text =
      fmt::format("On {} {}, ", waits.units == result.units ? "today's" : "the log's own",
                  sized(waits.units, result));
  text += calibration.left_out > 0
              ? fmt::format(
                    "leaving out {} that arrived over a day before any started, the mean "
                    "wait is {:.3} as replayed",
                    counted(calibration.left_out, "job"), calibration.replayed)
              : fmt::format("the mean wait is {:.3} as recorded and {:.3} as replayed",
                            calibration.recorded, calibration.replayed);
  if (waits.rules_correction) {
    text += fmt::format(
        " on one pool under EASY. The record is closer to {}, so the replay "
        "follows that",
        rules_in_words(waits.rules, result));
  }
  text += fmt::format(". Predicted waits are the replay's times {:.2f}", correction.stretch);
  if (correction.delay > 0_s)
    text += fmt::format(", plus {:.3} that no capacity removes", correction.delay);
  if (const auto& test = calibration.back_test; test && !waits.rules_correction) {
    text +=
        fmt::format(". A back-test on the second half of the jobs was {} by a factor of {:.2f}",
                    test->predicted.mean.expected > test->recorded ? "high" : "low", test->error());
  }
  return text + fmt::format(". Allow a factor of {:.1f} either way.", correction.error);
}

/// Only what was found. A job behind a cap looks held, so holds are not given beside one.
inline std::string effects_sentence(const review& result) {
  const site_effects& effects = result.waits->calibration->effects;
  const auto held = std::ranges::count_if(effects.holds, [](duration hold) { return hold > 0_s; });
  std::vector<std::string> found;
  if (!effects.outages.empty() && outage_share(*result.waits) < least_outage_share)
    found.push_back(outages_in_words(effects));
  if (result.waits->rules.quotas.empty()) {
    if (!effects.quotas.empty())
      found.push_back("a cap on " + counted(std::ssize(effects.quotas), "user"));
    if (held > 0) found.push_back("holds on " + counted(held, "job"));
  }
  std::string text;
  if (!found.empty())
    text = fmt::format(" The recorded starts suggest {}.", fmt::join(found, " and "));
  if (const auto usable = usual_usable_units(effects.usable))
    text += fmt::format(" On the median busy day, jobs held up to {}.", sized(*usable, result));
  return text;
}

inline table promises_table(const review& result) {
  table grid{"<<<>",
             {fmt::format("{}s in a job", noun_of(result.unit)), "target", "main cause of waiting",
              "share"}};
  for (const class_promise& each : result.promises) {
    auto& row = grid.rows.emplace_back();
    row = {sizes_in(each.waits, result), each.keeps_promise ? "kept" : "missed", "none found", ""};
    if (each.keeps_promise && each.waits.mean < 2_min) {
      row[2] = "hardly any wait";
    } else if (each.cause) {
      row[2] = words_for(*each.cause).cause;
      row[3] = fmt::format("{:.0f} %", 100 * each.removed);
    }
  }
  return grid;
}

/// Where capacity does nothing, a trifle would seem to be worth a whole cluster.
inline std::string worth_cell(const queue_remedy& remedy, std::int64_t units) {
  if (remedy.cause != queue_cause::shortage && remedy.removed < 2_pct) return "-";
  return remedy.worth ? whole(ceil_count(*remedy.worth)) : "over " + whole(units);
}

inline section diagnosis_section(const review& result) {
  const wait_review& waits = *result.waits;
  const queue_diagnosis& diagnosis = waits.diagnosis;
  table grid{"<>>>",
             {"remedy", waits.calibration ? "mean wait (80 % interval)" : "mean wait, uncalibrated",
              "removed", fmt::format("worth in {}s", noun_of(result.unit))}};
  grid.rows.push_back({"none", with_interval(diagnosis.mean_wait), "", ""});
  for (const queue_remedy& each : diagnosis.remedies) {
    grid.rows.push_back({std::string(words_for(each.cause).remedy), with_interval(each.mean_wait),
                         fmt::format("{} %", std::lround(100 * each.removed)),
                         worth_cell(each, waits.units)});
  }
  section part{"Why jobs wait"};
  part.add(fmt::format(
      "Each remedy is tried alone, on {} and {}{}; they do not add up. Its worth is the extra "
      "capacity that would cut the mean wait as much. The data path is tried only if the log, the "
      "metrics or the site show time spent waiting for data.",
      sized(waits.units, result), waits.jobs_diagnosed < result.jobs_replayed ? "the latest " : "",
      counted(waits.jobs_diagnosed, "job")));
  part.add(grid);
  const std::string rules = rules_in_words(waits.rules, result);
  part.add(waits.mismatch
               ? fmt::format("The remedies start from the rules that best repeat the recorded "
                             "waits: {}. {} differ from the record by {:.0f} %.{}",
                             rules, waits.outage_wait ? "With the outages, they" : "They",
                             100 * *waits.mismatch, effects_sentence(result))
               : fmt::format("The remedies start from {}, which is an assumption.", rules));
  if (outage_share(waits) >= least_outage_share) part.add(outage_sentence(waits).substr(1));
  if (!result.promises.empty()) part.add(promises_table(result));
  return part;
}

}  // namespace plenum::detail
