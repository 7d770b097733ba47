#pragma once

// The checks that public functions make on entry.

#include <cstdio>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>

#include "plenum/units/fraction.hpp"
#include "plenum/units/input_error.hpp"
#include "plenum/units/money.hpp"
#include "plenum/units/temperature.hpp"

namespace plenum::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// The default of a field that must be given. Every check refuses it, where a zero might pass.
template <class T>
inline constexpr T required{not_a_number};
template <class Per>
inline constexpr price_per<Per> required<price_per<Per>>{not_a_number, currency{}};

template <class T>
constexpr double base_of(const T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<double>(value);
  } else {
    return value.base;
  }
}

/// The dimension of a quantity, temperature, fraction or plain number.
template <class T>
inline constexpr dimension_info info_of{"a plain number", "", 0};
template <class D>
inline constexpr dimension_info info_of<quantity<D>> = dimension_info_of<D>;
template <>
inline constexpr dimension_info info_of<fraction>{"a percentage", "%", scramble(7201)};
template <>
inline constexpr dimension_info info_of<temperature>{"temperature", "K", scramble(7202)};

[[noreturn]] PLENUM_COLD inline void reject_value(const char* field, double value,
                                                  const char* symbol, const char* allowed) {
  std::string shown = "missing or not a number";
  if (value == value) {
    shown.resize(64);
    const int size = std::snprintf(shown.data(), shown.size(), "%.12g", value);
    shown.resize(static_cast<std::size_t>(size));
    if (*symbol != '\0') shown.append(" ").append(symbol);
  }
  fail(std::string(field) + " is " + shown + "; it must be " + allowed);
}

/// Fails with "<field> is <value>; it must be <allowed>" unless `holds`.
template <class T>
PLENUM_INLINE constexpr void require(bool holds, const char* field, const T& value,
                                     const char* allowed) {
  if (holds) [[likely]] {
    return;
  }
  const double scale = std::is_same_v<T, fraction> ? 100 : 1;
  reject_value(field, base_of(value) * scale, info_of<T>.symbol, allowed);
}

template <class T>
PLENUM_INLINE constexpr void require_positive(const char* field, const T& value) {
  if constexpr (std::is_integral_v<T>) {
    require(value > 0, field, value, "above zero");
  } else {
    require(base_of(value) > 0 && base_of(value) < infinity, field, value, "above zero");
  }
}

template <class T>
PLENUM_INLINE constexpr void require_non_negative(const char* field, const T& value) {
  if constexpr (std::is_integral_v<T>) {
    require(value >= 0, field, value, "zero or more");
  } else {
    require(base_of(value) >= 0 && base_of(value) < infinity, field, value, "zero or more");
  }
}

/// From 0 to 100 %.
PLENUM_INLINE constexpr void require_share(const char* field, fraction value) {
  require(value >= 0 && value <= 1, field, value, "from 0 to 100 %");
}

/// Above 0, up to 100 %: a share that will be divided by.
PLENUM_INLINE constexpr void require_positive_share(const char* field, fraction value) {
  require(value > 0 && value <= 1, field, value, "above 0 and at most 100 %");
}

// An unknown figure passes.
template <class T>
PLENUM_INLINE constexpr void require_positive(const char* field, const std::optional<T>& value) {
  if (value) require_positive(field, *value);
}

template <class T>
PLENUM_INLINE constexpr void require_non_negative(const char* field,
                                                  const std::optional<T>& value) {
  if (value) require_non_negative(field, *value);
}

[[noreturn]] PLENUM_COLD inline void reject_unknown(const char* field) {
  fail(std::string(field) + " is unknown, and this model needs it");
}

/// The value of an optional figure that the model at hand cannot do without.
template <class T>
constexpr T require_known(const char* field, const std::optional<T>& value) {
  if (!value) reject_unknown(field);
  return *value;
}

}  // namespace plenum::detail
