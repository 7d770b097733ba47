#pragma once

#include <cstdint>
#include <optional>

#include "plenum/hardware/node.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// A room for racks. A figure that is left out leaves its need unchecked.
struct data_hall {
  std::optional<plenum::power> power{};       ///< For IT equipment.
  std::optional<plenum::power> rack_power{};  ///< To one rack.
  std::optional<plenum::power> cooling{};
  std::optional<std::int64_t> racks{};

  [[nodiscard]] constexpr auto provides() const {
    detail::require_non_negative("data_hall.power", power);
    detail::require_non_negative("data_hall.rack_power", rack_power);
    detail::require_non_negative("data_hall.cooling", cooling);
    detail::require_non_negative("data_hall.racks", racks);
    return kind::power(power) + kind::rack_power(rack_power) + kind::cooling(cooling) +
           kind::racks(detail::times_unit(racks, 1_rack));
  }
};

}  // namespace plenum
