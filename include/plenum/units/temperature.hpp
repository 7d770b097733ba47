#pragma once

#include <compare>

#include "plenum/units/quantities.hpp"

namespace plenum {

/// A point on the temperature scale. Two do not add; their difference is a quantity.
struct temperature {
  double base = 0;  ///< In kelvin.

  constexpr temperature() = default;
  /// From kelvin, so that zero is absolute zero.
  constexpr explicit temperature(double kelvin) : base(kelvin) {}

  /// For a reading that is negative or known only at run time, where `_degC` will not do.
  [[nodiscard]] static constexpr temperature from_celsius(double degrees) {
    return temperature{degrees + water_freezes};
  }

  /// Likewise, for `_degF`.
  [[nodiscard]] static constexpr temperature from_fahrenheit(double degrees) {
    return from_celsius((degrees - 32) / 1.8);
  }

  /// The reading in °C.
  [[nodiscard]] constexpr double celsius() const { return base - water_freezes; }

  /// The reading in °F.
  [[nodiscard]] constexpr double fahrenheit() const { return celsius() * 1.8 + 32; }

  /// A `temperature_difference` lies between two temperatures, and moves one.
  friend constexpr temperature_difference operator-(temperature a, temperature b) {
    return temperature_difference{a.base - b.base};
  }
  friend constexpr temperature operator+(temperature t, temperature_difference rise) {
    return temperature{t.base + rise.base};
  }
  friend constexpr temperature operator-(temperature t, temperature_difference fall) {
    return temperature{t.base - fall.base};
  }

  /// The warmer is the greater.
  friend constexpr bool operator==(temperature a, temperature b) { return a.base == b.base; }
  friend constexpr bool operator<(temperature a, temperature b) { return a.base < b.base; }
  friend constexpr bool operator>(temperature a, temperature b) { return a.base > b.base; }
  friend constexpr bool operator<=(temperature a, temperature b) { return a.base <= b.base; }
  friend constexpr bool operator>=(temperature a, temperature b) { return a.base >= b.base; }
  friend constexpr std::partial_ordering operator<=>(temperature a, temperature b) {
    return a.base <=> b.base;
  }

 private:
  static constexpr double water_freezes = 273.15;
};

}  // namespace plenum
