#pragma once

#include <cstdint>
#include <optional>

#include "plenum/capacity/label.hpp"
#include "plenum/units/detail/check.hpp"
#include "plenum/units/quantities.hpp"

namespace plenum {

/// One model of switch.
struct network_switch {
  label name{};
  std::int64_t ports = 0;
  bandwidth port_speed = detail::required<bandwidth>;  ///< In one direction.
  std::int64_t ports_per_cage = 1;                     ///< That share one transceiver.
  std::optional<plenum::power> power{};                ///< The most, with optics in every cage.
  std::optional<plenum::power> typical_power{};        ///< With passive copper cables.
  std::optional<mass> weight{};
  std::optional<rack_space> rack_units{};
};

namespace detail {

constexpr void check(const network_switch& model) {
  require(model.ports >= 2 && model.ports <= 16'384, "network_switch.ports", model.ports,
          "from 2 to 16384");
  require_positive("network_switch.port_speed", model.port_speed);
  require_positive("network_switch.ports_per_cage", model.ports_per_cage);
  require_positive("network_switch.power", model.power);
  require_positive("network_switch.typical_power", model.typical_power);
  if (model.power && model.typical_power) {
    require(*model.typical_power <= *model.power, "network_switch.typical_power",
            *model.typical_power, "at most network_switch.power");
  }
  require_positive("network_switch.weight", model.weight);
  require_positive("network_switch.rack_units", model.rack_units);
}

}  // namespace detail
}  // namespace plenum
