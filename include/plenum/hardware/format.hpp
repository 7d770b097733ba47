#pragma once

// The fmt formatter for number formats.

#include <cstddef>

#include <fmt/format.h>

#include "plenum/hardware/precision.hpp"

/// As the enumerator is spelt: "bf16".
template <>
struct fmt::formatter<plenum::precision> : fmt::formatter<fmt::string_view> {
  /// Called by fmt.
  template <class Context>
  auto format(plenum::precision value, Context& context) const {
    return formatter<fmt::string_view>::format(
        plenum::detail::precision_names.at(static_cast<std::size_t>(value)), context);
  }
};
