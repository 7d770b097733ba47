#pragma once

// <cmath> is not constexpr on every compiler. These call it at run time, and agree with it to a few
// units in the last place in a constant expression.

#include <cstdint>
#include <type_traits>

#include "plenum/units/detail/check.hpp"

// The built-ins are the same calls, and spare every unit the time that <cmath> takes to compile.
#if defined(__GNUC__)
#define PLENUM_CMATH(function) __builtin_##function
#else
#include <cmath>
#define PLENUM_CMATH(function) std::function
#endif

namespace plenum::detail {

inline constexpr long double ln_2 = 0.693147180559945309417232121458176568L;

constexpr double abs(double x) { return x < 0 ? -x : x; }

constexpr double square(double x) { return x * x; }

constexpr double floor(double x) {
  if (!(abs(x) < 0x1p52)) return x;  // already whole
  const auto whole = static_cast<double>(static_cast<std::int64_t>(x));
  return whole > x ? whole - 1 : whole;
}

constexpr double ceil(double x) { return -floor(-x); }

/// The Taylor series of exp(x) - 1, for |x| <= 1.
constexpr long double expm1_series(long double x) {
  long double sum = 0;
  for (int n = 24; n >= 1; --n) sum = x / n * (1 + sum);
  return sum;
}

constexpr double exp(double x) {
  if (!std::is_constant_evaluated()) return PLENUM_CMATH(exp)(x);
  if (x < -745) return 0;
  if (x > 709.78) return infinity;
  auto doublings = static_cast<int>(x / ln_2);
  long double result = 1 + expm1_series(x - doublings * ln_2);
  for (; doublings > 0; --doublings) result *= 2;
  for (; doublings < 0; ++doublings) result /= 2;
  return static_cast<double>(result);
}

constexpr double expm1(double x) {
  if (!std::is_constant_evaluated()) return PLENUM_CMATH(expm1)(x);
  return abs(x) <= 1 ? static_cast<double>(expm1_series(x)) : exp(x) - 1;
}

constexpr double log(double x) {
  if (!std::is_constant_evaluated()) return PLENUM_CMATH(log)(x);
  if (x == 0) return -infinity;
  if (!(x > 0 && x < infinity)) return x > 0 ? x : not_a_number;
  int doublings = 0;
  for (; x > 1.5; x /= 2) ++doublings;
  for (; x < 0.75; x *= 2) --doublings;
  const long double z = (x - 1.0L) / (x + 1.0L);  // log x = 2 atanh z
  long double sum = 0;
  for (int n = 31; n >= 1; n -= 2) sum = sum * z * z + 1.0L / n;
  return static_cast<double>(2 * z * sum + doublings * ln_2);
}

constexpr double log2(double x) { return log(x) / static_cast<double>(ln_2); }

/// For a base of zero or more.
constexpr double pow(double base, double exponent) {
  if (!std::is_constant_evaluated()) return PLENUM_CMATH(pow)(base, exponent);
  if (exponent == 0) return 1;
  if (base == 0) return exponent > 0 ? 0 : infinity;
  return exp(exponent * log(base));
}

constexpr double sqrt(double x) {
  if (!std::is_constant_evaluated()) return PLENUM_CMATH(sqrt)(x);
  if (!(x > 0 && x < infinity)) return x >= 0 ? x : not_a_number;
  const long double guess = exp(log(x) / 2);
  return static_cast<double>((guess + x / guess) / 2);
}

// For run time only.
inline double cos(double x) { return PLENUM_CMATH(cos)(x); }
inline double sin(double x) { return PLENUM_CMATH(sin)(x); }

}  // namespace plenum::detail

#undef PLENUM_CMATH
