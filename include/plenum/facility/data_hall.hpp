#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "plenum/facility/circuit.hpp"
#include "plenum/facility/coolant_units.hpp"
#include "plenum/facility/power_chain.hpp"
#include "plenum/hardware/chassis.hpp"
#include "plenum/hardware/platform.hpp"

namespace plenum {

/// What already stands in a hall.
struct existing_load {
  plenum::power power{};
  std::int64_t racks = 0;
  plenum::power heat_to_liquid{};        ///< The part of `power` that goes to the coolant.
  std::optional<volume_flow> airflow{};  ///< By default, `cabinet::air_per_heat` for the rest.
};

namespace detail {

/// The lower of two figures, or the one that is known.
template <class Q>
constexpr std::optional<Q> lower_known(const std::optional<Q>& a, const std::optional<Q>& b) {
  if (a && b) return (std::min)(*a, *b);
  return a ? a : b;
}

}  // namespace detail

/// A room for racks. Totals are for the whole room, with its spares kept, before `existing` is
/// taken off. A figure that is left out leaves its need unchecked. Where two fields bound the same
/// thing, as `power` and `chain` do, the lower counts.
struct data_hall {
  std::optional<plenum::power> power{};       ///< For IT equipment.
  std::optional<plenum::power> rack_power{};  ///< To one rack.
  std::optional<plenum::power> cooling{};     ///< Of the plant: air and liquid together.
  std::optional<std::int64_t> racks{};        ///< Positions.
  label name{};
  existing_load existing{};

  std::optional<power_chain> chain{};  ///< Bounds `power`.
  std::optional<rack_feed> feed{};     ///< Bounds `rack_power` and `rack_peak_power`.
  /// To one rack for an instant. Without it or a `feed`, peaks are held to `rack_power`.
  std::optional<plenum::power> rack_peak_power{};
  /// The rise above its planned draw that the UPS and generators can take from new equipment.
  std::optional<plenum::power> power_swing{};

  std::optional<plenum::power> air_cooling{};       ///< In a hall with no liquid loop, `cooling`.
  std::optional<plenum::power> rack_air_cooling{};  ///< The heat that air can take from one rack.
  std::optional<volume_flow> airflow{};
  std::optional<temperature> inlet_temperature{};    ///< The warmest air at the front of a rack.
  std::optional<plenum::power> liquid_cooling{};     ///< Zero if there is no liquid loop.
  std::optional<coolant_units> cdus{};               ///< Bounds `liquid_cooling`.
  std::optional<temperature> coolant_temperature{};  ///< As supplied to the racks.

  std::optional<rack_space> rack_units{};  ///< Of one cabinet.
  std::optional<mass> rack_weight{};       ///< The most at one position, cabinet included.
  std::optional<plenum::floor_loading> floor_loading{};  ///< Bounds `rack_weight`.
  area rack_footprint = 0.6_m * 1.2_m;                   ///< That a rack's weight is spread over.
  std::optional<area> floor_area{};                      ///< Bounds `racks`.
  area area_per_rack = 2.5_m2;  ///< With its share of the aisles; an assumption.

  /// What is free for new equipment.
  [[nodiscard]] constexpr auto provides() const {
    check();
    return totals(+1) + per_rack();
  }

  /// By how much the existing load already exceeds the hall, so that a shortfall includes that too.
  [[nodiscard]] constexpr auto needs() const {
    const bool empty = existing.power == 0_W && existing.racks == 0 && !existing.airflow;
    if (empty) return total_kinds{};
    check();
    return totals(-1);
  }

  /// Spare circuits help only if the supplies on the others keep a node at full speed.
  [[nodiscard]] constexpr bundle<kind::spare_power_supplies_t> connection_needs(
      const platform& machine) const {
    const std::int64_t spare =
        feed ? feed->units - usable_units_of(feed->units, feed->redundancy) : 0;
    if (spare == 0) return {};
    if (!machine.node.power_supplies || !machine.node.power_supplies_needed) {
      return kind::spare_power_supplies.or_unknown(std::nullopt);
    }
    const surviving_supplies after = surviving_supplies_of(machine.node, *feed, spare);
    if (after.full_speed()) return {};
    return kind::spare_power_supplies(static_cast<double>(after.needed - after.left));
  }

 private:
  using total_kinds = bundle<kind::power_t, kind::cooling_t, kind::racks_t, kind::air_cooling_t,
                             kind::liquid_cooling_t, kind::airflow_t>;
  using rack_kinds = bundle<kind::rack_power_t, kind::rack_peak_power_t, kind::power_swing_t,
                            kind::rack_air_cooling_t, kind::inlet_temperature_t,
                            kind::coolant_temperature_t, kind::rack_units_t, kind::rack_weight_t>;

  /// Each known total less the existing load (`sign` +1) or the reverse (-1), and at least zero.
  [[nodiscard]] constexpr total_kinds totals(int sign) const {
    const auto net = [&]<class Q>(const std::optional<Q>& total, Q taken) {
      return total ? std::optional{(std::max)((*total - taken) * sign, Q{})} : std::nullopt;
    };
    auto it_power = power;
    if (chain) it_power = detail::lower_known(power, {capacity_of(*chain).it});
    auto liquid = liquid_cooling;
    if (cdus) liquid = detail::lower_known(liquid, {capacity_of(*cdus, coolant_temperature)});
    auto positions = racks;
    if (floor_area)
      positions = detail::lower_known(racks, {floor_count(*floor_area / area_per_rack)});
    const bool all_air = !cdus && liquid_cooling.value_or(0_W) == 0_W;
    const auto air = all_air && !air_cooling ? cooling : air_cooling;
    const plenum::power air_heat = existing.power - existing.heat_to_liquid;
    return detail::slots::gather(
        kind::power(net(it_power, existing.power)), kind::cooling(net(cooling, existing.power)),
        kind::racks(net(detail::times_unit(positions, 1_rack), existing.racks * 1_rack)),
        kind::air_cooling(net(air, air_heat)),
        kind::liquid_cooling(net(liquid, existing.heat_to_liquid)),
        kind::airflow(net(airflow, existing.airflow.value_or(air_heat * cabinet{}.air_per_heat))));
  }

  /// What the existing load takes nothing from.
  [[nodiscard]] constexpr rack_kinds per_rack() const {
    auto steady = rack_power;
    auto peak = rack_peak_power;
    if (feed) {
      steady = detail::lower_known(steady, {capacity_of(*feed)});
      peak = detail::lower_known(peak, {peak_capacity_of(*feed)});
    }
    auto weight = rack_weight;
    if (floor_loading) weight = detail::lower_known(weight, {*floor_loading * rack_footprint});
    return detail::slots::gather(
        kind::rack_power(steady), kind::rack_peak_power(peak ? peak : steady),
        kind::power_swing(power_swing), kind::rack_air_cooling(rack_air_cooling),
        kind::inlet_temperature(inlet_temperature), kind::coolant_temperature(coolant_temperature),
        kind::rack_units(rack_units), kind::rack_weight(weight));
  }

  constexpr void check() const {
    using detail::require_non_negative;
    using detail::require_positive;
    require_non_negative("data_hall.power", power);
    require_non_negative("data_hall.rack_power", rack_power);
    require_non_negative("data_hall.cooling", cooling);
    require_non_negative("data_hall.racks", racks);
    require_non_negative("data_hall.existing.power", existing.power);
    require_non_negative("data_hall.existing.racks", existing.racks);
    require_non_negative("data_hall.existing.heat_to_liquid", existing.heat_to_liquid);
    require_non_negative("data_hall.existing.airflow", existing.airflow);
    require_non_negative("data_hall.rack_peak_power", rack_peak_power);
    require_non_negative("data_hall.power_swing", power_swing);
    require_non_negative("data_hall.air_cooling", air_cooling);
    require_non_negative("data_hall.rack_air_cooling", rack_air_cooling);
    require_non_negative("data_hall.airflow", airflow);
    require_non_negative("data_hall.liquid_cooling", liquid_cooling);
    require_non_negative("data_hall.rack_units", rack_units);
    require_non_negative("data_hall.rack_weight", rack_weight);
    require_non_negative("data_hall.floor_loading", floor_loading);
    require_non_negative("data_hall.floor_area", floor_area);
    require_positive("data_hall.inlet_temperature", inlet_temperature);
    require_positive("data_hall.coolant_temperature", coolant_temperature);
    require_positive("data_hall.rack_footprint", rack_footprint);
    require_positive("data_hall.area_per_rack", area_per_rack);
    detail::require(existing.heat_to_liquid <= existing.power, "data_hall.existing.heat_to_liquid",
                    existing.heat_to_liquid, "a part of data_hall.existing.power");
  }
};

}  // namespace plenum
