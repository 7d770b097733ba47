#pragma once

// The last link of the power chain: the circuits of one rack. Formulas and defaults follow NVIDIA's
// "DGX SuperPOD Data Center Design" and article 210 of NFPA 70.

#include <algorithm>
#include <cstdint>
#include <numbers>

#include "plenum/facility/redundancy.hpp"
#include "plenum/hardware/node.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// One breaker and its cable.
struct circuit {
  std::int64_t phases = 0;                    ///< 1 or 3.
  voltage volts = detail::required<voltage>;  ///< With three phases, between lines.
  current breaker = detail::required<current>;
  fraction derating = 80_pct;  ///< For a continuous load. Many IEC breakers carry 100 %.
  fraction power_factor = 95_pct;
  bool line_to_neutral = false;  ///< `volts` is to neutral instead: 240 V, not 415 V.
};

/// The equal circuits of one rack.
struct rack_feed {
  plenum::circuit circuit{};
  std::int64_t units = 1;  ///< Circuits.
  plenum::redundancy redundancy = redundancy::n;
};

/// The watts in some volt-amperes.
[[nodiscard]] constexpr power real_power_of(apparent_power load, fraction power_factor) {
  detail::require_non_negative("the apparent power", load);
  detail::require_positive_share("the power factor", power_factor);
  return load / 1_VA * power_factor * 1_W;
}

/// The volt-amperes that it takes to deliver some watts.
[[nodiscard]] constexpr apparent_power apparent_power_of(power load, fraction power_factor) {
  detail::require_non_negative("the real power", load);
  detail::require_positive_share("the power factor", power_factor);
  return load / 1_W / power_factor * 1_VA;
}

/// What a circuit carries continuously, in volt-amperes.
[[nodiscard]] constexpr apparent_power apparent_power_of(const circuit& line) {
  detail::require(line.phases == 1 || line.phases == 3, "circuit.phases", line.phases, "1 or 3");
  detail::require_positive("circuit.volts", line.volts);
  detail::require_positive("circuit.breaker", line.breaker);
  detail::require_positive_share("circuit.derating", line.derating);
  detail::require_positive_share("circuit.power_factor", line.power_factor);
  const double three_phases = line.line_to_neutral ? 3 : std::numbers::sqrt3;
  return line.volts * line.breaker * line.derating * (line.phases == 3 ? three_phases : 1);
}

/// What a circuit carries continuously, in watts.
[[nodiscard]] constexpr power capacity_of(const circuit& line) {
  return real_power_of(apparent_power_of(line), line.power_factor);
}

/// What a rack may draw continuously, keeping its spare circuits.
[[nodiscard]] constexpr power capacity_of(const rack_feed& feed) {
  detail::require_non_negative("rack_feed.units", feed.units);
  return capacity_of(feed.circuit) * usable_units_of(feed.units, feed.redundancy);
}

/// What a rack may draw for an instant: derating applies only to a load that lasts for hours.
[[nodiscard]] constexpr power peak_capacity_of(const rack_feed& feed) {
  return capacity_of(feed) / feed.circuit.derating;
}

/// A node's power supplies after some of its rack's circuits have failed.
struct surviving_supplies {
  std::int64_t left = 0;
  std::int64_t needed = 0;

  /// If not, the node slows down or stops, however much the remaining circuits could carry.
  [[nodiscard]] constexpr bool full_speed() const { return left >= needed; }
};

/// With the supplies spread evenly over the circuits, and the circuits that hold most failing.
[[nodiscard]] constexpr surviving_supplies surviving_supplies_of(const node& machine,
                                                                 const rack_feed& feed,
                                                                 std::int64_t failed = 1) {
  const auto supplies = detail::require_known("node.power_supplies", machine.power_supplies);
  const auto needed =
      detail::require_known("node.power_supplies_needed", machine.power_supplies_needed);
  detail::require(needed > 0 && needed <= supplies, "node.power_supplies_needed", needed,
                  "from 1 to node.power_supplies");
  detail::require_positive("rack_feed.units", feed.units);
  const std::int64_t alive = after_failure(feed, failed).units;
  const std::int64_t odd_ones = std::max<std::int64_t>(supplies % feed.units - failed, 0);
  return {.left = supplies / feed.units * alive + odd_ones, .needed = needed};
}

}  // namespace plenum
