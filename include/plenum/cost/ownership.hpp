#pragma once

#include <array>

#include "plenum/cost/cost_model.hpp"

namespace plenum {

/// Buying equipment and running it for its life. The default life, support and resale are those of
/// Lenovo Press LP2368 (2026). For a finer account, add up the models of `assets.hpp` and
/// `running_costs.hpp`.
struct ownership {
  money price = detail::required<money>;
  duration life = 5_year;
  fraction yearly_support = 12_pct;      ///< Of the price.
  power draw = detail::required<power>;  ///< Of the equipment, on average.
  double pue = 1.58;  ///< Facility energy over IT energy: the Uptime Institute's 2023 average.
  price_per<energy> electricity = detail::required<price_per<energy>>;
  spend_rate space{};  ///< Rent for its racks.
  fraction resale{};   ///< Of the price, at the end of its life.

  /// Hardware less its resale, support, energy and space.
  [[nodiscard]] constexpr std::array<cash_flow, 4> cash_flows() const {
    detail::require_non_negative("ownership.price", price);
    detail::require_positive("ownership.life", life);
    detail::require_share("ownership.yearly_support", yearly_support);
    detail::require_non_negative("ownership.draw", draw);
    detail::require(pue >= 1 && pue <= 10, "ownership.pue", pue, "from 1 to 10");
    detail::require_non_negative("ownership.electricity", electricity);
    detail::require_non_negative("ownership.space", space);
    detail::require_share("ownership.resale", resale);
    return {{{.name = "hardware",
              .upfront = price,
              .term = life,
              .kind = spending_kind::capital,
              .residual = price * resale},
             {.name = "support", .running = price * yearly_support / 1_year, .term = life},
             {.name = "energy", .running = electricity * (draw * pue), .term = life},
             {.name = "space", .running = space, .term = life}}};
  }
};

}  // namespace plenum
