#pragma once

#include <optional>
#include <vector>

#include "plenum/planning/expansion_decision.hpp"

namespace plenum {

/// How a site buys capacity, and what it wants of a plan. Times count from today. A unit is one
/// GPU, or one processor. A figure that is left out is assumed in the open.
struct decision_terms {
  std::optional<duration> horizon{};  ///< Of the plan.
  std::optional<plan_criterion> criterion{};
  std::optional<fraction> service_level{};  ///< For `plan_criterion::service_level`.
  std::optional<money> budget{};            ///< For all the plan's orders.
  std::optional<money> yearly_budget{};
  std::optional<fraction> discount_rate{};
  std::optional<duration> lead_time{};     ///< From the order of a node to its delivery.
  std::optional<duration> validation{};    ///< From its delivery to service.
  std::optional<duration> support_ends{};  ///< For all that is installed today.
  /// What it costs to lack one unit that the promises need.
  std::optional<spend_rate> shortfall_price{};
  std::optional<spend_rate> rental_price{};  ///< Of one unit. Without it, none is rented.
  std::optional<double> rental_quota{};
  /// Beside what is installed: orders in flight, and commitments at providers.
  std::vector<capacity_holding> holdings{};
  std::vector<capacity_increment> offers{};  ///< Beside the site's node, such as the next one.
};

namespace detail {

inline void check(const decision_terms& terms) {
  const duration horizon = terms.horizon.value_or(1_year);
  require(horizon >= 6_month && horizon <= 10_year, "horizon", horizon,
          "from 6 months to 10 years");
  require_positive_share("service_level", terms.service_level.value_or(100_pct));
  require_non_negative("budget", terms.budget);
  require_non_negative("yearly_budget", terms.yearly_budget);
  require_share("discount_rate", terms.discount_rate.value_or(0_pct));
  require_non_negative("lead_time", terms.lead_time);
  require_non_negative("validation", terms.validation);
  require_non_negative("support_ends", terms.support_ends);
  require_positive("shortfall_price", terms.shortfall_price);
  require_positive("rental_price", terms.rental_price);
  require_non_negative("rental_quota", terms.rental_quota);
  if (terms.rental_quota && !terms.rental_price) fail("rental_quota needs a rental_price");
}

}  // namespace detail
}  // namespace plenum
