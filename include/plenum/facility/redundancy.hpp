#pragma once

#include <algorithm>
#include <cstdint>

#include "plenum/units/detail/check.hpp"

namespace plenum {

/// How many of some equal units are held in reserve.
enum class redundancy : unsigned char {
  n,         ///< None.
  n_plus_1,  ///< One.
  n_plus_2,  ///< Two.
  two_n      ///< Half: two paths, either of which carries the whole load.
};

/// The units that it takes to have `needed` usable ones.
[[nodiscard]] constexpr std::int64_t installed_units_for(std::int64_t needed, redundancy scheme) {
  detail::require_non_negative("the units needed", needed);
  if (needed == 0) return 0;
  switch (scheme) {
    case redundancy::n_plus_1: return needed + 1;
    case redundancy::n_plus_2: return needed + 2;
    case redundancy::two_n: return 2 * needed;
    case redundancy::n: break;
  }
  return needed;
}

/// The units that may be loaded, so that the load survives the failures that the scheme allows.
[[nodiscard]] constexpr std::int64_t usable_units_of(std::int64_t installed, redundancy scheme) {
  detail::require_non_negative("the units installed", installed);
  if (scheme == redundancy::two_n) return installed / 2;
  const std::int64_t spares = installed_units_for(1, scheme) - 1;
  return std::max<std::int64_t>(installed - spares, 0);
}

namespace detail {

template <class Bank>
concept redundant_bank = requires(Bank bank) {
  bank.units -= 1;
  bank.redundancy = redundancy::n;
};

}  // namespace detail

/// What remains of a `rack_feed`, a `power_stage` or `coolant_units` once some of its units have
/// failed. The survivors hold nothing in reserve.
template <detail::redundant_bank Bank>
[[nodiscard]] constexpr Bank after_failure(Bank bank, std::int64_t failed = 1) {
  detail::require(failed >= 0 && failed <= bank.units, "the units failed", failed,
                  "from 0 to the units installed");
  bank.units -= failed;
  bank.redundancy = redundancy::n;
  return bank;
}

}  // namespace plenum
