#pragma once

// The fmt formatter for an estimate with its range.

#include <fmt/format.h>

#include "plenum/math/estimate_range.hpp"

/// "24 (20 to 32)". A specification applies to each of the three figures.
template <class T>
struct fmt::formatter<plenum::estimate_range<T>> : fmt::formatter<T> {
  /// Called by fmt.
  template <class Context>
  auto format(const plenum::estimate_range<T>& range, Context& context) const {
    const auto write = [&](const T& figure, fmt::string_view then) {
      context.advance_to(fmt::format_to(formatter<T>::format(figure, context), "{}", then));
    };
    write(range.expected, " (");
    write(range.low, " to ");
    write(range.high, ")");
    return context.out();
  }
};
