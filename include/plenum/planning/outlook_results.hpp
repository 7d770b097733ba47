#pragma once

// What an outlook holds. `outlook_of`, in outlook.hpp, makes one.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/capacity/kind.hpp"
#include "plenum/forecast/sample_paths.hpp"
#include "plenum/forecast/stored_forecast.hpp"
#include "plenum/forecast/time_series.hpp"
#include "plenum/math/estimate_range.hpp"
#include "plenum/planning/assumption.hpp"
#include "plenum/planning/scenario.hpp"
#include "plenum/planning/submitted_demand.hpp"
#include "plenum/workloads/envelope.hpp"

namespace plenum {

/// A class's trend: the slope of a line through its history, over its mean, compounded for a year.
struct class_growth {
  std::string name{};
  fraction share{};                   ///< Of the submitted work.
  estimate_range<fraction> yearly{};  ///< With an 80 % interval.
};

/// The forecast of the log's submitted work, before any scenario or project.
struct demand_baseline {
  submitted_demand history{};
  stored_forecast quantiles{};  ///< On the history's clock and interval, from where it ends.
  back_test_summary back_test{};
  std::vector<forecast_warning> warnings{};
  /// All the work first, and then each class. Empty for a history of under twelve weeks.
  std::vector<class_growth> growth{};
};

/// A stretch of the future, from today.
struct planning_horizon {
  label name{};
  duration from{};
  duration to{};
};

/// `horizons` has one envelope for each of the outlook's. Expected is the mean month. Peak and
/// stress are the horizon's highest month in the 90th and the 99th percentile of futures.
struct class_outlook {
  std::string name{};
  std::vector<envelope<double>> horizons{};  ///< In installed units.
};

/// The same for a resource, in the base unit of its kind.
struct resource_outlook {
  const kind_info* kind = nullptr;
  std::optional<double> supply{};  ///< Today's.
  bool demand_known = true;        ///< If not, the figures are only the part that is known.
  std::vector<envelope<double>> horizons{};
};

/// When demand first exceeds today's supply, as the start of that month. A time is absent if it
/// lies beyond the outlook.
struct limit_timing {
  const kind_info* kind = nullptr;  ///< GPUs, or cores, stands for the installed units.
  double supply = 0;
  bool demand_known = true;            ///< If not, it may be reached sooner.
  std::optional<duration> early{};     ///< One future in ten has reached it.
  std::optional<duration> median{};    ///< Half have.
  std::optional<duration> late{};      ///< Nine in ten have.
  fraction chance{};                   ///< That it is reached within the outlook.
  std::vector<fraction> reached_by{};  ///< The chance, by the end of each month.
};

/// Path i of every scenario has the same luck, so their differences are the scenarios' own. Units
/// are today's: a newer one counts as its `speed_up`.
struct scenario_outlook {
  plenum::scenario scenario{};  ///< The weights of an outlook's scenarios add up to 1.
  sample_paths needed{};        ///< By month: the installed units that keep the promises.
  sample_paths busy{};          ///< By month: the mean units that work holds.
  std::vector<class_outlook> classes{};
  std::vector<resource_outlook> resources{};  ///< The installed units are first.
  std::vector<limit_timing> limits{};         ///< Those whose supply is known, soonest first.
};

/// The demand to come, and when it reaches each limit if nothing is bought.
struct outlook {
  std::string why_none{};  ///< If there are no scenarios, the reason.
  scarce_unit unit = scarce_unit::processors;
  std::optional<std::int64_t> installed{};  ///< Today.
  double needed_today = 0;  ///< Installed units, for the log's work and the site's `planned`.
  std::optional<demand_baseline> baseline{};  ///< Absent for a new cluster.
  std::vector<planning_horizon> horizons{};   ///< Those that the outlook reaches.
  std::vector<scenario_outlook> scenarios{};
  std::vector<limit_timing> limits{};   ///< Over all scenarios, by weight; soonest first.
  std::vector<std::string> warnings{};  ///< With the baseline's.
  std::vector<assumption> assumptions{};
};

}  // namespace plenum
