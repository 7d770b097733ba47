#pragma once

// Notes each figure that a review or a plan takes, as it takes it.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "plenum/capacity/format.hpp"
#include "plenum/planning/assumption.hpp"

namespace plenum::detail {

/// Hands out figures, and keeps the record of each.
struct assumption_log {
  std::vector<assumption>& list;

  template <class T>
  T given(std::string_view name, T value) {
    list.push_back({std::string(name), fmt::format("{}", value), provenance::given});
    return value;
  }

  template <class T>
  T assume(std::string_view name, T value, std::string_view basis) {
    list.push_back(
        {std::string(name), fmt::format("{}", value), provenance::assumed, std::string(basis)});
    return value;
  }

  template <class T>
  T given_or(std::string_view name, const std::optional<T>& value, const T& otherwise,
             std::string_view basis) {
    return value ? given(name, *value) : assume(name, otherwise, basis);
  }
};

}  // namespace plenum::detail
