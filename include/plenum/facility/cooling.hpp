#pragma once

// Carrying heat away: flows of air and liquid, coolant distribution, and the density of each
// method.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/facility/redundancy.hpp"
#include "plenum/math/detail/elementary.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// Something that carries heat.
struct fluid {
  using heat_capacity_type = decltype(1_J / 1_m3 / 1_K);

  heat_capacity_type heat_capacity = detail::required<heat_capacity_type>;  ///< By volume.
};

namespace fluids {

/// At sea level and 20 °C: 1.2 kg/m³ at 1,006 J/kg·K.
inline constexpr fluid air{1.2 * 1'006_J / 1_m3 / 1_K};
inline constexpr fluid water{4'186_J / 1_L / 1_K};

// Glycol in water, by its percentage. HydroThrift's flow constants are 470, 450 and 433 to water's
// 500.
inline constexpr fluid glycol_30{water.heat_capacity * 470 / 500};
inline constexpr fluid glycol_40{water.heat_capacity * 450 / 500};
inline constexpr fluid glycol_50{water.heat_capacity * 433 / 500};

/// A room's air is as warm at any height, so it thins with the standard atmosphere's pressure.
[[nodiscard]] constexpr fluid air_at(length altitude) {
  detail::require(altitude >= -500_m && altitude <= 11'000_m, "the altitude", altitude,
                  "from -500 to 11,000 m");
  return {air.heat_capacity * detail::pow(1 - altitude / 44'330.8_m, 5.25588)};
}

}  // namespace fluids

/// The flow that carries `heat` while it warms by `rise`.
[[nodiscard]] constexpr volume_flow flow_of(power heat, const fluid& carrier,
                                            temperature_difference rise) {
  detail::require_non_negative("the heat", heat);
  detail::require_positive("fluid.heat_capacity", carrier.heat_capacity);
  detail::require_positive("the temperature rise", rise);
  return heat / (carrier.heat_capacity * rise);
}

/// The heat that a flow carries while it warms by `rise`.
[[nodiscard]] constexpr power heat_of(volume_flow flow, const fluid& carrier,
                                      temperature_difference rise) {
  detail::require_non_negative("the flow", flow);
  return flow / flow_of(1_W, carrier, rise) * 1_W;
}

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
  return each * usable_units(bank.units, bank.redundancy);
}

/// Ways to cool a rack, from the least dense to the densest.
enum class cooling_method : unsigned char {
  legacy_air,
  room_air,
  contained_air,
  passive_rear_door,
  active_rear_door,
  direct_liquid
};

/// The densest rack that a method is known to cool; docs/facility.md gives the sources. A guide for
/// a first sketch: `data_hall` takes the hall's own figure, and assumes none of these.
[[nodiscard]] constexpr power density_limit_of(cooling_method method) {
  switch (method) {
    case cooling_method::legacy_air: return 10_kW;
    case cooling_method::room_air: return 20_kW;
    case cooling_method::contained_air: return 40.8_kW;
    case cooling_method::passive_rear_door: return 50_kW;
    case cooling_method::active_rear_door: return 75_kW;
    case cooling_method::direct_liquid: break;
  }
  return 142_kW;
}

/// The simplest method whose density limit reaches a rack's heat, if any does.
[[nodiscard]] constexpr std::optional<cooling_method> cooling_method_for(power rack_heat) {
  detail::require_non_negative("the heat of a rack", rack_heat);
  for (int i = 0; i <= static_cast<int>(cooling_method::direct_liquid); ++i) {
    const auto method = static_cast<cooling_method>(i);
    if (rack_heat <= density_limit_of(method)) return method;
  }
  return std::nullopt;
}

}  // namespace plenum
