#pragma once

// What racked equipment of any sort needs of a building: nodes, switches and storage alike.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "plenum/capacity/facility_kinds.hpp"
#include "plenum/hardware/node.hpp"
#include "plenum/math/rounding.hpp"
#include "plenum/units/literals.hpp"

namespace plenum {

/// The top of ASHRAE's recommended range, which equipment of every class accepts.
inline constexpr temperature recommended_max_inlet = 27_degC;

/// One box, as the building sees it. An unknown power, weight or height leaves its limits
/// unchecked.
struct chassis {
  std::optional<plenum::power> power{};  ///< The most that it draws for long.
  std::optional<mass> weight{};
  std::optional<rack_space> rack_units{};
  std::optional<plenum::power> planned_power{};  ///< For the hall's totals; by default, `power`.
  std::optional<plenum::power> peak_power{};     ///< For an instant; a server's is `power`.
  fraction liquid_share{};                       ///< Of its heat, taken by cold plates.
  std::optional<volume_flow> airflow{};          ///< Through its fans.
  temperature max_inlet = recommended_max_inlet;
  std::optional<temperature> max_coolant{};
  bool whole_rack = false;  ///< It comes in its own cabinet, which `weight` includes.
};

/// What equipment is mounted in. The defaults are from NVIDIA's "DGX SuperPOD Data Center Design".
struct cabinet {
  mass weight = 350_lb;  ///< Empty, with any rear door.
  power rear_door{};     ///< The most heat that a door moves from the exhaust air to water.
  std::optional<temperature> rear_door_coolant{};         ///< At which the door is so rated.
  per<volume_flow, power> air_per_heat = 157_cfm / 1_kW;  ///< The least air to plan for.
};

/// Every facility kind.
using facility_needs = bundle<kind::power_t, kind::rack_power_t, kind::cooling_t, kind::racks_t,
                              kind::rack_peak_power_t, kind::power_swing_t, kind::air_cooling_t,
                              kind::liquid_cooling_t, kind::rack_air_cooling_t, kind::airflow_t,
                              kind::inlet_temperature_t, kind::coolant_temperature_t,
                              kind::rack_units_t, kind::rack_weight_t>;

namespace detail {

/// A need of known or unknown size, or none.
template <class K>
constexpr bundle<K> need_if(bool needed, K kind,
                            const std::optional<typename K::value_type>& size) {
  return needed ? kind.or_unknown(size) : bundle<K>{};
}

/// The heat that one rack leaves to the room, of what its fans blow out.
constexpr power past_the_door(power exhaust, const cabinet& frame) {
  return (std::max)(exhaust - frame.rear_door, power{});
}

/// The stricter of the limits of cold plates and rear doors; unknown if one that applies is.
constexpr std::optional<temperature> coolant_limit(const chassis& box, const cabinet& frame) {
  if (frame.rear_door == power{}) return box.max_coolant;
  if (box.liquid_share == 0) return frame.rear_door_coolant;
  if (!box.max_coolant || !frame.rear_door_coolant) return std::nullopt;
  return (std::min)(*box.max_coolant, *frame.rear_door_coolant);
}

/// For a checked chassis and counts above zero.
constexpr facility_needs needs_of_racked(const chassis& box, std::int64_t count,
                                         std::int64_t per_rack, const cabinet& frame) {
  require_non_negative("cabinet.weight", frame.weight);
  require_non_negative("cabinet.rear_door", frame.rear_door);
  require_positive("cabinet.rear_door_coolant", frame.rear_door_coolant);
  require_non_negative("cabinet.air_per_heat", frame.air_per_heat);

  const std::int64_t fullest = (std::min)(count, per_rack);
  const std::int64_t full_racks = count / per_rack;
  const std::int64_t left_over = count - full_racks * per_rack;
  const auto if_known = [&box](auto amount) {
    return box.power ? std::optional{amount} : std::nullopt;
  };

  const power most = box.power.value_or(power{});
  const power planned = box.planned_power.value_or(most);
  const power peak = box.peak_power.value_or(most);
  const power draw = planned * count;  // All of it becomes heat.

  // Servers are planned at their nameplate, but a rack-scale system surges well above it.
  const bool has_peak = peak > most || (box.whole_rack && !box.peak_power);
  const auto if_peak_known = [&](power amount) {
    return box.peak_power ? if_known(amount) : std::nullopt;
  };

  const double air_share = 1 - box.liquid_share;
  const power exhaust = planned * air_share;
  const power to_air = past_the_door(exhaust * per_rack, frame) * full_racks +
                       past_the_door(exhaust * left_over, frame);
  const bool uses_liquid = box.liquid_share > 0 || frame.rear_door > power{};
  // Air that a door has cooled goes round again, and needs nothing of the room's air handlers.
  const volume_flow fans =
      exhaust > power{} ? box.airflow.value_or(volume_flow{}) * (to_air / exhaust) : volume_flow{};
  const mass empty = box.whole_rack ? mass{} : frame.weight;

  return slots::gather(
      kind::power.or_unknown(if_known(draw)), kind::rack_power.or_unknown(if_known(most * fullest)),
      kind::cooling.or_unknown(if_known(draw)),
      kind::racks((full_racks + (left_over > 0 ? 1 : 0)) * 1_rack),
      need_if(has_peak, kind::rack_peak_power, if_peak_known(peak * fullest)),
      need_if(has_peak, kind::power_swing, if_peak_known((peak - planned) * count)),
      kind::air_cooling.or_unknown(if_known(to_air)),
      need_if(uses_liquid, kind::liquid_cooling, if_known((std::max)(draw - to_air, power{}))),
      kind::rack_air_cooling.or_unknown(if_known(past_the_door(most * air_share * fullest, frame))),
      kind::airflow.or_unknown(if_known((std::max)(fans, to_air * frame.air_per_heat))),
      kind::inlet_temperature(box.max_inlet),
      need_if(uses_liquid, kind::coolant_temperature, coolant_limit(box, frame)),
      need_if(!box.whole_rack, kind::rack_units, times_known(fullest, box.rack_units)),
      kind::rack_weight.or_unknown(box.weight ? std::optional{*box.weight * fullest + empty}
                                              : std::nullopt));
}

}  // namespace detail

/// What `count` boxes need of a hall, mounted `per_rack` to a cabinet. No boxes need nothing.
[[nodiscard]] constexpr facility_needs facility_needs_of(const chassis& box, std::int64_t count,
                                                         std::int64_t per_rack,
                                                         const cabinet& frame = {}) {
  detail::require_non_negative("chassis.power", box.power);
  detail::require_non_negative("chassis.weight", box.weight);
  detail::require_non_negative("chassis.rack_units", box.rack_units);
  detail::require_non_negative("chassis.planned_power", box.planned_power);
  detail::require_non_negative("chassis.peak_power", box.peak_power);
  detail::require_at_most("chassis.planned_power", box.planned_power, box.power,
                          "at most chassis.power");
  detail::require_at_most("chassis.power", box.power, box.peak_power, "at most chassis.peak_power");
  detail::require_share("chassis.liquid_share", box.liquid_share);
  detail::require_non_negative("chassis.airflow", box.airflow);
  detail::require_positive("chassis.max_inlet", box.max_inlet);
  detail::require_positive("chassis.max_coolant", box.max_coolant);
  detail::require_non_negative("the count of a chassis", count);
  detail::require_positive("the count of a chassis in a rack", per_rack);
  return count == 0 ? facility_needs{} : detail::needs_of_racked(box, count, per_rack, frame);
}

}  // namespace plenum
