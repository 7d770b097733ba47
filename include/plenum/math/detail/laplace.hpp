#pragma once

// A distribution from its Laplace transform. <complex> would bring in iostreams, and its exp is not
// constexpr.

#include <cstdint>
#include <numbers>
#include <type_traits>

#include "plenum/math/detail/elementary.hpp"

namespace plenum::detail {

struct complex {
  double re = 0;
  double im = 0;

  friend constexpr complex operator+(complex a, complex b) { return {a.re + b.re, a.im + b.im}; }
  friend constexpr complex operator-(complex a, complex b) { return {a.re - b.re, a.im - b.im}; }
  friend constexpr complex operator*(complex a, double b) { return {a.re * b, a.im * b}; }
  friend constexpr complex operator*(complex a, complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  friend constexpr complex operator/(complex a, complex b) {
    return a * complex{b.re, -b.im} * (1 / (b.re * b.re + b.im * b.im));
  }
};

constexpr complex complex_exp(complex z) {
  if (!std::is_constant_evaluated()) return complex{cos(z.im), sin(z.im)} * exp(z.re);
  constexpr double turn = 2 * std::numbers::pi;
  const double angle = z.im - turn * floor(z.im / turn + 0.5);
  complex sum{1};
  for (int n = 28; n >= 1; --n) sum = {1 - sum.im * angle / n, sum.re * angle / n};
  return sum * exp(z.re);
}

constexpr complex complex_power(complex base, std::int64_t exponent) {
  complex result{1};
  for (; exponent > 0; exponent /= 2, base = base * base) {
    if (exponent % 2 != 0) result = result * base;
  }
  return result;
}

/// P(X <= t), for t above zero, from E[exp(-s X)]: the Euler algorithm of Abate and Whitt,
/// "Numerical Inversion of Laplace Transforms of Probability Distributions" (1995). It resolves
/// features down to about t / terms.
template <class Transform>
constexpr double cdf_from_transform(Transform transform, double t, std::int64_t terms) {
  constexpr double damping = 14;  // the error from aliasing is exp(-damping)
  constexpr std::int64_t averaged = 11;
  double partial = 0;
  double average = 0;
  double weight = 1.0 / (1U << static_cast<unsigned>(averaged));
  for (std::int64_t k = 0; k <= terms + averaged; ++k) {
    const complex s{damping / 2, std::numbers::pi * static_cast<double>(k)};
    const double term = (transform(s * (1 / t)) / s).re;
    partial += (k % 2 == 0 ? term : -term) / (k == 0 ? 2 : 1);
    if (k < terms) continue;
    average += weight * partial;
    weight *= static_cast<double>(terms + averaged - k) / static_cast<double>(k - terms + 1);
  }
  return exp(damping / 2) * average;
}

}  // namespace plenum::detail
