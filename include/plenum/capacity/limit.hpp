#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "plenum/capacity/kind.hpp"
#include "plenum/math/rounding.hpp"

namespace plenum {

/// There is no conversion to bool, because "unchecked" is neither a pass nor a failure.
enum class outcome : unsigned char { fits, fails, unchecked };

/// What makes a need grow.
enum class growth_driver : unsigned char {
  nothing,    ///< It must fit, at any volume.
  work,       ///< The workloads need it.
  equipment,  ///< The resources need it, as nodes need power.
  both
};

/// One need set against its supply, in the base unit of its kind. For quantities, ask the
/// assessment by kind: `result[kind::power]`.
struct limit {
  const kind_info* kind = nullptr;
  double demand = 0;
  std::optional<double> supply{};  ///< Absent if nothing was offered.
  growth_driver grows_with = growth_driver::nothing;
  bool demand_known = true;  ///< If not, `demand` is only the part that is known.

  /// Of its kind: "rack power".
  [[nodiscard]] constexpr std::string_view name() const { return kind->name; }

  /// Whether it is of that kind: `is(kind::power)`.
  template <resource_kind K>
  [[nodiscard]] constexpr bool is(K /*other*/) const {
    return name() == K::name;
  }

  /// Unchecked if the supply is unknown, or if the demand is and its known part fits.
  [[nodiscard]] constexpr plenum::outcome outcome() const {
    if (!checked()) return outcome::unchecked;
    return falls_short() ? outcome::fails : outcome::fits;
  }

  /// What is to spare; below zero, the shortfall.
  [[nodiscard]] constexpr std::optional<double> headroom() const {
    if (!checked()) return std::nullopt;
    return margin();
  }

  /// The multiple of what it `grows_with` at which this limit binds; below 1, it already does. A
  /// need that must fit binds at any volume (0) or at none (infinity).
  [[nodiscard]] constexpr std::optional<double> binds_at() const {
    if (!checked()) return std::nullopt;
    return growth();
  }

 private:
  template <std::size_t N>
  friend struct assessment;

  [[nodiscard]] constexpr bool checked() const { return supply && (demand_known || falls_short()); }

  [[nodiscard]] constexpr bool falls_short() const {
    return margin() < -detail::rounding_tolerance * demand;
  }

  [[nodiscard]] constexpr double growth() const {
    if (kind->rule == kind_rule::total) return *supply / demand;
    return falls_short() ? 0 : detail::infinity;
  }

  [[nodiscard]] constexpr double margin() const {
    return kind->rule == kind_rule::at_most ? demand - *supply : *supply - demand;
  }
};

namespace detail {

/// Whether a limit bears on how far `asked` can grow.
constexpr bool counts_for(growth_driver asked, growth_driver of_limit) {
  if (of_limit == asked || of_limit == growth_driver::nothing) return true;
  return asked == growth_driver::both ||
         (of_limit == growth_driver::both && asked != growth_driver::nothing);
}

/// The order of limits: by the growth at which they bind, and unchecked ones last.
constexpr bool binds_sooner(const limit& a, const limit& b) {
  const std::optional<double> first = a.binds_at();
  const std::optional<double> second = b.binds_at();
  return first && (!second || *first < *second);
}

}  // namespace detail

/// A `limit` in the quantities of its kind.
template <resource_kind K>
struct typed_limit {
  using value_type = typename K::value_type;

  value_type demand{};
  std::optional<value_type> supply{};
  std::optional<decltype(value_type{} - value_type{})> headroom{};
  std::optional<double> binds_at{};
  plenum::outcome outcome = outcome::unchecked;
  growth_driver grows_with = growth_driver::nothing;
  bool demand_known = true;
};

}  // namespace plenum
