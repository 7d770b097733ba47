#pragma once

#include <optional>

#include "plenum/units/detail/check.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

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
