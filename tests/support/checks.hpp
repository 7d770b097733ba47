#pragma once

// What every unit test uses.

#include <cmath>
#include <string>
#include <string_view>

#include <doctest/doctest.h>

#include "plenum/units.hpp"

namespace plenum::test {

/// The message of the `input_error` that `action` throws.
template <class Action>
std::string error_of(Action action) {
  try {
    static_cast<void>(action());
  } catch (const input_error& error) {
    return error.what();
  }
  return "no error";
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Equal within a relative tolerance; for numbers, quantities and prices, in constant expressions
/// too.
template <class T>
constexpr bool near(T actual, std::type_identity_t<T> expected, double tolerance = 1e-12) {
  if (actual == expected) return true;
  const double error = (actual - expected) / expected;
  return error >= -tolerance && error <= tolerance;
}

}  // namespace plenum::test

/// Checks that an expression throws an `input_error` whose message holds `part`.
#define CHECK_REFUSED(part, ...)                                                      \
  do {                                                                                \
    const std::string message_ = plenum::test::error_of([&] { return __VA_ARGS__; }); \
    CHECK_MESSAGE(plenum::test::contains(message_, part), message_);                  \
  } while (false)
