#pragma once

#include <optional>

#include "plenum/units/detail/check.hpp"

namespace plenum {

/// A quantity that a log may leave out. It reads like a `std::optional` and converts to one, but
/// takes half the room, which matters in ten million records.
template <class Quantity>
class recorded {
 public:
  constexpr recorded() = default;
  constexpr recorded(std::nullopt_t) {}                  // NOLINT(*-explicit-*)
  constexpr recorded(Quantity value) : value_(value) {}  // NOLINT(*-explicit-*)

  [[nodiscard]] constexpr bool has_value() const { return value_.base == value_.base; }
  constexpr explicit operator bool() const { return has_value(); }
  /// Not a number if the figure is unknown.
  constexpr Quantity operator*() const { return value_; }
  [[nodiscard]] constexpr Quantity value_or(Quantity other) const {
    return has_value() ? value_ : other;
  }
  constexpr operator std::optional<Quantity>() const {  // NOLINT(*-explicit-*)
    return has_value() ? std::optional(value_) : std::nullopt;
  }

  friend constexpr bool operator==(recorded a, recorded b) {
    return a.value_ == b.value_ || (!a && !b);
  }

 private:
  Quantity value_{detail::not_a_number};
};

}  // namespace plenum
