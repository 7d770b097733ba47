#pragma once

// The first stage of a decision: what the evidence says of the site as it is.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/format.h>

#include "plenum/planning/detail/site_times.hpp"
#include "plenum/planning/detail/wait_tallies.hpp"
#include "plenum/planning/detail/weekly_checks.hpp"
#include "plenum/planning/review.hpp"
#include "plenum/planning/wait_history.hpp"
#include "plenum/planning/weekly_findings.hpp"

namespace plenum {

/// What `site_assessment_of` takes beside the evidence and the site.
struct site_assessment_options {
  /// Today, as a Unix time. By default the end of the log, or else the site's `times_from`; with no
  /// dates, times are only relative.
  std::optional<duration> as_of{};
  std::vector<log_grouping> breakdowns{};  ///< To show in full.
};

/// A review, with how the waits have fared lately. It keeps its inputs, so that the later stages
/// need nothing else.
struct site_assessment {
  plenum::site site{};          ///< With its times counted from today.
  plenum::evidence evidence{};  ///< Its job log is never absent, and has only the period's jobs.
  plenum::review review{};
  /// For today's work, logged and planned. Absent if the node is unknown, or the log is too short.
  std::optional<equipment_review> equipment{};
  plenum::wait_history wait_history{};
  weekly_findings last_week{};
  std::optional<duration> as_of{};  ///< Today, as a Unix time, if anything is dated.
  duration today{};                 ///< On the log's clock.
};

namespace detail {

inline void keep_period(job_log& log, const log_period& period) {
  std::erase_if(log.attempts, [&period](const job_record& attempt) {
    return *attempt.submit >= period.to || *attempt.end < period.from;
  });
}

/// A service is planned for its measured busy hour and lengths, unless the site plans for more.
inline std::vector<assumption> adopt_measured_traffic(site& place, const evidence& seen) {
  std::vector<assumption> adopted;
  if (place.planned.empty()) return adopted;
  const std::vector<traffic_review> all = measured_traffic(seen);
  for (const traffic_review& each : all) {
    const inference* const named = service_for(each.traffic, place, all.size() == 1);
    for (any_workload& work : place.planned) {
      auto* const service = std::get_if<inference>(&work);
      if (service == nullptr || service != named ||
          !(each.traffic.busy_hour_rate > service->volume))
        continue;
      adopted.push_back({fmt::format("traffic of {}", service->name.view()),
                         fmt::format("{:.3}", *each.traffic.busy_hour_rate), provenance::measured,
                         fmt::format("its busy hour; the site plans for {:.3}", service->volume)});
      *service = inference_of(each.traffic, *service);
    }
  }
  return adopted;
}

/// With no log, the planned work is all the work.
inline void assess_new_cluster(site_assessment& result) {
  const site& place = result.site;
  if (!place.node) return;
  review& found = result.review;
  assumption_log notes{found.assumptions};
  notes.given("node", place.node->name);
  found.unit =
      place.unit.value_or(place.node->gpus > 0 ? scarce_unit::gpus : scarce_unit::processors);
  if (place.units || place.nodes) {
    found.units = notes.given(
        "today's size",
        place.units.value_or(place.nodes.value_or(0) * units_in(*place.node, found.unit)));
  } else {
    notes.assume("installed today", "nothing", "there is no log, and the site gives no size");
  }
  if (!place.planned.empty())
    result.equipment = review_equipment(*place.node, {found.unit, 0, 0, {}}, place, notes);
}

}  // namespace detail

/// Reviews the evidence, and adds how the service has fared lately. Any part of it may be absent.
[[nodiscard]] inline site_assessment site_assessment_of(
    evidence seen, site place = {}, const site_assessment_options& options = {}) {
  using namespace detail;
  check(place.decision);
  site_assessment result{std::move(place), std::move(seen)};
  job_log& log = completed_log(result.evidence);
  const std::vector<assumption> traffic = adopt_measured_traffic(result.site, result.evidence);
  result.review = review_in(log, result.evidence, result.site, options.breakdowns);
  for (const assumption& each : traffic) result.review.assumptions.push_back(each);
  if (result.review.size) result.equipment = result.review.size->equipment;
  if (log.attempts.empty()) assess_new_cluster(result);

  const logged_pool pool = reviewed_pool(log, result.site);
  const log_period& period = result.site.measures.period;
  keep_period(log, period);
  const std::optional<duration> end = end_of_log(log);
  result.as_of = options.as_of;
  result.today = (std::min)(end.value_or(0_s), period.to);
  if (end && log.clock_start) {
    result.as_of = options.as_of.value_or(result.today + *log.clock_start);
    result.today = *result.as_of - *log.clock_start;
  }
  if (!result.as_of) result.as_of = result.site.times_from;
  if (result.as_of) count_from_today(result.site, *result.as_of, {result.review.assumptions});
  const std::vector<timed_job> jobs = timed_jobs_of(log, pool, result.today);
  const wait_promise& promise = result.review.target;
  if (result.review.jobs_replayed == 0) return result;
  result.wait_history =
      wait_history_in(log, jobs, result.review.units, result.site.losses, promise);
  result.last_week = weekly_findings_in(log, jobs, result.evidence.downtime,
                                        log.clock_start ? result.as_of : std::nullopt,
                                        promise.within, promise.share);
  return result;
}

}  // namespace plenum
