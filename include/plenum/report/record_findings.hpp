#pragma once

// The parts of a `decision_record` that describe today's cluster and the demand to come.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/forecast/stored_forecast.hpp"
#include "plenum/forecast/time_series.hpp"
#include "plenum/math/estimate_range.hpp"
#include "plenum/planning/size_curve.hpp"
#include "plenum/simulate/queue_cause.hpp"
#include "plenum/units/money.hpp"
#include "plenum/workloads/envelope.hpp"

namespace plenum {

/// What a class of work is promised.
enum class promise_kind : std::uint8_t {
  wait,         ///< Logged work: `decision_record::promise`.
  deadline,     ///< Training.
  turnaround,   ///< Simulation.
  short_queue,  ///< Batch work.
  start_time,   ///< Interactive work.
  latency       ///< Inference and other services.
};

/// One class of work: a size of job, a class of the site's own, or planned work.
struct record_class {
  std::string name{};
  bool planned = false;                    ///< From the site, not from the log.
  std::optional<std::int64_t> smallest{};  ///< With `largest`, the units of a size of job.
  std::optional<std::int64_t> largest{};
  std::optional<estimate_range<fraction>> growth{};  ///< A yearly trend, with its 80 % interval.
  promise_kind promise = promise_kind::wait;
  std::optional<duration> wait{};       ///< At the promise's percentile.
  std::optional<bool> keeps_promise{};  ///< At today's size.
  /// The name of a resource. Absent if the promise is kept, or no resource is known to be short.
  std::optional<std::string> limited_by{};
  std::optional<queue_cause> cause{};  ///< Of its waits.
  std::optional<money> yearly_cost{};
  std::optional<money> job_cost{};  ///< Of a mean job.
};

/// What installed units are lost to: the fields of `supply_account`.
enum class loss_kind : std::uint8_t {
  maintenance,
  reserved,
  failed_jobs,
  fragmentation,
  gang_waits,
  unexplained,
  data_staging
};

/// A step of the waterfall, in mean units. They are absent if the loss is unknown.
struct record_loss {
  loss_kind kind = loss_kind::maintenance;
  std::optional<double> units{};
};

/// One resource at the size that today's work needs.
struct record_resource {
  std::string name{};  ///< Of its kind, as everywhere in a record: "GPUs", "power".
  std::string unit{};  ///< The symbol of its kind's base unit: "W".
  double demand = 0;
  std::optional<double> supply{};
};

/// What is installed, what that leaves for work, and what today's work needs.
struct record_capacity {
  std::optional<double> installed{};
  bool installed_assumed = false;     ///< From what the jobs held, so the cluster may be larger.
  std::vector<record_loss> losses{};  ///< From `installed` to `effective`.
  std::optional<double> effective{};
  std::optional<double> reserved{};  ///< Set aside by the site.
  /// Of `needed`: what stands ready so that promises hold.
  std::optional<double> needed_as_reserve{};
  std::optional<double> reclaimable{};  ///< At most: held by jobs, and wasted.
  std::optional<double> needed{};       ///< By today's work, run as it is today.
  std::vector<record_resource> resources{};
  size_curve wait_curve{};
};

/// The need under one scenario, and how the chosen plan fares in it.
struct record_scenario {
  std::string name{};
  fraction weight{};
  std::vector<envelope<double>> needed{};  ///< On each horizon, as in `class_outlook`.
  std::optional<money> expected_cost{};    ///< Of the chosen plan, if this scenario comes true.
  std::optional<money> regret{};           ///< What it then costs above the best option.
};

/// As `limit_timing`.
struct record_limit {
  std::string name{};
  std::string unit{};  ///< As in `record_resource`.
  double supply = 0;
  bool demand_known = true;  ///< If not, it may be reached sooner.
  std::optional<duration> early{};
  std::optional<duration> median{};
  std::optional<duration> late{};
  fraction chance{};
};

/// The need's 10th, 50th and 90th percentile, against the plan's capacity.
struct record_month {
  duration start{};
  double low = 0;
  double median = 0;
  double high = 0;
  double capacity = 0;
};

/// As `planning_horizon`.
struct record_horizon {
  std::string name{};  ///< "operational", "tactical" or "strategic".
  duration from{};
  duration to{};
};

/// The demand to come, and when it reaches each limit.
struct record_outlook {
  std::vector<record_horizon> horizons{};
  std::vector<record_scenario> scenarios{};
  std::vector<record_limit> limits{};  ///< If nothing is bought; soonest first.
  std::vector<record_month> months{};
  std::vector<std::string> warnings{};
  std::vector<series_point> submitted{};  ///< The history of submitted work, in mean units.
  stored_forecast forecast{};             ///< Of that, for the next record to score.
};

/// Figures to follow from one record to the next. Each is absent if it is unknown.
struct record_indicators {
  std::optional<fraction> utilization{};  ///< Allocated, of what is installed today.
  std::optional<money> yearly_cost{};     ///< Of what is installed today.
  std::optional<money> unit_hour_cost{};  ///< Of one allocated unit.
  std::optional<duration> time_to_deploy{};
  std::optional<duration> time_to_upgrade{};  ///< The longest lead time of the plan's upgrades.
};

}  // namespace plenum
