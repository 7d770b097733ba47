#pragma once

// fmt formatters for names, outcomes, limits and assessments.

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "plenum/capacity/assess.hpp"
#include "plenum/capacity/label.hpp"
#include "plenum/units/format.hpp"

namespace plenum::detail {

inline std::string describe(const label& name) { return printable(name); }

inline std::string_view describe(outcome result) {
  return std::array{"fits", "fails", "unchecked"}[static_cast<std::size_t>(result)];
}

inline std::string_view describe(kind_domain part) {
  return std::array{"compute", "fabric", "storage", "scheduler", "operations", "facility"}
      [static_cast<std::size_t>(part)];
}

inline std::string_view describe(growth_driver cause) {
  return std::array{"nothing", "work", "equipment",
                    "work and equipment"}[static_cast<std::size_t>(cause)];
}

inline std::string show_demand(const limit& each) {
  if (each.demand_known) return show(each.demand, *each.kind->dimension);
  if (each.demand == 0 || each.demand == infinity) return "unknown";
  return (each.kind->rule == kind_rule::at_most ? "<= " : ">= ") +
         show(each.demand, *each.kind->dimension);
}

inline std::string show_supply(const limit& each) {
  return each.supply ? show(*each.supply, *each.kind->dimension) : "unknown";
}

inline std::string show_headroom(const limit& each) {
  if (!each.headroom()) return "";
  const bool is_temperature = each.kind->dimension->signature == info_of<temperature>.signature;
  return show(*each.headroom(),
              is_temperature ? info_of<temperature_difference> : *each.kind->dimension);
}

inline std::string show_growth(const limit& each) {
  if (!each.binds_at() || each.grows_with == growth_driver::nothing) return "";
  // Rounded down, so that a limit that fails never reads 1.00.
  const double growth = floor(*each.binds_at() * 100 * (1 + rounding_tolerance)) / 100;
  return fmt::format("{:.2f} x {}", growth, describe(each.grows_with));
}

inline std::string describe(const limit& each) {
  return fmt::format("{}: {} needed, {} supplied ({})", each.name(), show_demand(each),
                     show_supply(each), describe(each.outcome()));
}

template <class K>
std::string describe(const typed_limit<K>& typed) {
  return describe(
      limit{.kind = &kind_info_of<K>,
            .demand = base_of(typed.demand),
            .supply = typed.supply ? std::optional{base_of(*typed.supply)} : std::nullopt,
            .grows_with = typed.grows_with,
            .demand_known = typed.demand_known});
}

/// A table, tightest limit first.
template <std::size_t N>
std::string describe(const assessment<N>& result) {
  const auto row = [](const auto&... cells) {
    const std::string text = fmt::format("{:<24} {:<10} {:>12} {:>12} {:>12}  {:<9} {}", cells...);
    return std::string(trim(text));
  };
  std::string table =
      row("limit", "domain", "needed", "supplied", "headroom", "outcome", "binds at");
  for (const limit& each : result.ranked()) {
    table +=
        '\n' + row(each.name(), describe(each.kind->domain), show_demand(each), show_supply(each),
                   show_headroom(each), describe(each.outcome()), show_growth(each));
  }
  return table;
}

/// Formats `describe(value)` as a string.
template <class T>
struct described : fmt::formatter<fmt::string_view> {
  template <class Context>
  auto format(const T& value, Context& context) const {
    return fmt::formatter<fmt::string_view>::format(describe(value), context);
  }
};

}  // namespace plenum::detail

/// Names and enumerators print as words, a limit as a line, and an assessment as a table.
template <>
struct fmt::formatter<plenum::label> : plenum::detail::described<plenum::label> {};
template <>
struct fmt::formatter<plenum::outcome> : plenum::detail::described<plenum::outcome> {};
template <>
struct fmt::formatter<plenum::kind_domain> : plenum::detail::described<plenum::kind_domain> {};
template <>
struct fmt::formatter<plenum::growth_driver> : plenum::detail::described<plenum::growth_driver> {};
template <>
struct fmt::formatter<plenum::limit> : plenum::detail::described<plenum::limit> {};
template <class K>
struct fmt::formatter<plenum::typed_limit<K>> : plenum::detail::described<plenum::typed_limit<K>> {
};
template <std::size_t N>
struct fmt::formatter<plenum::assessment<N>> : plenum::detail::described<plenum::assessment<N>> {};
