#pragma once

#include <optional>
#include <vector>

#include "plenum/units/fraction.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// What a history cannot say for itself. Levels are in the series' own unit.
struct forecast_options {
  /// The length of a step. Unknown: the usual time between points.
  std::optional<duration> interval{};
  /// The lengths of the seasons; empty for none. Unknown: a day, a week and a year.
  std::optional<std::vector<duration>> seasons{};
  /// The most that the history could have shown, such as the cluster's size. Unknown: a cap is
  /// looked for in the values.
  std::optional<double> history_cap{};
  /// A level that demand cannot pass, such as every employee as a user. Growth slows towards it.
  std::optional<double> saturation{};
  /// How far the level wanders in a year, as a standard deviation of its logarithm, beyond the
  /// reach of the back-tests. An assumption; a history that wanders faster raises it.
  fraction yearly_drift{0.3};
};

}  // namespace plenum
