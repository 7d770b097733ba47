#pragma once

// Energy, carbon and water.

#include <optional>

#include "plenum/units/detail/check.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// PUE against load, from its one published value. With the chain to hand, use `power_flow_of`.
struct pue_curve {
  power design_load = detail::required<power>;  ///< Of the IT equipment.
  double design_pue = detail::required<double>;
  /// The part of the overhead at the design load that is drawn at any load; an assumption.
  fraction fixed_share = 30_pct;
};

/// A half-empty hall spreads its fixed overhead over less IT load, so its PUE is higher.
[[nodiscard]] constexpr double pue_of(power it, const pue_curve& curve) {
  detail::require_positive("the IT load of a PUE", it);
  detail::require_positive("pue_curve.design_load", curve.design_load);
  detail::require(curve.design_pue >= 1 && curve.design_pue <= 10, "pue_curve.design_pue",
                  curve.design_pue, "from 1 to 10");
  detail::require_share("pue_curve.fixed_share", curve.fixed_share);
  const double overhead = curve.design_pue - 1;
  return 1 + overhead * (1 - curve.fixed_share + curve.fixed_share * (curve.design_load / it));
}

/// What a site adds to each unit of IT energy.
struct footprint_factors {
  double pue = detail::required<double>;
  std::optional<carbon_intensity> grid_carbon{};  ///< For each unit of the facility's energy.
  std::optional<water_intensity> wue{};  ///< Water used on site, for each unit of IT energy.
};

/// Of running equipment; making it is not counted. A figure whose factor is unknown is absent.
struct energy_footprint {
  energy it{};
  energy overhead{};  ///< Cooling, losses and lights.
  std::optional<emissions> carbon{};
  std::optional<volume> water{};

  /// What the meter reads.
  [[nodiscard]] constexpr energy total() const { return it + overhead; }
};

/// The footprint of some IT energy: `energy_footprint_of(draw * 1_year, factors)`.
[[nodiscard]] constexpr energy_footprint energy_footprint_of(energy it,
                                                             const footprint_factors& site) {
  detail::require_non_negative("the IT energy", it);
  detail::require(site.pue >= 1 && site.pue < detail::infinity, "footprint_factors.pue", site.pue,
                  "1 or more");
  detail::require_non_negative("footprint_factors.grid_carbon", site.grid_carbon);
  detail::require_non_negative("footprint_factors.wue", site.wue);
  return {
      .it = it,
      .overhead = it * (site.pue - 1),
      .carbon = site.grid_carbon ? std::optional{it * site.pue * *site.grid_carbon} : std::nullopt,
      .water = site.wue ? std::optional{it * *site.wue} : std::nullopt};
}

}  // namespace plenum
