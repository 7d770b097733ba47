#pragma once

#include <compare>
#include <type_traits>

#include "plenum/units/dimensions.hpp"

namespace plenum {

/// A double with a dimension. Divide by a unit to read it: `draw / 1_kW`.
template <class Dimension>
struct quantity {
  using dimension = Dimension;

  double base = 0;  ///< In base units: seconds, watts, bytes, GPU-seconds.

  constexpr quantity() = default;
  /// Explicit, or `.power = 600` would compile.
  constexpr explicit quantity(double base_units) : base(base_units) {}

  /// Quantities of one dimension add, subtract and compare, and a number scales one. Comparisons
  /// are exact.
  constexpr quantity operator-() const { return quantity{-base}; }
  constexpr quantity& operator+=(quantity other) { return *this = *this + other; }
  constexpr quantity& operator-=(quantity other) { return *this = *this - other; }
  constexpr quantity& operator*=(double factor) { return *this = *this * factor; }
  constexpr quantity& operator/=(double divisor) { return *this = *this / divisor; }

  friend constexpr quantity operator+(quantity a, quantity b) { return quantity{a.base + b.base}; }
  friend constexpr quantity operator-(quantity a, quantity b) { return quantity{a.base - b.base}; }
  friend constexpr bool operator==(quantity a, quantity b) { return a.base == b.base; }
  friend constexpr bool operator<(quantity a, quantity b) { return a.base < b.base; }
  friend constexpr bool operator>(quantity a, quantity b) { return a.base > b.base; }
  friend constexpr bool operator<=(quantity a, quantity b) { return a.base <= b.base; }
  friend constexpr bool operator>=(quantity a, quantity b) { return a.base >= b.base; }
  friend constexpr std::partial_ordering operator<=>(quantity a, quantity b) {
    return a.base <=> b.base;
  }
};

namespace detail {

/// A number that may scale a quantity: any arithmetic type, or a fraction. Asked of every
/// quantity that is multiplied, so it avoids `std::is_convertible`, which is slow to compile.
template <class T>
concept scalar = requires(T value, void (&take)(double)) {
  take(value);
};

template <class List>
constexpr auto make_quantity(double base) {
  if constexpr (std::is_same_v<List, dimensionless::list>) {
    return base;
  } else {
    return quantity<typename tag_of<List>::type>{base};
  }
}

}  // namespace detail

/// Unlike quantities do not add or compare. These are deleted rather than absent, so that the error
/// names the two dimensions and lists no candidates.
template <class Left, class Right>
void operator+(quantity<Left>, quantity<Right>) = delete;
template <class Left, class Right>
void operator-(quantity<Left>, quantity<Right>) = delete;
template <class Left, class Right>
void operator==(quantity<Left>, quantity<Right>) = delete;
template <class Left, class Right>
void operator<(quantity<Left>, quantity<Right>) = delete;
template <class Left, class Right>
void operator>(quantity<Left>, quantity<Right>) = delete;
template <class Left, class Right>
void operator<=(quantity<Left>, quantity<Right>) = delete;
template <class Left, class Right>
void operator>=(quantity<Left>, quantity<Right>) = delete;
template <class Left, class Right>
void operator<=>(quantity<Left>, quantity<Right>) = delete;

/// A plain number or a fraction scales a quantity. A number over a quantity has the inverse
/// dimension.
template <class D, detail::scalar S>
constexpr quantity<D> operator*(quantity<D> q, S factor) {
  return quantity<D>{q.base * static_cast<double>(factor)};
}

template <class D, detail::scalar S>
constexpr quantity<D> operator*(S factor, quantity<D> q) {
  return q * factor;
}

template <class D, detail::scalar S>
constexpr quantity<D> operator/(quantity<D> q, S divisor) {
  return quantity<D>{q.base / static_cast<double>(divisor)};
}

template <class D, detail::scalar S>
constexpr auto operator/(S count, quantity<D> q) {
  using inverse = detail::list_quotient<detail::dimensionless, D>;
  return detail::make_quantity<inverse>(static_cast<double>(count) / q.base);
}

/// A product or quotient whose dimensions cancel is a plain double.
template <class A, class B>
constexpr auto operator*(quantity<A> a, quantity<B> b) {
  return detail::make_quantity<detail::list_product<A, B>>(a.base * b.base);
}

template <class A, class B>
constexpr auto operator/(quantity<A> a, quantity<B> b) {
  return detail::make_quantity<detail::list_quotient<A, B>>(a.base / b.base);
}

/// Without its sign.
template <class D>
[[nodiscard]] constexpr quantity<D> abs(quantity<D> q) {
  return q.base < 0 ? -q : q;
}

/// The type of `A / B`, such as `per<data_size, token_count>`.
template <class A, class B>
using per = decltype(A{} / B{});

}  // namespace plenum
