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

  /// The sum or difference of two fractions is a fraction: `100_pct - 10_pct`. All other
  /// arithmetic, such as `1 - share` or `share * 64`, gives a double.
  constexpr fraction operator-() const { return fraction{-base}; }
  constexpr fraction& operator+=(fraction other) { return *this = *this + other; }
  constexpr fraction& operator-=(fraction other) { return *this = *this - other; }

  friend constexpr fraction operator+(fraction a, fraction b) { return fraction{a.base + b.base}; }
  friend constexpr fraction operator-(fraction a, fraction b) { return fraction{a.base - b.base}; }
};

/// Without its sign.
[[nodiscard]] constexpr fraction abs(fraction share) { return share.base < 0 ? -share : share; }

}  // namespace plenum
