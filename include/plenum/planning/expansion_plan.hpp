#pragma once

// A plan as `plan_risks_of` takes it and `staged_plan_of` gives it.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/units/literals.hpp"

namespace plenum {

/// An order of a plan, which is placed whatever the demand turns out to be.
struct expansion_order {
  /// The name of an increment to get, of a ceiling to upgrade, or of a holding to retire.
  std::string item{};
  std::int64_t count = 1;
  duration ordered{};  ///< Rounded up to the start of a period.
};

/// Orders as demand unfolds. On each order date it fits a line to the need of the periods that are
/// over, and orders what covers that line until the next delivery, with the upgrades that it takes.
/// A step in the need is a new level, and no trend.
struct reorder_rule {
  std::string increment{};
  fraction headroom{};  ///< Above the line. Below zero, it leaves the top to rental.
  duration lookback = 12_month;
};

/// What to order and when, and whether to rent. The default is to do nothing.
struct expansion_plan {
  std::string name{};
  std::vector<expansion_order> orders{};
  bool rents = false;                  ///< Whether need above capacity goes to the rental.
  std::optional<reorder_rule> rule{};  ///< On top of the orders.
};

}  // namespace plenum
