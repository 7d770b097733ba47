#pragma once

#include <algorithm>

#include "plenum/capacity/waterfall.hpp"

namespace plenum {

/// How full a supply is. The four amounts add up to the nominal supply.
template <class Q>
struct utilization {
  Q nominal{};
  Q useful{};   ///< Doing useful work, as far as the supply reaches.
  Q lost{};     ///< Taken by the losses.
  Q reserve{};  ///< Idle on purpose, to keep a promise.
  Q spare{};    ///< Idle, and free for more work.

  /// Useful work over what is installed.
  [[nodiscard]] constexpr fraction of_nominal() const { return fraction{useful / nominal}; }
  /// Useful work over what the losses leave.
  [[nodiscard]] constexpr fraction of_available() const {
    return fraction{nominal > lost ? useful / (nominal - lost) : 0};
  }
};

/// `others` are the fabric and storage, where they set the work's speed.
template <resource_kind K, workload W, resource R, resource... Others>
[[nodiscard]] constexpr utilization<typename K::value_type> utilization_of(
    K kind, const W& work, const R& supply, const Others&... others) {
  const auto capacity = waterfall_of(kind, supply);
  detail::require_positive("the nominal supply", capacity.nominal);
  const auto needed = (std::min)(needs_of(work, supply, others...)[kind], capacity.effective);
  const auto useful = (std::min)(useful_of(work, supply, others...)[kind], capacity.effective);
  return {.nominal = capacity.nominal,
          .useful = useful,
          .lost = capacity.nominal - capacity.effective,
          .reserve = needed - useful,
          .spare = capacity.effective - needed};
}

}  // namespace plenum
