#pragma once

namespace plenum {

/// A share of a whole, written `90_pct`. It reads as a double (0.9), but a double does not become
/// one unasked, so 90 is never taken for 90 %.
struct fraction {
  double base = 0;  ///< 1 is the whole.

  constexpr fraction() = default;
  /// From a part of one: `fraction{0.9}` is 90 %.
  constexpr explicit fraction(double of_one) : base(of_one) {}

  /// The part of one, so that a fraction can stand in any formula.
  constexpr operator double() const { return base; }  // NOLINT(*-explicit-*)
  constexpr fraction operator-() const { return fraction{-base}; }
};

}  // namespace plenum
