#pragma once

// The measures that a review shows: who used the cluster, for what, and how well.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/planning/savings.hpp"
#include "plenum/telemetry/job_classes.hpp"
#include "plenum/telemetry/load_profile.hpp"
#include "plenum/telemetry/pressure.hpp"
#include "plenum/telemetry/served_workload.hpp"
#include "plenum/telemetry/wait_reasons.hpp"

namespace plenum {

/// How much of a cluster's life and work the jobs of a replay stand for.
struct log_coverage {
  /// The shorter of the times over which jobs arrived and ended, without the gaps. So neither a few
  /// long jobs nor a stray row makes a day's export look like a month's.
  duration active{};
  duration gaps{};                            ///< Stretches of over a week in which no job arrived.
  std::optional<core_count> cores_per_gpu{};  ///< Of the GPU jobs replayed, on average.
  fraction cores_without_gpus{};  ///< In a GPU log, the share of core time of jobs that held none.
};

/// One series of a CSV of values over time, in the file's own units.
struct series_summary {
  std::string name{};
  std::int64_t values = 0;  ///< Blanks are left out.
  duration span{};          ///< From the first row to the last.
  double least = 0;
  double mean = 0;
  double most = 0;
  double latest = 0;
};

/// Who used the cluster, and how well. A part that the evidence cannot support is absent or empty.
struct usage_review {
  gpu_scale scale{};
  job_usage all{};
  std::vector<usage_breakdown> leaders{};  ///< The largest few of each grouping that has several.
  std::vector<usage_breakdown> in_full{};  ///< Those that were asked for.
  std::optional<load_profile> load{};
  std::vector<job_class> classes{};
  std::vector<wait_reason_count> wait_reasons{};
  std::int64_t queue_samples = 0;  ///< That gave the reasons; 0 if the job log did.
  std::optional<inventory_totals> installed{};
  metric_pressure pressure{};
  std::vector<log_period> gaps{};
  std::optional<duration> clock_start{};  ///< As in `job_log`.
  std::optional<measured_supply> supply{};
  std::vector<capacity_saving> savings{};
  std::vector<series_summary> series{};
};

/// One model's measured traffic.
struct traffic_review {
  served_traffic traffic{};
  /// The site's planned service for it: the one with its name, or the only one for the only model.
  std::optional<label> service{};
  /// Of that service at the measured busy hour. Absent without a service, a node or a rate.
  std::optional<inference_sizing> sizing{};
};

}  // namespace plenum
