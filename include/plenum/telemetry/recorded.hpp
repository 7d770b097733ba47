#pragma once

#include <optional>

#include "plenum/units/detail/check.hpp"

namespace plenum {

/// A quantity that a log may leave out. It reads like a `std::optional` and converts to one, but
/// takes half the room, which matters in ten million records. Stored as a `float`, it keeps seven
/// digits.
template <class Quantity, class Stored = double>
class recorded {
 public:
  constexpr recorded() = default;
  constexpr recorded(std::nullopt_t) {}  // NOLINT(*-explicit-*)
  constexpr recorded(Quantity value)     // NOLINT(*-explicit-*)
      : base_(static_cast<Stored>(value.base)) {}

  [[nodiscard]] constexpr bool has_value() const { return base_ == base_; }
  constexpr explicit operator bool() const { return has_value(); }
  /// Not a number if the figure is unknown.
  constexpr Quantity operator*() const { return Quantity{base_}; }
  [[nodiscard]] constexpr Quantity value_or(Quantity other) const {
    return has_value() ? **this : other;
  }
  constexpr operator std::optional<Quantity>() const {  // NOLINT(*-explicit-*)
    return has_value() ? std::optional(**this) : std::nullopt;
  }

  friend constexpr bool operator==(recorded a, recorded b) {
    return a.base_ == b.base_ || (!a && !b);
  }

 private:
  Stored base_ = static_cast<Stored>(detail::not_a_number);
};

}  // namespace plenum
