#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/facility/heat_flow.hpp"
#include "plenum/facility/redundancy.hpp"

namespace plenum {

/// Equal coolant distribution units (CDUs), between the building's water and the racks' coolant.
struct coolant_units {
  power rating = detail::required<power>;  ///< Of one.
  std::int64_t units = 1;
  plenum::redundancy redundancy = redundancy::n;
  /// The building's water. Without it, the units are taken to reach their rating.
  std::optional<temperature> facility_water{};
  /// By how much the coolant is warmer than that water, at the rating. An assumption.
  temperature_difference rated_approach = 4_K;
  std::optional<volume_flow> pump_flow{};  ///< Of one, towards the racks.
  fluid coolant = fluids::glycol_30;
  temperature_difference coolant_rise = 10_K;  ///< Across the racks; an assumption.
};

/// The heat that the units move, with their spares kept, while supplying coolant at `supply`. A
/// heat exchanger's duty is in proportion to its approach, so colder coolant costs capacity.
[[nodiscard]] constexpr power capacity_of(const coolant_units& bank,
                                          std::optional<temperature> supply = {}) {
  detail::require_positive("coolant_units.rating", bank.rating);
  detail::require_non_negative("coolant_units.units", bank.units);
  detail::require_positive("coolant_units.facility_water", bank.facility_water);
  detail::require_positive("coolant_units.rated_approach", bank.rated_approach);
  detail::require_positive("coolant_units.pump_flow", bank.pump_flow);
  detail::require_positive("coolant_units.coolant_rise", bank.coolant_rise);
  detail::require_positive("the coolant temperature", supply);
  power each = bank.rating;
  if (bank.facility_water) {
    const temperature wanted = detail::require_known("the coolant temperature", supply);
    each *= std::clamp((wanted - *bank.facility_water) / bank.rated_approach, 0.0, 1.0);
  }
  if (bank.pump_flow)
    each = (std::min)(each, heat_of(*bank.pump_flow, bank.coolant, bank.coolant_rise));
  return each * usable_units_of(bank.units, bank.redundancy);
}

}  // namespace plenum
