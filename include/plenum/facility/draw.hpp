#pragma once

// What a node draws at part load, and what a power cap costs in speed.

#include <algorithm>

#include "plenum/hardware/node.hpp"
#include "plenum/math/detail/elementary.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// Assumptions about how a node's draw varies. Measure your own nodes where it matters.
struct draw_model {
  fraction idle_share = 20_pct;  ///< Of the nameplate, for a node that gives no `idle_power`.
  /// Power above idle goes as speed to this power: frequency times voltage squared, with voltage
  /// following frequency. Under a deep cap the voltage stops falling, and 1 is nearer.
  double speed_exponent = 3;
};

namespace detail {

struct draw_range {
  power idle;
  power busy;
};

constexpr draw_range draw_range_of(const node& machine, const draw_model& model) {
  check(machine);
  require_share("draw_model.idle_share", model.idle_share);
  require(model.speed_exponent >= 1 && model.speed_exponent <= 5, "draw_model.speed_exponent",
          model.speed_exponent, "from 1 to 5");
  const power nameplate = require_known("node.power", machine.power);
  const power busy = machine.expected_power.value_or(nameplate);
  const power idle = machine.idle_power.value_or(nameplate * model.idle_share);
  require(idle <= busy, "the idle draw of a node", idle, "at most node.expected_power");
  return {idle, busy};
}

}  // namespace detail

/// The mean draw of a node that is busy for a share of the time: from idle up to its expected draw,
/// or to its nameplate if it gives none.
[[nodiscard]] constexpr power draw_of(const node& machine, fraction busy,
                                      const draw_model& model = {}) {
  detail::require_share("the busy share", busy);
  const detail::draw_range range = detail::draw_range_of(machine, model);
  return range.idle + (range.busy - range.idle) * busy;
}

/// The speed of compute-bound work on a node under a power cap. Work that waits on memory loses
/// less.
[[nodiscard]] constexpr fraction capped_speed_of(const node& machine, power cap,
                                                 const draw_model& model = {}) {
  const detail::draw_range range = detail::draw_range_of(machine, model);
  if (cap >= range.busy) return 100_pct;
  detail::require(cap > range.idle, "the power cap", cap, "above the node's idle draw");
  return fraction{
      detail::pow((cap - range.idle) / (range.busy - range.idle), 1 / model.speed_exponent)};
}

}  // namespace plenum
