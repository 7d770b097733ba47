#pragma once

// The parts of a `decision_record` that describe today's cluster and the demand to come.

#include <optional>
#include <string>
#include <vector>

#include "plenum/forecast/stored_forecast.hpp"
#include "plenum/forecast/time_series.hpp"
#include "plenum/planning/size_curve.hpp"
#include "plenum/units/money.hpp"
#include "plenum/workloads/envelope.hpp"

namespace plenum {

/// A yearly trend, with its 80 % interval.
struct record_growth {
  fraction yearly{};
  fraction low{};
  fraction high{};
};

/// One class of work: a size of job, a class of the site's own, or planned work.
struct record_class {
  std::string name{};
  bool planned = false;  ///< From the site, not from the log.
  std::optional<record_growth> growth{};
  std::string promise{};
  std::optional<duration> wait{};       ///< At the promise's percentile.
  std::optional<bool> keeps_promise{};  ///< At today's size.
  std::string limited_by{};
  std::string cause{};  ///< Of its waits.
  std::optional<money> yearly_cost{};
  std::optional<money> job_cost{};  ///< Of a mean job.
};

/// A step of the waterfall, in mean units. They are absent if the loss is unknown.
struct record_loss {
  std::string name{};
  std::optional<double> units{};
};

/// One resource at the size that today's work needs, in the base unit of its kind.
struct record_resource {
  std::string name{};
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
  std::string supply{};  ///< With its unit.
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

/// The demand to come, and when it reaches each limit.
struct record_outlook {
  std::vector<std::string> horizons{};  ///< Their names.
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
