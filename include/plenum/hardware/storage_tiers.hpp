#pragma once

// Data that is written hot, cools with age, and is deleted at the end of its retention.

#include <algorithm>
#include <optional>

#include "plenum/capacity/kinds.hpp"
#include "plenum/math/detail/roots.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// How data arrives and ages.
struct data_lifecycle {
  bandwidth ingest = detail::required<bandwidth>;    ///< Today: `300_TB / 1_month`.
  fraction yearly_growth{};                          ///< Of the ingest, compounded.
  duration hot_until = detail::required<duration>;   ///< The age at which data turns warm.
  duration warm_until = detail::required<duration>;  ///< The age at which it turns cold.
  std::optional<duration> retention{};  ///< The age at which it is deleted; by default, never.
  duration history{};                   ///< For how long it has already arrived, on the same curve.
};

/// One tier at one time. It is a workload: assess it against that tier's storage system.
struct storage_tier {
  data_size stored{};
  bandwidth inflow{};   ///< New data, or data from the tier above.
  bandwidth outflow{};  ///< Read, to move to the tier below. Deleting reads nothing.

  /// Room for what is stored, with the inflow as writes and the outflow as reads.
  [[nodiscard]] constexpr auto needs() const {
    return detail::slots::gather(kind::storage_capacity(stored), kind::storage_write(inflow),
                                 kind::storage_read(outflow));
  }
};

/// Where all the data that was ever written is.
struct storage_tiers {
  storage_tier hot{};
  storage_tier warm{};
  storage_tier cold{};
  data_size deleted{};

  /// In all three tiers.
  [[nodiscard]] constexpr data_size stored() const {
    return hot.stored + warm.stored + cold.stored;
  }
};

namespace detail {

constexpr void check(const data_lifecycle& data) {
  require_non_negative("data_lifecycle.ingest", data.ingest);
  require_non_negative("data_lifecycle.yearly_growth", data.yearly_growth);
  require_non_negative("data_lifecycle.hot_until", data.hot_until);
  require_non_negative("data_lifecycle.warm_until", data.warm_until);
  require(data.warm_until >= data.hot_until, "data_lifecycle.warm_until", data.warm_until,
          "at least hot_until");
  require_positive("data_lifecycle.retention", data.retention);
  require_non_negative("data_lifecycle.history", data.history);
}

}  // namespace detail

/// The tiers, `later` from today.
[[nodiscard]] constexpr storage_tiers storage_tiers_of(const data_lifecycle& data, duration later) {
  detail::check(data);
  detail::require_non_negative("the time from today", later);
  const frequency growth = detail::log(1 + data.yearly_growth) / 1_year;
  const duration oldest = data.history + later;
  const duration retention = data.retention.value_or(duration{detail::infinity});
  const auto written_at = [&](duration age) {
    return data.ingest * detail::exp(growth * (later - age));
  };
  const auto between = [&](duration young, duration old) {
    if (young >= (std::min)(old, oldest)) return data_size{};
    const duration span = (std::min)(old, oldest) - young;
    return written_at(young) *
           (growth == frequency{} ? span : -detail::expm1(-growth * span) / growth);
  };
  const auto crossing = [&](duration age) {
    return age <= oldest && age < retention ? written_at(age) : bandwidth{};
  };
  const auto tier = [&](duration young, duration old) {
    if (young == old) return storage_tier{};
    return storage_tier{between(young, (std::min)(old, retention)), crossing(young), crossing(old)};
  };
  return {.hot = tier(duration{}, data.hot_until),
          .warm = tier(data.hot_until, data.warm_until),
          .cold = tier(data.warm_until, retention),
          .deleted = between(retention, oldest)};
}

/// When a tier, such as `&storage_tiers::hot`, outgrows its capacity: zero if it already has, and
/// absent if it does not within the horizon.
[[nodiscard]] constexpr std::optional<duration> fill_time_of(const data_lifecycle& data,
                                                             storage_tier storage_tiers::*tier,
                                                             data_size capacity,
                                                             duration horizon = 10_year) {
  detail::require_non_negative("the capacity of a tier", capacity);
  // The ingest never falls, so no tier shrinks.
  const auto fits = [&](double at) {
    return (storage_tiers_of(data, duration{at}).*tier).stored <= capacity;
  };
  if (fits(horizon.base)) return std::nullopt;
  return duration{detail::largest_where(fits, 0, horizon.base, 1e-15)};
}

}  // namespace plenum
