#pragma once

// What an expansion plan starts from and may choose among. Capacity and demand are counted in one
// planning unit of your choice, such as H100 GPUs. Times run from the present.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "plenum/forecast/sample_paths.hpp"
#include "plenum/units/detail/check.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// One view of the future. The paths' interval and steps are the plan's periods and horizon.
struct expansion_scenario {
  std::string name{};
  double weight = 1;      ///< Relative to the other scenarios'.
  sample_paths needed{};  ///< Units that keep the service promises.
  /// Mean units at work, path for path: they draw energy, and are what rental is paid for. If left
  /// out, all that are needed.
  std::optional<sample_paths> busy{};
  duration supply_delay{};  ///< Added to every delivery, orders in flight included.
};

/// How much of a ceiling something takes, where that differs from its units.
struct ceiling_use {
  std::string ceiling{};
  double units = detail::required<double>;
};

/// Where a holding is, and whether it has come.
enum class holding_kind : std::uint8_t {
  owned,     ///< In service, on site.
  on_order,  ///< Comes on site at `ready`, or later if supply is delayed.
  committed  ///< At a provider, so it takes nothing of any ceiling.
};

/// A part of today's estate. What was paid or promised for it is sunk, and has no field.
struct capacity_holding {
  std::string name{};
  holding_kind kind = holding_kind::owned;
  double units = detail::required<double>;
  duration ready{};
  std::optional<duration> until{};  ///< The end of support, or a commitment's expiry.
  duration age{};
  std::optional<duration> life{};  ///< It leaves at this age, if that comes before `until`.
  spend_rate running_cost{};       ///< Of the whole, without the energy of its work.
  bool retirable = false;          ///< Whether a plan may retire it early. Only if owned.
  money resale{};                  ///< Today. It falls in a straight line to zero when it leaves.
  std::vector<ceiling_use> takes{};
};

/// What an order does to the estate.
enum class order_kind : std::uint8_t {
  purchase,    ///< Hardware on site.
  reclaim,     ///< Capacity that is already there, won back.
  policy,      ///< A change of rules that lowers the need.
  commitment,  ///< Capacity reserved at a provider, or support extended.
  upgrade,     ///< Lifts a ceiling.
  retirement   ///< Of a holding.
};

/// What an increment brings that operators must prepare for.
struct increment_flags {
  bool new_node_type = false;
  bool new_failure_domain = false;
  bool storage_island = false;
};

/// A coherent step of capacity: a node, a rack, a pod, a remedy or a reservation.
struct capacity_increment {
  std::string name{};
  order_kind kind = order_kind::purchase;  ///< Not `upgrade` or `retirement`.
  double units = detail::required<double>;
  money price = detail::required<money>;  ///< Paid with the order.
  spend_rate running_cost{};              ///< Without the energy of its work.
  duration lead_time{};                   ///< From order to delivery.
  duration validation{};                  ///< From delivery to service: burn-in and software.
  duration available_from{};              ///< The first order date, as of a next generation.
  std::optional<duration> until{};        ///< When it ends, whenever it was ordered.
  /// Of a purchase: it loses its value in a straight line, and is then bought again.
  duration life = 60_month;
  /// If left out, once for a reclaim or a policy, and otherwise without limit.
  std::optional<std::int64_t> most{};
  /// A purchase takes its `units` of each ceiling that is not listed; other kinds take none.
  std::vector<ceiling_use> takes{};
  increment_flags flags{};
};

/// A module that lifts a ceiling: a chiller, a UPS, a tier of the fabric.
struct ceiling_upgrade {
  std::string name{};
  double units = detail::required<double>;  ///< What one adds to the ceiling.
  money price = detail::required<money>;
  duration lead_time{};
  spend_rate running_cost{};
  duration life = 180_month;
  std::optional<std::int64_t> most{};  ///< Without limit if left out.
  increment_flags flags{};
};

/// The most units that power, cooling, space or the fabric can carry, today's included.
struct capacity_ceiling {
  std::string name{};
  double units = detail::required<double>;
  std::optional<ceiling_upgrade> upgrade{};
};

/// Capacity on demand, for the need that the estate does not cover.
struct overflow_rental {
  spend_rate price = detail::required<spend_rate>;  ///< For one busy unit.
  std::optional<double> quota{};                    ///< The most units of need that it can cover.
};

/// What varies between futures, beside the scenarios' paths. By default nothing does.
struct future_uncertainty {
  fraction demand_volatility{};  ///< Of a random walk that scales each path, after one year.
  fraction price_trend{};        ///< The mean yearly change in the price of purchases.
  fraction price_spread{};       ///< The standard deviation of that yearly change.
  fraction rental_trend{};
  fraction rental_spread{};
  fraction outage_chance{};  ///< That in one period `outage_share` of the capacity is down.
  fraction outage_share{};
  duration delivery_slip{};  ///< The mean of an exponential delay to all of a future's deliveries.
};

/// Today's estate, the futures of demand and what can be ordered. Holdings, increments and ceilings
/// each need a name that no other of them has.
struct expansion_problem {
  std::vector<expansion_scenario> scenarios{};
  std::vector<capacity_holding> holdings{};
  std::vector<capacity_increment> increments{};
  std::vector<capacity_ceiling> ceilings{};
  std::optional<overflow_rental> rental{};
  /// Of one unit that is needed, and neither held nor rented.
  spend_rate shortfall_price = detail::required<spend_rate>;
  spend_rate energy_cost{};       ///< Of one busy unit of the estate.
  std::optional<money> budget{};  ///< For all orders, at today's prices.
  /// For what enters service in each year from now. What is not spent carries over.
  std::optional<money> yearly_budget{};
  fraction discount_rate{};             ///< A year.
  duration order_interval = 1_quarter;  ///< Orders are placed now, and then this often.
  future_uncertainty uncertainty{};
};

}  // namespace plenum
