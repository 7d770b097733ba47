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
  /// Unknown, if made from nothing, from `std::nullopt` or from a value that is not a number.
  constexpr recorded(std::nullopt_t) {}  // NOLINT(*-explicit-*)
  constexpr recorded(Quantity value)     // NOLINT(*-explicit-*)
      : base_(static_cast<Stored>(value.base)) {}

  /// Whether the log gave the figure.
  [[nodiscard]] constexpr bool has_value() const { return base_ == base_; }
  /// The same as `has_value`.
  constexpr explicit operator bool() const { return has_value(); }
  /// Not a number if the figure is unknown.
  constexpr Quantity operator*() const { return Quantity{base_}; }
  /// The figure, or `other` if it is unknown.
  [[nodiscard]] constexpr Quantity value_or(Quantity other) const {
    return has_value() ? **this : other;
  }
  /// Empty if the figure is unknown.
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
