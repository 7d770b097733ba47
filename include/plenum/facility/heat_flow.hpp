#pragma once

// The flow of air or liquid that carries some heat away.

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

/// Near room temperature: 1 kg/L at 4,186 J/kg·K.
inline constexpr fluid water{4'186_J / 1_L / 1_K};

/// Glycol in water, by its percentage. HydroThrift's flow constants are 470, 450 and 433 to water's
/// 500.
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

}  // namespace plenum
