#pragma once

// Why jobs wait, and how far the predicted waits can be trusted.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>

#include "plenum/report/detail/wording.hpp"

namespace plenum::detail {

struct cause_words {
  std::string_view cause;
  std::string_view remedy;
};

inline cause_words words_for(queue_cause cause) {
  constexpr auto words =
      std::to_array<cause_words>({{"a shortage of capacity", "more capacity"},
                                  {"fragmentation", "perfect placement"},
                                  {"the data path", "instant data staging"},
                                  {"the policy", "plain backfilling, and no unexplained waits"},
                                  {"inflated time limits", "honest time limits"},
                                  {"failed jobs", "half as many jobs that end in failure"}});
  return words[static_cast<std::size_t>(cause)];
}

inline std::string with_interval(const wait_estimate& wait) {
  if (wait.low == wait.high) return fmt::format("{:.3}", wait.likely);
  return fmt::format("{:.3} ({:.2} to {:.2})", wait.likely, wait.low, wait.high);
}

inline std::string cause_sentence(const review& result) {
  const queue_diagnosis& diagnosis = result.waits->diagnosis;
  if (diagnosis.mean_wait.likely < 10_s) return "Jobs hardly wait.";
  if (!diagnosis.cause) return "No remedy that was tried removes a tenth of the wait.";
  const queue_remedy& best =
      *std::ranges::find(diagnosis.remedies, *diagnosis.cause, &queue_remedy::cause);
  const std::string units =
      best.worth ? sized(ceil_count(*best.worth), result) : "more than doubling the cluster";
  if (best.cause == queue_cause::shortage) {
    return fmt::format(
        "The main cause of waiting is {}: adding {} would remove {:.0f} % of the wait.",
        words_for(best.cause).cause, units, 100 * best.removed);
  }
  // This row holds the simulation's own error too, so it names no single cause.
  if (best.cause == queue_cause::policy) {
    return fmt::format(
        "Plain backfilling on this cluster would have {:.0f} % less waiting. The log does not show "
        "why: look at the policy, "
        "limits, holds, outages and placement before buying.",
        100 * best.removed);
  }
  return fmt::format(
      "The best remedy short of buying is for {}: {} would remove {:.0f} % of the wait, which is "
      "worth {}.",
      words_for(best.cause).cause, words_for(best.cause).remedy, 100 * best.removed, units);
}

inline std::string calibration_sentence(const review& result) {
  const wait_calibration& calibration = *result.waits->calibration;
  const wait_correction& correction = calibration.correction;
  std::string text = fmt::format(
      "On {} {}, the mean wait is {:.3} as recorded and {:.3} as replayed, so predicted waits are "
      "the "
      "replay's times {:.2f}",
      result.waits->units == result.units ? "today's" : "the log's own",
      sized(result.waits->units, result), calibration.recorded, calibration.replayed,
      correction.stretch);
  if (correction.delay > 0_s)
    text += fmt::format(", plus {:.3} that no capacity removes", correction.delay);
  if (const auto& test = calibration.back_test) {
    text += fmt::format(
        ". A back-test on the second half of the jobs predicted {:.3} against a recorded {:.3}",
        test->predicted.mean.likely, test->recorded);
  }
  return text + fmt::format(". Allow a factor of {:.1f} either way.", correction.error);
}

inline std::string effects_sentence(const review& result) {
  const wait_calibration& calibration = *result.waits->calibration;
  const site_effects& effects = calibration.effects;
  duration down;
  for (const node_window& outage : effects.outages) down += outage.length;
  const auto held = std::ranges::count_if(effects.holds, [](duration hold) { return hold > 0_s; });
  std::string text = fmt::format(
      "The recorded starts suggest {} ({:.3} in all), a limit on the running jobs of {}, and holds "
      "on {}.",
      counted(std::ssize(effects.outages), "outage"), down,
      counted(std::ssize(effects.limits), "user"), counted(held, "job"));
  if (const auto usable = usual_usable_units(effects))
    text += fmt::format(" On the median busy day, jobs held up to {}.", sized(*usable, result));
  if (calibration.left_out > 0) {
    text +=
        fmt::format(" The calibration leaves out {} that arrived over a day before any started.",
                    counted(calibration.left_out, "job"));
  }
  return text;
}

inline section diagnosis_section(const review& result) {
  const wait_review& waits = *result.waits;
  const queue_diagnosis& diagnosis = waits.diagnosis;
  table grid{"<>>>",
             {"remedy", waits.calibration ? "mean wait (80 % interval)" : "mean wait, uncalibrated",
              "removed", fmt::format("worth in {}s", noun_of(result.unit))}};
  grid.rows.push_back({"none", with_interval(diagnosis.mean_wait), "", ""});
  for (const queue_remedy& each : diagnosis.remedies) {
    grid.rows.push_back(
        {std::string(words_for(each.cause).remedy), with_interval(each.mean_wait),
         fmt::format("{} %", std::lround(100 * each.removed)),
         each.worth ? whole(ceil_count(*each.worth)) : fmt::format("over {}", whole(waits.units))});
  }
  section part{"Why jobs wait"};
  part.add(fmt::format(
      "Each remedy is tried alone, on {} and {}{}; they do not add up. Its worth is the extra "
      "capacity that would cut the mean wait as much. Placement is tried only if the size of a "
      "node "
      "is known, and the data path if the site gives its share of staging. Unexplained waits are "
      "those that the log records and the simulation lacks.",
      sized(waits.units, result), waits.jobs_diagnosed < result.jobs_replayed ? "the latest " : "",
      counted(waits.jobs_diagnosed, "job")));
  part.add(grid);
  if (waits.calibration) part.add(effects_sentence(result));
  return part;
}

}  // namespace plenum::detail
